#pragma once

#include "results/ShownCampaign.h"

#include <QTabWidget>

namespace basquin::ui {

class DistributionChart;
class LineChart;
class ProfileView;
class SourcePane;
class Waterfall;

// A tab for each sort of evidence that a finding has. A frame on any of them leads to its source.
class Evidence : public QTabWidget {
    Q_OBJECT

public:
    enum Tab {
        SourceTab,
        StackTab,
        ProfileTab,
        TimelineTab,
        HeapGrowthTab,
        CountGrowthTab,
        DistributionTab,
        ResponseTab,
        SessionTab
    };

    // It reads the finding whenever it is shown or refreshed.
    Evidence(const ShownCampaign& campaign, const Finding& finding);
    void refresh(bool isAnotherFinding);

signals:
    void sourceFolderWanted();
    void enlarged(bool fills);

private:
    bool displaySource();
    void openFrame(const QString& frame);
    void displayGrowth();
    void displayDistribution();
    void displayResponses();
    void displaySession();
    void offer(int tab, bool offered);

    const ShownCampaign& m_campaign;
    const Finding& m_finding;
    std::string m_frame; // that the user chose
    bool m_hadSource = false;
    SourcePane* m_source;
    StyledText* m_stack;
    ProfileView* m_profile;
    Waterfall* m_timeline;
    LineChart* m_heapGrowth;
    LineChart* m_countGrowth;
    DistributionChart* m_distribution;
    StyledText* m_response;
    StyledText* m_session;
    std::string m_sessionOf; // a campaign's folder and a finding's id
};

} // namespace basquin::ui
