#include "resultspage/ResultsPage.h"

#include "compare/ComparePage.h"
#include "coverage/CoveragePage.h"
#include "findings/FindingDetail.h"
#include "findings/FindingsPage.h"
#include "overview/OverviewPage.h"
#include "redirects/RedirectsPage.h"
#include "results/Notices.h"
#include "routes/RoutesPage.h"
#include "targetpage/TargetPage.h"
#include "widgets/AppIcon.h"
#include "widgets/Banner.h"
#include "widgets/EmptyState.h"
#include "widgets/PlainText.h"

#include <QVBoxLayout>

namespace basquin::ui {
namespace {

// Painting takes its time from the campaign, and nobody reads figures faster than this.
constexpr int restMs = 250;

Paragraph note(Tone tone, const QString& lead, const QString& text)
{
    return {text, Paragraph::Style::Prose, tone, lead};
}

} // namespace

ResultsPage::ResultsPage()
    : m_welcome(new EmptyState)
    , m_banner(new Banner)
    , m_neverBegan(new EmptyState)
    , m_findings(new FindingsPage(m_campaign))
    , m_routes(new RoutesPage(m_campaign))
    , m_redirects(new RedirectsPage(m_campaign))
    , m_compare(new ComparePage(m_campaign))
{
    m_welcome->addPicture(appIcon());
    m_welcome->setMessage(
        tr("No campaign yet"),
        tr("Choose a target, check the grammar and press Start. Basquin sends the grammar’s requests, follows the code "
           "that they reach, and reports those that are slow, wasteful or leave something behind."));
    m_neverBegan->setMessage(tr("The campaign did not begin"),
                             tr("Nothing was stored. Fix the problem above, and press Start again."));
    auto* layout = new QVBoxLayout(m_body);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(10);
    layout->addWidget(m_banner);
    layout->addWidget(m_neverBegan, 1);
    layout->addWidget(m_sections, 1);
    addWidget(m_welcome);
    addWidget(m_body);

    auto* overview = new OverviewPage(m_campaign);
    for (ResultSection* section :
         std::initializer_list<ResultSection*>{overview, m_findings, m_routes, m_redirects,
                                               new CoveragePage(m_campaign), new TargetPage(m_campaign), m_compare})
        addSection(section);
    connect(overview, &OverviewPage::loadTestWanted, this, &ResultsPage::loadTestWanted);
    connect(m_redirects, &RedirectsPage::declarationWanted, this, &ResultsPage::declarationWanted);
    connect(m_compare, &ComparePage::comparisonWanted, this, &ResultsPage::comparisonWanted);
    const FindingDetail* detail = &m_findings->detail();
    connect(detail, &FindingDetail::lineWanted, this, &ResultsPage::lineWanted);
    connect(detail, &FindingDetail::replayWanted, this, &ResultsPage::replayWanted);
    connect(detail, &FindingDetail::minimiseWanted, this, &ResultsPage::minimiseWanted);
    connect(detail, &FindingDetail::reviewChanged, this, [this](const std::string& id, const Review& review) {
        const Baseline entries = m_campaign.setReview(id, review);
        refreshSoon();
        emit reviewsChanged(entries);
    });
    m_rest.setSingleShot(true);
    m_rest.callOnTimeout(this, [this] {
        if (m_stale)
            refresh();
    });
}

ResultsPage::~ResultsPage()
{
    disconnect(&m_findings->detail(), nullptr, this, nullptr);
    delete m_body; // its sections read m_campaign
}

void ResultsPage::showSection(Section section)
{
    m_sections->setCurrentIndex(static_cast<int>(section));
    if (currentWidget() == m_body)
        refresh();
}

void ResultsPage::selectFinding(const std::string& id)
{
    m_findings->select(id);
}

void ResultsPage::showRoute(const std::string& route)
{
    m_routes->select(route);
    goTo(Section::Routes);
}

void ResultsPage::clear()
{
    for (auto* section : m_sections->findChildren<ResultSection*>(Qt::FindDirectChildrenOnly))
        section->forget();
    m_failure.reset();
    m_campaign.forgetReplays();
    m_campaign.code.reset();
    m_campaign.targetLog.clear();

    conclude({}, {});
}

void ResultsPage::apply(const Snapshot& snapshot)
{
    const bool isNews = snapshot.summary.state != m_campaign.summary.state;
    m_campaign.summary = snapshot.summary;

    if (snapshot.targetLog)
        m_campaign.targetLog = *snapshot.targetLog;
    for (const Finding& finding : snapshot.changedFindings)
        m_campaign.put(finding);
    m_stale = true;
    if (isNews || !m_rest.isActive())
        refresh();
    setCurrentWidget(m_body);
}

void ResultsPage::conclude(const Summary& summary, const std::vector<Finding>& findings)
{
    m_findings->releaseFindings();
    m_campaign.summary = summary;
    m_campaign.replaceFindings(findings);
    refresh();
    setCurrentWidget(m_body);
}

void ResultsPage::showFailureToStart(const std::string& message, bool wasStopped)
{
    if (!wasStopped)
        m_failure = note(Tone::Error, tr("Could not start"), asSentence(message));
    refresh();
    setCurrentWidget(wasStopped ? m_welcome : m_body);
}

void ResultsPage::setBaseline(const Baseline& baseline)
{
    m_campaign.setBaseline(baseline);
    refreshSoon();
}

void ResultsPage::setCode(std::shared_ptr<const CampaignCode> code)
{
    m_campaign.code = std::move(code);
    refreshSoon();
}

void ResultsPage::setComparison(const QString& otherName, const Comparison& comparison)
{
    m_compare->display(otherName, comparison);
}

void ResultsPage::setReplayAllowed(bool allowed)
{
    m_findings->detail().setReplayAllowed(allowed);
}

void ResultsPage::showReplayBegun(const std::string& findingId)
{
    m_campaign.setReplay(findingId, {note(Tone::Accent, tr("Replaying…"), {})});
    refresh();
}

void ResultsPage::showReplayEnded(const std::string& findingId, const Result<ReplayOutcome>& outcome,
                                  const std::string& whyNotStored)
{
    Paragraph told;
    if (!outcome) {
        told = note(Tone::Warning, tr("No verdict"), asSentence(outcome.problem().message));
    } else if (outcome->stillHappens) {
        told = note(Tone::Error, tr("Still happens"),
                    asSentence(proofText(outcome->finding)) + ' ' + asSentence(whyNotStored));
        m_campaign.put(outcome->finding);
    } else {
        told = note(Tone::Good, tr("Gone"), tr("Its requests were sent again, and it no longer happens."));
    }
    m_campaign.setReplay(findingId, {told, outcome ? outcome->response : "", outcome && !outcome->stillHappens});
    refresh();
}

void ResultsPage::addSection(ResultSection* section)
{
    m_sections->addWidget(section);
    connect(section, &ResultSection::lineWanted, this, &ResultsPage::lineWanted);
    connect(section, &ResultSection::findingWanted, this, [this](const std::string& id) {
        selectFinding(id);
        goTo(Section::Findings);
    });
    connect(section, &ResultSection::resendWanted, this, &ResultsPage::resendWanted);
    connect(section, &ResultSection::sourceFolderWanted, this, &ResultsPage::sourceFolderWanted);
    connect(section, &ResultSection::routeWanted, this, &ResultsPage::showRoute);
    connect(section, &ResultSection::redirectsWanted, this, [this](const std::string& route) {
        m_redirects->select(route);
        goTo(Section::Redirects);
    });
}

void ResultsPage::goTo(Section section)
{
    showSection(section);
    m_sections->currentWidget()->setFocus();
    emit sectionWanted(section);
}

// Not at once, since the section may be what caused the change.
void ResultsPage::refreshSoon()
{
    m_stale = true;
    m_rest.start(0);
}

void ResultsPage::refresh()
{
    m_stale = false;
    m_rest.start(restMs);
    const auto section = static_cast<Section>(m_sections->currentIndex());
    QList<Paragraph> notices = m_failure ? QList{*m_failure} : briefNoticesOf(summary());
    if (!m_failure && section != Section::Overview) // Target has them all, and the others keep only the gravest
        notices.removeIf(
            [&](const Paragraph& notice) { return notice.tone != Tone::Error || section == Section::Target; });
    m_banner->setNotices(notices);
    m_neverBegan->setHidden(!m_failure);
    m_sections->setHidden(m_failure.has_value());
    if (auto* shown = static_cast<ResultSection*>(m_sections->currentWidget()); shown->isVisible())
        shown->refresh();
}

} // namespace basquin::ui
