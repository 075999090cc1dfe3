#include "overview/TimeCharts.h"

#include "results/Notices.h"
#include "widgets/PlainText.h"

namespace basquin::ui {
namespace {

// `read` gives a point's optional value.
template <typename Read>
QList<QPointF> pointsOf(const Summary& summary, Read read, double factor = 1)
{
    QList<QPointF> points;
    for (const TimelinePoint& point : summary.timeline) {
        if (const auto value = std::invoke(read, point))
            points.emplace_back(point.seconds, static_cast<double>(*value) * factor);
    }
    return points;
}

QString whyNone(const Summary& summary, const std::optional<Check>& check, const QString& otherwise)
{
    if (check)
        return LineChart::tr("Not measured: %1.").arg(qt(check->reason));
    return isUnderWay(summary) ? LineChart::tr("Not measured yet.") : LineChart::tr("Not measured: %1.").arg(otherwise);
}

QString whyUnreported(const Summary& summary)
{
    return summary.target.server.empty() && summary.mode == CampaignMode::Load
        ? LineChart::tr("it needs the valve and its token")
        : LineChart::tr("the target reported none");
}

QList<Line> one(const QList<QPointF>& points)
{
    return {{{}, Tone::Accent, points}};
}

QString whyNoHeap(const Summary& summary)
{
    const Scale bytes{Scale::Unit::Bytes};
    if (summary.memory && !isUnderWay(summary))
        return LineChart::tr("Read only at the start and the end:\n%1, then %2.")
            .arg(bytes.textOf(static_cast<double>(summary.memory->firstRetainedBytes)),
                 bytes.textOf(static_cast<double>(summary.memory->lastRetainedBytes)));
    const Check check = checkOf(summary.checks, Kind::Retention);
    const bool off = check.state == Check::State::Off;
    if (summary.mode == CampaignMode::Load && !off)
        return LineChart::tr("Not measured under load, since a forced collection would show as latency.");
    return whyNone(summary, off ? std::optional(check) : std::nullopt, LineChart::tr("no collection was forced"));
}

} // namespace

TimeCharts::TimeCharts()
    : coverage(new LineChart(LineChart::tr("Coverage"), {Scale::Unit::Clock}, {Scale::Unit::Percent}))
    , throughput(new LineChart(LineChart::tr("Requests a second"), {Scale::Unit::Clock}, {Scale::Unit::Count}))
    , latency(new LineChart(LineChart::tr("Latency"), {Scale::Unit::Clock}, {Scale::Unit::Milliseconds, true}))
    , heap(new LineChart(LineChart::tr("Retained heap"), {Scale::Unit::Clock}, {Scale::Unit::Bytes}))
    , threads(new LineChart(LineChart::tr("Threads"), {Scale::Unit::Clock}, {Scale::Unit::Count}))
{
}

void TimeCharts::display(const Summary& summary) const
{
    const auto percentile = [&](double Percentiles::*which) {
        return pointsOf(summary, [&](const TimelinePoint& point) {
            return point.latencyMs ? std::optional(*point.latencyMs.*which) : std::nullopt;
        });
    };
    const auto rate = [](const TimelinePoint& point) { return std::optional(point.requestsPerSecond); };
    const auto total = static_cast<double>(summary.coverage ? summary.coverage->total : 0);
    const QString unreported = whyUnreported(summary);

    coverage->setLines(one(total > 0 ? pointsOf(summary, &TimelinePoint::covered, 100 / total) : QList<QPointF>()),
                       whyNone(summary, summary.whyNoCoverage, unreported));
    throughput->setLines(one(pointsOf(summary, rate)), whyNone(summary, {}, LineChart::tr("no request was sent")));
    latency->setLines({{"p50", Tone::Good, percentile(&Percentiles::p50)},
                       {"p90", Tone::Accent, percentile(&Percentiles::p90)},
                       {"p99", Tone::Warning, percentile(&Percentiles::p99)}},
                      whyNone(summary, {}, LineChart::tr("no request was answered")));
    heap->setLines(one(pointsOf(summary, &TimelinePoint::retainedBytes)), whyNoHeap(summary));
    threads->setLines(one(pointsOf(summary, &TimelinePoint::threads)), whyNone(summary, {}, unreported));
}

LoadCharts::LoadCharts()
    : cpu(new LineChart(LineChart::tr("The JVM’s CPU"), {Scale::Unit::Clock}, {Scale::Unit::Percent}))
    , pauses(new LineChart(LineChart::tr("Collection pauses"), {Scale::Unit::Clock}, {Scale::Unit::Percent}))
    , heap(new LineChart(LineChart::tr("Heap in use"), {Scale::Unit::Clock}, {Scale::Unit::Bytes}))
    , pools(new LineChart(LineChart::tr("Pools"), {Scale::Unit::Clock}, {Scale::Unit::Count}))
{
}

void LoadCharts::display(const Summary& summary) const
{
    const QString why = whyNone(summary, {}, whyUnreported(summary));
    const auto cpuPoints = pointsOf(summary, &TimelinePoint::cpuShare, 100);
    cpu->setLines(one(cpuPoints), why);
    pauses->setLines(one(pointsOf(summary, &TimelinePoint::pausedShare, 100)), why);
    heap->setLines(one(pointsOf(summary, &TimelinePoint::usedHeapBytes)), why);
    pools->setLines({{LineChart::tr("holding"), Tone::Accent, pointsOf(summary, &TimelinePoint::poolUsers)},
                     {LineChart::tr("waiting"), Tone::Warning, pointsOf(summary, &TimelinePoint::poolWaiters)}},
                    cpuPoints.isEmpty() ? why : LineChart::tr("No request was seen to use a pool."));
}

} // namespace basquin::ui
