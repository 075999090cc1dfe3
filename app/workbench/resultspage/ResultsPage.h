#pragma once

#include "campaign/Replay.h"
#include "results/SentInput.h"
#include "results/ShownCampaign.h"

#include <QStackedWidget>
#include <QTimer>

namespace basquin {
struct Comparison;
}

namespace basquin::ui {

class Banner;
class ComparePage;
class EmptyState;
class FindingsPage;
class RedirectsPage;
class ResultSection;
class RoutesPage;

// One campaign, live or stored, a section at a time. Only the section that is visible is kept up to date, and that at
// most four times a second; what the functions here return is always current.
class ResultsPage : public QStackedWidget {
    Q_OBJECT

public:
    enum class Section { Overview, Findings, Routes, Redirects, Coverage, Target, Compare };
    Q_ENUM(Section)

    ResultsPage();
    ~ResultsPage() override;

    void showSection(Section section);
    // In Findings, which it does not show. Filters that hide the finding are lifted.
    void selectFinding(const std::string& id);
    void showRoute(const std::string& route);
    // Shown until there is a campaign.
    EmptyState& welcome() const { return *m_welcome; }

    const Summary& summary() const { return m_campaign.summary; }
    const std::vector<Finding>& findings() const { return m_campaign.findings(); }
    const std::vector<Fault>& faults() const { return m_campaign.faults(); }
    std::map<std::string, int> findingsByRoute() const { return m_campaign.findingsByRoute(); }

    // Drops the comparison too, and keeps the baseline.
    void clear();
    void apply(const Snapshot& snapshot);
    void conclude(const Summary& summary, const std::vector<Finding>& findings);
    void showFailureToStart(const std::string& message, bool wasStopped);

    void setBaseline(const Baseline& baseline);
    void setCode(std::shared_ptr<const CampaignCode> code);
    void setTargetLog(std::string log) { m_campaign.targetLog = std::move(log); }
    // Where Copy as curl sends a finding whose own server has gone. It may be empty.
    void setRunningUrl(std::string url) { m_campaign.runningUrl = std::move(url); }
    const ShownCampaign& campaign() const { return m_campaign; }
    // The other campaign is the comparison's "before".
    void setComparison(const QString& otherName, const Comparison& comparison);

    void setReplayAllowed(bool allowed);
    void showReplayBegun(const std::string& findingId);
    void showReplayEnded(const std::string& findingId, const Result<ReplayOutcome>& outcome,
                         const std::string& whyNotStored);

signals:
    void replayWanted(const basquin::Finding& finding);
    void minimiseWanted(const basquin::Finding& finding);
    void lineWanted(int line);
    void resendWanted(const basquin::ui::SentInput& input);
    void sourceFolderWanted();
    void declarationWanted(const std::string& route, const std::string& destination, bool accepted);
    void reviewsChanged(const basquin::Baseline& entries);
    void loadTestWanted();
    void comparisonWanted();
    // A click has led to another section, which is already shown.
    void sectionWanted(basquin::ui::ResultsPage::Section section);

private:
    void addSection(ResultSection* section);
    void goTo(Section section);
    void refreshSoon();
    void refresh();

    ShownCampaign m_campaign;
    std::optional<Paragraph> m_failure;
    QTimer m_rest; // runs after each refresh, and holds the next one back
    bool m_stale = false;
    EmptyState* m_welcome;
    QWidget* m_body = new QWidget;
    Banner* m_banner;
    EmptyState* m_neverBegan;
    QStackedWidget* m_sections = new QStackedWidget;
    FindingsPage* m_findings;
    RoutesPage* m_routes;
    RedirectsPage* m_redirects;
    ComparePage* m_compare;
};

} // namespace basquin::ui
