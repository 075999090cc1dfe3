#include "model/SummaryDigest.h"
#include "report/HtmlSections.h"
#include "report/SvgCharts.h"
#include "report/Wording.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace basquin {
namespace {

double real(int64_t number)
{
    return static_cast<double>(number);
}

Markup card(const std::string& title, const std::string& value, const std::string& detail)
{
    return tag("div.panel.card",
               tag("span.muted", title) + (value.empty() ? tag("b.absent", notMeasured) : tag("b", value))
                   + tag("span.muted", detail));
}

Markup costCell(std::optional<double> value, double most, Unit unit)
{
    return value ? tag("td.number", amountText(value, unit) + bar({{"series0", shareOf(*value, most)}}))
                 : tag("td.number.absent", notMeasured);
}

std::string outcomesOf(const RouteSummary& route)
{
    Counts outcomes = route.statuses;
    outcomes.insert(route.failures.begin(), route.failures.end());
    if (route.captureMisses > 0)
        outcomes["skipped"] = route.captureMisses;
    return countsText(outcomes);
}

Markup destinationRow(const DestinationSummary& each, double most)
{
    const int64_t unknown = each.redirects - each.accepted - each.refused;
    std::vector<std::pair<std::string, double>> segments;
    std::vector<std::string> counts;
    for (const auto& [name, count] :
         {std::pair("accepted", each.accepted), {"refused", each.refused}, {"unknown", unknown}}) {
        segments.emplace_back(name, shareOf(real(count), most));
        if (count > 0)
            counts.push_back(withThousands(count) + " " + name);
    }
    return tagWith("div.ranked", {{"title", each.sampleRequest + "\nLocation: " + each.sampleLocation}},
                   tag("code", each.destination) + bar(segments)
                       + tag("span.number", joined(counts, ", ") + (each.guessed ? " (guessed)" : "")));
}

} // namespace

Markup table(const std::vector<std::string>& headings, const Markup& rows)
{
    Markup head;
    for (const std::string& heading : headings)
        head += heading.starts_with('>') ? tag("th.number", heading.substr(1)) : tag("th", heading);
    return tag("div.panel.rows", tag("table", tag("thead", tag("tr", head)) + tag("tbody", rows)));
}

Markup metricCards(const Summary& summary)
{
    const auto& latency = summary.latencyMs;
    const auto& measured = summary.measurements;
    const auto& memory = summary.memory;
    const WriteCounts& writes = summary.writes;
    int64_t errors = 0;
    int64_t unanswered = 0;
    for (const auto& [status, count] : summary.statuses)
        errors += status >= "500" ? count : 0;
    for (const auto& [failure, count] : summary.failures)
        unanswered += count;
    const bool ran = summary.elapsedSeconds > 0;
    return tag(
        "div.cards",
        card("Requests", withThousands(summary.requests), "in " + counted(summary.iterations, "iteration"))
            + card("Throughput",
                   ran ? withThousands(std::llround(real(summary.requests) / summary.elapsedSeconds)) + "/s" : "",
                   summary.load ? "from " + counted(summary.load->concurrency, "virtual user")
                                : "over " + fixed(summary.elapsedSeconds, 1) + " s")
            + card("Latency p99", latency ? millisecondsText(latency->p99) : "",
                   latency ? "p50 " + millisecondsText(latency->p50) + ", max " + millisecondsText(latency->max) : "")
            + card("Coverage", summary.coverage ? fixed(summary.coverage->percent(), 1) + "%" : "",
                   summary.coverage && !summary.load ? counted(summary.corpusSize, "input") + " kept" : "")
            + card("Server errors", withThousands(errors), withThousands(unanswered) + " with no whole response")
            + card("Refused writes", writes.accepted + writes.refused > 0 ? withThousands(writes.refused) : "",
                   withThousands(writes.accepted) + " accepted, " + withThousands(writes.unknown) + " unknown"
                       + (writes.guessed ? ", partly guessed" : ""))
            + card("Retained heap", memory ? bytesText(real(memory->lastRetainedBytes)) : "",
                   memory ? bytesText(real(memory->firstRetainedBytes)) + " at first" : "")
            + card("Measured in the JVM", measured ? withThousands(measured->received) : "",
                   measured ? withThousands(measured->missed) + " missed" : ""));
}

Markup coveragePanel(const Summary& summary)
{
    if (!summary.coverage)
        return {};
    const CoverageSummary& coverage = *summary.coverage;
    const int64_t gained = coverage.covered - coverage.atStart;
    return tag("figure.panel.coverage",
               tag("figcaption",
                   tag("b", "Coverage")
                       + tag("span.muted",
                             withThousands(coverage.covered) + " of " + counted(coverage.total, "instruction") + " in "
                                 + elided(joined(coverage.includes, ", "), 200))
                       + tag("span.legend",
                             legendItem("unknown", withThousands(coverage.atStart) + " by start-up")
                                 + legendItem("series0", withThousands(gained) + " by the campaign")))
                   + bar({{"unknown", shareOf(real(coverage.atStart), real(coverage.total))},
                          {"series0", shareOf(real(gained), real(coverage.total))}}));
}

