#pragma once

#include "campaign/Replay.h"
#include "widgets/StyledText.h"

#include <QStackedWidget>

namespace basquin::ui {

class Banner;
class EmptyState;
class FindingDetail;
class FindingsTable;
class Headline;

// One campaign, live or stored: doubts, then figures, then findings.
class ResultsPage : public QStackedWidget {
    Q_OBJECT

public:
    ResultsPage();

    // Shown until there is a campaign.
    EmptyState& welcome() const { return *m_welcome; }

    void clear();
    void apply(const Snapshot& snapshot);
    void conclude(const Summary& summary, const std::vector<Finding>& findings);
    void showFailureToStart(const std::string& message, bool wasStopped);

    void setReplayAllowed(bool allowed);
    void showReplayBegun(const std::string& findingId);
    void showReplayEnded(const std::string& findingId, const Result<ReplayOutcome>& outcome,
                         const std::string& whyNotStored);

signals:
    void replayWanted(const basquin::Finding& finding);
    void lineWanted(int line);

private:
    void refresh();
    void refreshDetail();
    void explainNoFindings();

    Summary m_summary;
    std::map<std::string, Paragraph> m_replayNotes;
    EmptyState* m_welcome;
    QWidget* m_campaign = new QWidget;
    Banner* m_banner;
    Headline* m_headline;
    EmptyState* m_noFindings;
    FindingsTable* m_table;
    FindingDetail* m_detail;
    QWidget* m_findings;
};

} // namespace basquin::ui
