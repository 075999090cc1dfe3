#pragma once

#include "model/Summary.h"

namespace basquin {

// What every view picks out of a summary.

bool isUnderWay(const Summary& summary);

// Kinds, and "coverage", that went unchecked for one reason.
struct Unchecked {
    Check check;
    std::vector<std::string> names;
};
// Their names, or only their number if they are most of the kinds.
std::string namesText(const std::vector<std::string>& names);
// The incomplete ones first. It leaves out the kinds that the mode does not have, and those that a running campaign has
// yet to conclude.
std::vector<Unchecked> uncheckedIn(const Summary& summary);

// Routes in the grammar's order. Both are empty while the campaign runs.
std::vector<std::string> routesNeverSent(const Summary& summary);
// It was sent, and always turned away or left without an answer.
std::vector<std::string> routesNeverServed(const Summary& summary);

// The rows of metricTable that a table of these routes shows.
std::vector<size_t> metricColumns(const std::vector<RouteSummary>& routes);

// The routes with the largest values of one cost, the largest first.
struct CostRanking {
    std::string key;
    std::string title;
    Unit unit = Unit::None;
    std::vector<std::pair<std::string, double>> routes;
};
// For latency's p99 and for each of those metrics that was measured.
std::vector<CostRanking> costliestRoutes(const Summary& summary, size_t count = 3);

} // namespace basquin
