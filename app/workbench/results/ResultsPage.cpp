#include "results/ResultsPage.h"

#include "findings/FindingDetail.h"
#include "findings/FindingsTable.h"
#include "overview/Headline.h"
#include "results/Notices.h"
#include "widgets/AppIcon.h"
#include "widgets/Banner.h"
#include "widgets/EmptyState.h"
#include "widgets/PlainText.h"
#include "widgets/Splitter.h"

#include <QVBoxLayout>

namespace basquin::ui {
namespace {

Paragraph note(Tone tone, const QString& lead, const QString& text)
{
    return {text, Paragraph::Style::Prose, tone, lead};
}

} // namespace

ResultsPage::ResultsPage()
    : m_welcome(new EmptyState)
    , m_banner(new Banner)
    , m_headline(new Headline)
    , m_noFindings(new EmptyState)
    , m_table(new FindingsTable)
    , m_detail(new FindingDetail)
    , m_findings(new Splitter("findings", Qt::Vertical, makeCard(m_table), m_detail, 42))
{
    m_welcome->addPicture(appIcon());
    m_welcome->setMessage(
        tr("No campaign yet"),
        tr("Choose a target, check the grammar and press Start. Basquin sends the grammar’s requests, follows the code "
           "that they reach, and reports those that are slow, wasteful or leave something behind."));
    auto* layout = new QVBoxLayout(m_campaign);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(10);
    layout->addWidget(m_banner);
    layout->addWidget(m_headline);
    layout->addWidget(m_noFindings, 1);
    layout->addWidget(m_findings, 1);
    addWidget(m_welcome);
    addWidget(m_campaign);

    connect(m_table, &FindingsTable::selectedChanged, this, &ResultsPage::refreshDetail);
    connect(m_detail, &FindingDetail::lineWanted, this, &ResultsPage::lineWanted);
    connect(m_detail, &FindingDetail::replayWanted, this, [this] {
        if (const Finding* finding = m_table->selected())
            emit replayWanted(Finding(*finding));
    });
}

void ResultsPage::showSection(Section section)
{
    m_section = section;
    m_headline->setVisible(section != Section::Findings);
}

void ResultsPage::selectFinding(const std::string& id)
{
    for (int row = 0; row < m_table->model()->rowCount(); ++row) {
        const QModelIndex index = m_table->model()->index(row, 0);
        if (index.data(FindingsModel::IdRole) == qt(id))
            m_table->setCurrentIndex(index);
    }
}

const std::vector<Finding>& ResultsPage::findings() const
{
    return m_table->findings().all();
}

std::map<std::string, int> ResultsPage::findingsByRoute() const
{
    std::map<std::string, int> counts;
    for (const Finding& finding : findings())
        ++counts[finding.route];
    return counts;
}

void ResultsPage::clear()
{
    m_replayNotes.clear();
    conclude({}, {});
}

void ResultsPage::apply(const Snapshot& snapshot)
{
    m_summary = snapshot.summary;
    m_table->findings().apply(snapshot.changedFindings);
    refresh();
}

void ResultsPage::conclude(const Summary& summary, const std::vector<Finding>& findings)
{
    m_summary = summary;
    m_table->findings().replaceWith(findings);
    refresh();
}

void ResultsPage::showFailureToStart(const std::string& message, bool wasStopped)
{
    if (wasStopped)
        return setCurrentWidget(m_welcome);
    m_headline->hide();
    m_banner->setNotices({note(Tone::Error, tr("Could not start"), asSentence(message))});
    m_noFindings->setMessage(tr("The campaign did not begin"),
                             tr("Nothing was stored. Fix the problem above, and press Start again."));
}

void ResultsPage::setReplayAllowed(bool allowed)
{
    m_detail->setReplayAllowed(allowed);
}

void ResultsPage::showReplayBegun(const std::string& findingId)
{
    m_replayNotes[findingId] = note(Tone::Accent, tr("Replaying…"), {});
    refreshDetail();
}

void ResultsPage::showReplayEnded(const std::string& findingId, const Result<ReplayOutcome>& outcome,
                                  const std::string& whyNotStored)
{
    if (!outcome) {
        m_replayNotes[findingId] = note(Tone::Warning, tr("No verdict"), asSentence(outcome.problem().message));
    } else if (outcome->stillHappens) {
        m_replayNotes[findingId] = note(Tone::Error, tr("Still happens"),
                                        asSentence(proofText(outcome->finding)) + ' ' + asSentence(whyNotStored));
        m_table->findings().apply({outcome->finding});
    } else {
        m_replayNotes[findingId] = note(
            Tone::Good, tr("Did not happen"),
            m_summary.mode == "load" ? tr("It was found under load, though, and a replay sends one request at a time.")
                                     : tr("The replay no longer shows it."));
    }
    refresh();
}

void ResultsPage::refresh()
{
    const FindingsModel& findings = m_table->findings();
    int failing = 0;
    for (int row = 0; row < findings.rowCount(); ++row)
        failing += findings.at(row).failsRun() ? 1 : 0;
    m_banner->setNotices(noticesOf(m_summary));
    m_headline->display(m_summary, findings.rowCount(), failing);
    showSection(m_section);
    m_noFindings->setVisible(findings.rowCount() == 0);
    m_findings->setVisible(findings.rowCount() > 0);
    explainNoFindings();
    m_table->keepOneSelected();
    refreshDetail();
    setCurrentWidget(m_campaign);
}

void ResultsPage::refreshDetail()
{
    if (const Finding* finding = m_table->selected()) {
        const auto known = m_replayNotes.find(finding->id);
        m_detail->display(*finding, known == m_replayNotes.end() ? std::nullopt : std::optional(known->second));
    }
}

void ResultsPage::explainNoFindings()
{
    if (m_summary.state == "starting")
        m_noFindings->setMessage(tr("Starting"), tr("The first requests go out once the target is ready."));
    else if (isUnderWay(m_summary))
        m_noFindings->setMessage(tr("No findings so far"), tr("They appear here as they are found."));
    else if (m_summary.problem || m_summary.requests == 0 || m_summary.state == "interrupted")
        m_noFindings->setMessage(tr("No verdict"), tr("The campaign did not check enough to call the target clean."));
    else
        m_noFindings->setMessage(tr("Nothing found"),
                                 tr("No fault showed in %1. To look further, add routes to the grammar, tighten the "
                                    "budgets or run for longer.")
                                     .arg(qt(counted(m_summary.requests, "request"))));
}

} // namespace basquin::ui
