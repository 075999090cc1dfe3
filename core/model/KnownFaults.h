#pragma once

#include <set>
#include <string>

namespace basquin {

struct Finding;

// What a baseline accepts. An entry is for one finding, and accepts that finding's fault on every route.
struct KnownFaults {
    std::set<std::string> ids; // of findings and of faults
    std::set<std::string> reopened; // findings that are marked new or fixed, whatever is said of their fault
    std::set<std::string> routes; // of the entries that do not name their fault

    bool accepts(const Finding& finding) const;
};

} // namespace basquin
