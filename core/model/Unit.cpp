#include "model/Unit.h"

#include "common/Text.h"

namespace basquin {

std::string amountText(std::optional<double> amount, Unit unit)
{
    if (!amount)
        return {};
    switch (unit) {
    case Unit::Milliseconds:
        return millisecondsText(*amount);
    case Unit::Bytes:
        return bytesText(*amount);
    case Unit::Share:
        return fixed(*amount * 100, *amount > 0 && *amount < 0.001 ? 3 : 1) + "%";
    default:
        return withThousands(static_cast<int64_t>(*amount));
    }
}

} // namespace basquin
