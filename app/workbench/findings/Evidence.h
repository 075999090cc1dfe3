#pragma once

#include "model/Finding.h"
#include "model/Summary.h"

#include <QTabWidget>

namespace basquin::ui {

class DistributionChart;
class LineChart;
class ProfileView;
class StyledText;

// A tab for each sort of evidence that a finding has.
class Evidence : public QTabWidget {
    Q_OBJECT

public:
    Evidence();

    // `route` is null if the campaign has no figures for it.
    void display(const Finding& finding, const RouteSummary* route, bool underLoad);
    void scrollToStart();

private:
    void displayGrowth(const Finding& finding);
    void displayDistribution(const Finding& finding, const RouteSummary* route, bool underLoad);
    void offer(int tab, bool offered);

    StyledText* m_stack;
    ProfileView* m_profile;
    LineChart* m_heapGrowth;
    LineChart* m_countGrowth;
    DistributionChart* m_distribution;
    StyledText* m_response;
    StyledText* m_timeline;
};

} // namespace basquin::ui
