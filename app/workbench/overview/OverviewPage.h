#pragma once

#include "overview/TimeCharts.h"
#include "results/ResultSection.h"

class QBoxLayout;
class QPushButton;
class QTabWidget;

namespace basquin::ui {

class Headline;
class Label;
class LimitView;
class Panel;
class ProfileView;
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
    std::vector<LineChart*> allCharts() const;
    void arrange();
    void markFaults();
    void displayLoad();
    void rankFaults();
    void rankRoutes();
    void openEvidence(const std::string& route, Kind kind);
    void setRange(std::optional<LineChart::Range> range);

    Headline* m_headline;
    TimeCharts m_charts;
    LoadCharts m_loadCharts;
    QBoxLayout* m_grid;
    QTabWidget* m_tabs;
    ProfileView* m_profile;
    Panel* m_profilePanel;
    LimitView* m_limit;
    QPushButton* m_wholeTime;
    Ranking* m_gravest;
    Ranking* m_slowest;
    Ranking* m_largest;
    Ranking* m_refused;
    Label* m_leftOut;
    std::vector<Panel*> m_arranged;
};

} // namespace basquin::ui
