#pragma once

#include "model/Summary.h"
#include "widgets/Card.h"

class QPushButton;
class QTabWidget;

namespace basquin::ui {

class ShownCampaign;

class DistributionChart;
class Label;
class StyledText;

// One route: how it was answered, its slowest input, and the spread of its costs.
class RouteDetail : public Card {
    Q_OBJECT

public:
    RouteDetail();

    void display(const RouteSummary& route, const ShownCampaign& campaign, int findings);

signals:
    void lineWanted(int line);
    void findingsWanted();
    void redirectsWanted();

private:
    int m_line = 0;
    Label* m_title;
    QPushButton* m_showFindings;
    QPushButton* m_showRedirects;
    QPushButton* m_showLine;
    StyledText* m_account;
    QTabWidget* m_charts;
    DistributionChart* m_latency;
    PerMetric<DistributionChart*> m_metrics{};
};

} // namespace basquin::ui
