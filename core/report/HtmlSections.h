#pragma once

#include "model/Fault.h"
#include "model/Summary.h"
#include "report/Markup.h"

// The parts of the HTML report.
namespace basquin {

Markup metricCards(const Summary& summary);
Markup coveragePanel(const Summary& summary);
Markup timelineCharts(const Summary& summary);
// These two are empty unless a load run has them.
Markup limitFigures(const Summary& summary);
Markup flameGraph(const Summary& summary);
Markup routeTable(const Summary& summary);
// Empty when there was no redirect.
Markup destinationPanels(const Summary& summary);

Markup faultsTable(const std::vector<Fault>& faults);
Markup faultArticle(const Fault& fault);

// A heading that starts with '>' is that of a column of numbers.
Markup table(const std::vector<std::string>& headings, const Markup& rows);

} // namespace basquin
