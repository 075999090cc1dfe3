#pragma once

#include "overview/TimeCharts.h"
#include "results/ResultSection.h"

class QPushButton;

namespace basquin::ui {

class Headline;
class Ranking;

// The figures, their course over time, and where to look first.
class OverviewPage : public ResultSection {
    Q_OBJECT

public:
    explicit OverviewPage(const ShownCampaign& campaign);

    void refresh() override;
    void forget() override;

signals:
    void loadTestWanted();

private:
    void rankFaults();
    void rankRoutes();
    void openEvidence(const std::string& route, Kind kind);
    void setRange(std::optional<LineChart::Range> range);

    Headline* m_headline;
    TimeCharts m_charts;
    QPushButton* m_wholeTime;
    Ranking* m_gravest;
    Ranking* m_slowest;
    Ranking* m_largest;
    Ranking* m_refused;
};

} // namespace basquin::ui
