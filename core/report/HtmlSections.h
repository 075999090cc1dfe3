#pragma once

#include "model/Finding.h"
#include "model/Summary.h"
#include "report/Markup.h"

// The parts of the HTML report.
namespace basquin {

Markup metricCards(const Summary& summary);
Markup coveragePanel(const Summary& summary);
Markup timelineCharts(const Summary& summary);
Markup routeTable(const Summary& summary);
// Empty when there was no redirect.
Markup destinationPanels(const Summary& summary);

Markup findingsTable(const std::vector<Finding>& findings);
Markup findingArticle(const Finding& finding);

// A heading that starts with '>' is that of a column of numbers.
Markup table(const std::vector<std::string>& headings, const Markup& rows);

} // namespace basquin
