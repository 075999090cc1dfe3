#include "findings/Evidence.h"

#include "findings/ProfileView.h"
#include "results/Cells.h"
#include "results/DetailParts.h"
#include "widgets/DistributionChart.h"
#include "widgets/LineChart.h"
#include "widgets/PlainText.h"
#include "widgets/StyledText.h"

namespace basquin::ui {
namespace {

using Style = Paragraph::Style;

enum Tab { StackTab, ProfileTab, HeapGrowthTab, CountGrowthTab, DistributionTab, ResponseTab, TimelineTab };

QList<Paragraph> framesOf(const Stack& stack)
{
    QList<Paragraph> frames;
    for (const std::string& frame : stack) {
        if (frame.starts_with(ownFrameMark))
            frames.append({"▸ " + oneLine(frame.substr(ownFrameMark.size())), Style::StrongCode, Tone::Accent});
        else
            frames.append({"  " + oneLine(frame), Style::Code, Tone::Muted});
    }
    if (frames.isEmpty())
        frames.append({Evidence::tr("No stack was captured."), Style::Prose, Tone::Muted});
    return frames;
}

} // namespace

Evidence::Evidence()
    : m_stack(new StyledText("Stack"))
    , m_profile(new ProfileView)
    , m_heapGrowth(new LineChart({}, {}, {Scale::Unit::Bytes}))
    , m_countGrowth(new LineChart({}, {}, {}))
    , m_distribution(new DistributionChart(tr("Distribution")))
    , m_response(new StyledText("Response"))
    , m_timeline(new StyledText("Timeline"))
{
    setAccessibleName(tr("Evidence"));
    m_stack->setLineWrapMode(QTextEdit::NoWrap);
    m_response->setWordWrapMode(QTextOption::WrapAnywhere); // looking for word breaks in minified text is slow
    addEvidenceTab(*this, m_stack, tr("Stack"));
    addEvidenceTab(*this, m_profile, tr("Flame Graph"));
    addEvidenceTab(*this, m_heapGrowth, tr("Growth"));
    addEvidenceTab(*this, m_countGrowth, tr("Growth"));
    addEvidenceTab(*this, m_distribution, tr("Against Its Route"));
    addEvidenceTab(*this, m_response, tr("Response"));
    addEvidenceTab(*this, m_timeline, tr("Timeline"));
}

void Evidence::display(const Finding& finding, const RouteSummary* route, bool underLoad)
{
    m_stack->setParagraphs(framesOf(finding.stack));
    m_profile->display(finding.profile, finding.profileUnit);
    offer(ProfileTab, !finding.profile.empty());
    m_timeline->setParagraphs(finding.timeline ? paragraphsOf(*finding.timeline) : QList<Paragraph>());
    offer(TimelineTab, finding.timeline.has_value());
    displayGrowth(finding);
    displayDistribution(finding, route, underLoad);
    m_response->setParagraphs({finding.response.empty()
                                   ? Paragraph{tr("No response was kept."), Style::Prose, Tone::Muted}
                                   : Paragraph{QString::fromStdString(finding.response), Style::Code}});
}

void Evidence::scrollToStart()
{
    m_stack->scrollToStart();
    m_response->scrollToStart();
    m_timeline->scrollToStart();
}

void Evidence::displayGrowth(const Finding& finding)
{
    const bool isHeap = finding.growthAxes ? finding.unit == Unit::Bytes : finding.kind == Kind::Retention;
    (isHeap ? m_heapGrowth : m_countGrowth)
        ->setTitle(finding.growthAxes
                       ? tr("Its %1, by the %2").arg(qt(finding.growthAxes->second), qt(finding.growthAxes->first))
                       : isHeap ? tr("Heap kept, by firings")
                                : tr("Left behind, by firings"));
    offer(HeapGrowthTab, isHeap && !finding.growth.empty());
    offer(CountGrowthTab, !isHeap && !finding.growth.empty());
    Line line;
    for (const auto& [firings, rise] : finding.growth)
        line.points.emplace_back(static_cast<double>(firings), static_cast<double>(rise));
    if (!line.points.isEmpty())
        (isHeap ? m_heapGrowth : m_countGrowth)->setLines({line}, {});
}

void Evidence::displayDistribution(const Finding& finding, const RouteSummary* route, bool underLoad)
{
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
        setCurrentIndex(StackTab);
    if (isTabVisible(tab) != offered)
        setTabVisible(tab, offered);
}

} // namespace basquin::ui
