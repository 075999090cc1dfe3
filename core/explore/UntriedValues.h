#pragma once

#include "grammar/Drawing.h"

namespace basquin {

// The values that the grammar lists for one entry and that it has not sent yet. Taking them in turn meets them all in a
// fraction of the draws that chance would need, which counts where a campaign makes few requests.
class UntriedValues {
public:
    // A recipe with an untried value for each rule that has one left. Nothing once none has.
    std::optional<Recipe> draw(const Grammar& grammar, const Entry& entry, Random& random);

private:
    std::map<std::string, std::vector<Template>> m_left; // by rule
    bool m_exhausted = false;
};

} // namespace basquin
