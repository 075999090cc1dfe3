#include "model/LoadPlan.h"

#include <cmath>

namespace basquin {

Duration LoadPlan::dueTime(int64_t index) const
{
    const double perSecond = rate.value_or(1);
    const double rampSeconds = secondsOf(ramp);
    const auto count = static_cast<double>(index);
    // The rate rises evenly through the ramp, which therefore holds half as many requests.
    if (count < perSecond * rampSeconds / 2)
        return fromSeconds(std::sqrt(2 * count * rampSeconds / perSecond));
    return fromSeconds(count / perSecond + rampSeconds / 2);
}

} // namespace basquin
