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

// One campaign, live or stored, a section at a time. Only the section that is visible is kept up to date.
class ResultsPage : public QStackedWidget {
    Q_OBJECT

public:
    enum class Section { Overview, Findings, Routes, Redirects, Target, Compare };
    Q_ENUM(Section)

    ResultsPage();

    void showSection(Section section);
    void selectFinding(const std::string& id);

    const Summary& summary() const { return m_summary; }
    const std::vector<Finding>& findings() const;
    std::map<std::string, int> findingsByRoute() const;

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
    void minimiseWanted(const basquin::Finding& finding);
    void lineWanted(int line);
    void declarationWanted(const std::string& route, const std::string& destination, bool accepted);
    void loadTestWanted();
    void comparisonWanted();
    // A click has led to another section.
    void sectionWanted(basquin::ui::ResultsPage::Section section);

private:
    void refresh();
    void refreshDetail();
    void explainNoFindings();

    Section m_section = Section::Overview;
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
