#pragma once

#include "grammar/Grammar.h"
#include "model/Summary.h"

namespace basquin::ui {

// How a request of the grammar did in a campaign.
struct LineHealth {
    std::string route;
    int64_t firings = 0;
    Counts statuses;
    int64_t failures = 0;
    std::optional<int64_t> newProbes;
    int findings = 0;
    int sharedBy = 1; // the lines with this request, whose figures are one
    std::vector<std::string> flags; // sentences on why it gets nowhere
};

using HealthByLine = std::map<int, LineHealth>;

// Lines are matched by their request, so they may have moved since. One that has changed has no figures.
HealthByLine healthByLine(const Grammar& grammar, const std::vector<RouteSummary>& routes,
                          const std::map<std::string, int>& findingsByRoute);

} // namespace basquin::ui
