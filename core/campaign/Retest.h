#pragma once

#include "common/Result.h"
#include "grammar/Grammar.h"
#include "model/RouteTable.h"
#include "model/Summary.h"

namespace basquin {

// What a campaign sends first, so that it can be compared with an earlier one.
struct Retest {
    std::vector<JournalEntry> firings; // what led up to the findings, and then their own inputs
    std::vector<std::string> findingIds; // those that all of these firings could show again
    std::vector<Recipe> leaks; // the inputs that made something grow
};

// Leaves out whatever uses a route that is not in the table. Recipes get the grammar's login, if one is given.
Result<Retest> planRetest(const std::string& folder, CampaignMode mode, const RouteTable& routes,
                          const Grammar* grammar);

} // namespace basquin
