#include "findings/Evidence.h"

#include "findings/ProfileView.h"
#include "findings/Waterfall.h"
#include "grammar/Renderer.h"
#include "results/Cells.h"
#include "results/DetailParts.h"
#include "source/SourcePane.h"
#include "widgets/DistributionChart.h"
#include "widgets/LineChart.h"
#include "widgets/PlainText.h"
#include <QToolButton>

#include <ranges>

namespace basquin::ui {
namespace {

using Style = Paragraph::Style;

// A frame is a link if it may have a source: the application's own always, and a library's when that was found.
QList<Paragraph> framesOf(const Stack& stack, const CampaignCode* code)
{
    QList<Paragraph> frames;
    for (const std::string& frame : stack) {
        const bool own = frame.starts_with(ownFrameMark);
        if (own)
            frames.append({"▸ " + oneLine(frame.substr(ownFrameMark.size())), Style::StrongCode, Tone::Accent});
        else
            frames.append({"  " + oneLine(frame), Style::Code, Tone::Muted});
        if (const auto place = placeOfFrame(frame); place && (own || (code && code->sources.find(place->file))))
            frames.last().link = qt(frame);
    }
    if (frames.isEmpty())
        frames.append({Evidence::tr("No stack was captured."), Style::Prose, Tone::Muted});
    return frames;
}

} // namespace

Evidence::Evidence(const ShownCampaign& campaign, const Finding& finding)
    : m_campaign(campaign)
    , m_finding(finding)
    , m_source(new SourcePane(tr("Source")))
    , m_stack(new StyledText("Stack"))
    , m_profile(new ProfileView)
    , m_timeline(new Waterfall)
    , m_heapGrowth(new LineChart({}, {}, {Scale::Unit::Bytes}))
    , m_countGrowth(new LineChart({}, {}, {}))
    , m_distribution(new DistributionChart(tr("Distribution")))
    , m_response(new StyledText("Response"))
    , m_session(new StyledText("Session"))
{
    setAccessibleName(tr("Evidence"));
    m_stack->setLineWrapMode(QTextEdit::NoWrap);
    m_response->setWordWrapMode(QTextOption::WrapAnywhere); // looking for word breaks in minified text is slow
    addEvidenceTab(*this, m_source, tr("Source"));
    addEvidenceTab(*this, m_stack, tr("Stack"));
    addEvidenceTab(*this, m_profile, tr("Flame Graph"));
    addEvidenceTab(*this, m_timeline, tr("Timeline"));
    addEvidenceTab(*this, m_heapGrowth, tr("Growth"));
    addEvidenceTab(*this, m_countGrowth, tr("Growth"));
    addEvidenceTab(*this, m_distribution, tr("Spread"));
    addEvidenceTab(*this, m_response, tr("Response"));
    addEvidenceTab(*this, m_session, tr("Session"));
    setTabToolTip(DistributionTab, tr("This request beside all the others of its route."));
    setTabToolTip(SessionTab, tr("What was sent before it with the same cookies."));
    setCurrentIndex(StackTab);

    auto* enlarge = new QToolButton;
    enlarge->setText(tr("Enlarge"));
    enlarge->setToolTip(tr("Give the evidence the whole page, or give that back (F11)."));
    enlarge->setShortcut(Qt::Key_F11);
    enlarge->setCheckable(true);
    enlarge->setAutoRaise(true);
    setCornerWidget(enlarge);
    connect(enlarge, &QToolButton::toggled, this, &Evidence::enlarged);
    connect(m_source, &SourcePane::folderWanted, this, &Evidence::sourceFolderWanted);
    connect(m_stack, &StyledText::linkChosen, this, &Evidence::openFrame);
    connect(m_timeline, &Waterfall::frameChosen, this, &Evidence::openFrame);
    connect(m_profile, &ProfileView::frameChosen, this, &Evidence::openFrame);
    connect(this, &QTabWidget::currentChanged, this, &Evidence::displaySession);
}

void Evidence::refresh(bool isAnotherFinding)
{
    if (isAnotherFinding) {
        m_frame.clear();
        m_sessionOf.clear();
    }
    // The source takes the stack's place as soon as there is one, and gives it back when there is none.
    const bool hasSource = displaySource();
    if (std::exchange(m_hadSource, hasSource) != hasSource && m_frame.empty() && currentIndex() <= StackTab)
        setCurrentIndex(hasSource ? SourceTab : StackTab);
    m_stack->setParagraphs(framesOf(m_finding.stack, m_campaign.code.get()));
    m_profile->display(m_finding.profile, m_finding.profileUnit);
    offer(ProfileTab, !m_finding.profile.empty());
    m_timeline->display(m_finding.timeline.value_or(RequestTimeline()));
    offer(TimelineTab, m_finding.timeline && !m_finding.timeline->events.empty());
    displayGrowth();
    displayDistribution();
    displayResponses();
    offer(SessionTab, m_finding.history && !m_finding.history->journal.empty());
    displaySession();
    if (isAnotherFinding) {
        for (StyledText* text : {m_stack, m_response, m_session})
            text->scrollToStart();
    }
}

bool Evidence::displaySource()
{
    const auto& code = m_campaign.code;
    auto place = placeOfFrame(m_frame.empty() ? culpritFrame(m_finding.stack) : m_frame);
    // When a library is at fault, the nearest line that can be shown is the next best.
    for (size_t i = 0;
         code && m_frame.empty() && i < m_finding.stack.size() && !(place && code->sources.find(place->file)); ++i) {
        const auto other =
            m_finding.stack[i].starts_with(ownFrameMark) ? placeOfFrame(m_finding.stack[i]) : std::nullopt;
        place = other && code->sources.find(other->file) ? other : place;
    }
    return m_source->display({code, place, m_campaign.summary.startedAt,
                              place ? costSharesIn(place->file, m_finding.profile) : std::map<int, double>(),
                              m_finding.profileUnit == Unit::Bytes              ? tr("bytes")
                                  : m_finding.profileUnit == Unit::Milliseconds ? tr("time")
                                                                                : tr("work")});
}

void Evidence::openFrame(const QString& frame)
{
    if (frame.isEmpty())
        return;
    m_frame = frame.toStdString();
    displaySource();
    setCurrentIndex(SourceTab);
}

void Evidence::displayResponses()
{
    QList<Paragraph> text;
    if (const ReplayNote* replay = m_campaign.replayOf(m_finding); replay && !replay->response.empty())
        text = {{tr("On replay"), Style::Heading},
                {qt(replay->response), Style::Code},
                {tr("When it was found"), Style::Heading}};
    text << (m_finding.response.empty() ? Paragraph{tr("No response was kept."), Style::Prose, Tone::Muted}
                                        : Paragraph{qt(m_finding.response), Style::Code});
    m_response->setParagraphs(text);
}

// It is read from the folder, and so only when it is looked at.
void Evidence::displaySession()
{
    const auto& code = m_campaign.code;
    if (currentIndex() != SessionTab || !code || m_sessionOf == code->folder + m_finding.id)
        return;
    const auto session = readSession(code->folder, m_finding);
    if (!session || session->empty())
        return m_session->setParagraphs({{session ? tr("The requests before it are not in the campaign’s folder.")
                                                  : asSentence(session.problem().message),
                                          Style::Prose, Tone::Muted}});
    m_sessionOf = code->folder + m_finding.id;
    QList<Paragraph> text{{tr("When it first happened, the latest first:"), Style::Prose, Tone::Muted}};
    for (const Recipe& sent : *session | std::views::reverse) {
        Recipe shown = code->typedSecrets.concealed(sent);
        if (&sent == &session->front() && shown.login)
            shown.steps.insert(shown.steps.begin(), shown.login->steps.begin(), shown.login->steps.end());
        for (const auto& step : shown.steps | std::views::reverse)
            text.append(
                {oneLine(describe(*step, shown), 300),
                 &sent == &session->back() && step->route == m_finding.route ? Style::StrongCode : Style::Code});
    }
    text.append({tr("Its session began here."), Style::Prose, Tone::Muted});
    m_session->setParagraphs(text);
}

void Evidence::displayGrowth()
{
    const Finding& finding = m_finding;
    const bool isHeap = finding.growthAxes ? finding.unit == Unit::Bytes : finding.kind == Kind::Retention;
    (isHeap ? m_heapGrowth : m_countGrowth)
        ->setTitle(finding.growthAxes
                       ? tr("Its %1, by the %2").arg(qt(finding.growthAxes->second), qt(finding.growthAxes->first))
                       : isHeap ? tr("Heap kept, by the times that it was sent")
                                : tr("Left behind, by the times that it was sent"));
    offer(HeapGrowthTab, isHeap && !finding.growth.empty());
    offer(CountGrowthTab, !isHeap && !finding.growth.empty());
    Line line;
    for (const auto& [firings, rise] : finding.growth)
        line.points.emplace_back(static_cast<double>(firings), static_cast<double>(rise));
    if (!line.points.isEmpty())
        (isHeap ? m_heapGrowth : m_countGrowth)->setLines({line}, {});
}

void Evidence::displayDistribution()
{
    const Finding& finding = m_finding;
    const RouteSummary* route = m_campaign.routeNamed(finding.route);
    const bool underLoad = m_campaign.summary.mode == CampaignMode::Load;
    const bool isHeap = finding.kind == Kind::Heap;
    const bool comparable = route && finding.worst && (isHeap || finding.unit == Unit::Milliseconds);
    offer(DistributionTab, comparable);
    if (!comparable)
        return;
    // Under load the worst value is a percentile, not one input's.
    QList<DistributionChart::Mark> marks{
        {underLoad ? tr("this finding") : tr("this input"), *finding.worst, Tone::Error}};
    if (finding.budget > 0)
        marks.append({tr("budget"), *finding.budget});
    m_distribution->display(
        isHeap ? route->metrics[basquin::indexOf(Metric::Allocation)].value_or(MetricSummary()).distribution
               : route->latencyDistributionMs,
        isHeap ? Scale::Unit::Bytes : Scale::Unit::Milliseconds, marks);
}

void Evidence::offer(int tab, bool offered)
{
    if (!offered && currentIndex() == tab)
        setCurrentIndex(m_hadSource ? SourceTab : StackTab);
    if (isTabVisible(tab) != offered)
        setTabVisible(tab, offered);
}

} // namespace basquin::ui