Markup timelineCharts(const Summary& summary)
{
    using Value = std::optional<double>;
    const bool minutes = summary.elapsedSeconds > 300;
    std::vector<double> times;
    for (const TimelinePoint& point : summary.timeline)
        times.push_back(point.seconds / (minutes ? 60 : 1));
    const auto series = [&](const char* name, const std::function<Value(const TimelinePoint&)>& valueOf) {
        LineChart::Series values{name};
        std::ranges::transform(summary.timeline, std::back_inserter(values.values), valueOf);
        return values;
    };
    const auto gauge = [&](std::optional<int64_t> TimelinePoint::*member, double unit) {
        return series(
            "", [=](const auto& at) { return at.*member && unit > 0 ? Value(real(*(at.*member)) / unit) : Value(); });
    };
    const auto percentile = [&](const char* name, double Percentiles::*member) {
        return series(name, [=](const auto& at) { return at.latencyMs ? Value(*at.latencyMs.*member) : Value(); });
    };
    const auto redirects = [&](const char* name, int64_t RedirectCounts::*member) {
        return series(name, [=](const auto& at) { return real(at.redirectsSoFar.*member); });
    };
    const auto chart = [&](const char* title, const char* unit, std::vector<LineChart::Series> lines,
                           bool log = false) {
        return chartFigure({title, unit, minutes ? "min" : "s", times, std::move(lines), log});
    };
    Markup charts = chart("Coverage", "% of instructions",
                          {gauge(&TimelinePoint::covered, summary.coverage ? real(summary.coverage->total) / 100 : 0)})
        + chart("Throughput", "requests a second", {series("", &TimelinePoint::requestsPerSecond)})
        + chart("Latency", "ms",
                {percentile("p50", &Percentiles::p50), percentile("p90", &Percentiles::p90),
                 percentile("p99", &Percentiles::p99)},
                true)
        + chart("Threads", "alive", {gauge(&TimelinePoint::threads, 1)});
    const auto percent = [&](std::optional<double> TimelinePoint::*member) {
        return series("", [=](const auto& at) { return at.*member ? Value(100 * *(at.*member)) : Value(); });
    };
    if (summary.mode == CampaignMode::Load)
        charts += chart("CPU", "% of the JVM's cores", {percent(&TimelinePoint::cpuShare)})
            + chart("Collection pauses", "% of the time", {percent(&TimelinePoint::pausedShare)})
            + chart("Heap in use", "MB", {gauge(&TimelinePoint::usedHeapBytes, 1 << 20)})
            + chart("Pools", "requests",
                    {series("holding", &TimelinePoint::poolUsers), series("waiting", &TimelinePoint::poolWaiters)});
    else
        charts += chart("Retained heap", "MB", {gauge(&TimelinePoint::retainedBytes, 1 << 20)});
    if (summary.redirects > 0)
        charts +=
            tag("div.verdicts",
                chart("Redirects", "so far",
                      {redirects("accepted", &RedirectCounts::accepted), redirects("refused", &RedirectCounts::refused),
                       redirects("unknown", &RedirectCounts::unknown)}));
    return tag("div.charts", charts);
}

Markup operationsOf(const RouteSummary& route)
{
    Markup lines;
    for (const Operation& operation : route.operations)
        lines += tag("div", tag("code", briefSql(operation.text)) + tag("small.muted", figuresText(operation)));
    return lines.empty() ? lines : tag("details", tag("summary.muted", "Statements and calls") + lines);
}

Markup routeTable(const Summary& summary)
{
    const auto p99 = [](const RouteSummary& route) {
        return route.latencyMs ? std::optional(route.latencyMs->p99) : std::nullopt;
    };
    std::vector<RouteSummary> routes = summary.routes;
    std::ranges::stable_sort(routes, std::greater(), p99);
    std::vector<std::string> headings{"Route", ">Requests", ">p50", ">p99", ">Slowest"};
    PerMetric<double> most{};
    const auto columns = metricColumns(routes);
    for (const size_t i : columns) {
        headings.push_back(">" + std::string(metricTable.at(i).peakTitle));
        for (const RouteSummary& route : routes)
            most.at(i) = std::max(most.at(i), route.peakOf(i).value_or(0));
    }
    Markup rows;
    for (const RouteSummary& route : routes) {
        const auto time = [&](double Percentiles::*member) {
            return route.latencyMs ? tag("td.number", millisecondsText(*route.latencyMs.*member))
                                   : tag("td.number.absent", notMeasured);
        };
        Markup peaks;
        for (const size_t i : columns)
            peaks += costCell(route.peakOf(i), most.at(i), metricTable.at(i).unit);
        rows += tag("tr",
                    tag("td", tag("code", route.route) + tag("small.muted", outcomesOf(route)) + operationsOf(route))
                        + tag("td.number", withThousands(route.requests)) + time(&Percentiles::p50)
                        + costCell(p99(route), p99(routes.front()).value_or(0), Unit::Milliseconds)
                        + time(&Percentiles::max) + peaks);
    }
    return table(headings, rows);
}

Markup destinationPanels(const Summary& summary)
{
    int64_t most = 0;
    for (const RouteSummary& route : summary.routes) {
        for (const DestinationSummary& each : route.destinations)
            most = std::max(most, each.redirects);
    }
    std::vector<RouteSummary> routes = summary.routes;
    std::ranges::stable_sort(routes, std::greater(), [](const RouteSummary& route) {
        return std::pair(route.writes ? route.writes->refused : -1, route.redirects);
    });
    Markup groups;
    for (const RouteSummary& route : routes) {
        Markup rows;
        for (const DestinationSummary& each : route.destinations)
            rows += each.redirects > 0 ? destinationRow(each, real(most)) : Markup();
        groups += rows.empty() ? rows : tag("div.group", tag("h3", tag("code", route.route)) + rows);
    }
    if (groups.empty())
        return {};
    return tag("div.panel",
               tag("p.caption",
                   tag("span.muted", "Where each route's redirects went. Those of reads count as unknown.")
                       + tag("span.legend",
                             legendItem("accepted", "accepted") + legendItem("refused", "refused")
                                 + legendItem("unknown", "unknown")))
                   + groups);
}

} // namespace basquin
