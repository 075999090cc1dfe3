#include "report/HtmlSections.h"
#include "report/SvgCharts.h"
#include "report/Wording.h"

#include <cmath>

namespace basquin {
namespace {

constexpr int flameRowHeight = 18;
// Of the whole width, for one letter of a label.
constexpr double flameLetterShare = 0.0068;

Markup flameOf(const SampledCall& call, double start, int64_t allMs)
{
    const bool isOwn = call.method.starts_with(ownFrameMark);
    const std::string method = call.method.substr(isOwn ? ownFrameMark.size() : 0);
    const double share = shareOf(call.ms, allMs);
    const auto letters = static_cast<size_t>(share / flameLetterShare);
    return tagWith("svg",
                   {{"x", fixed(100 * start, 3) + "%"},
                    {"y", std::to_string(call.depth * flameRowHeight)},
                    {"width", fixed(100 * share, 3) + "%"},
                    {"height", std::to_string(flameRowHeight - 1)}},
                   tag("title", method + ", " + amountText(share, Unit::Share))
                       + tagWith(isOwn ? "rect.own" : "rect", {{"width", "100%"}, {"height", "100%"}})
                       + (letters < 4 ? Markup() : tagWith("text", {{"x", "3"}, {"y", "13"}}, lastParts(method, 2))));
}

} // namespace

Markup limitFigures(const Summary& summary)
{
    if (!summary.load || !summary.load->limit)
        return {};
    const LimitSummary& limit = *summary.load->limit;
    LineChart throughput{"Throughput", "requests a second", "users", {}, {{}}};
    LineChart latency{"Latency", "ms", "users", {}, {{"p50"}, {"p99"}}, true};
    Markup rows;
    for (const LimitStep& step : limit.steps) {
        throughput.xs.push_back(step.users);
        throughput.series.front().values.emplace_back(step.requestsPerSecond);
        Markup times;
        for (const auto& [line, member] : {std::pair(0U, &Percentiles::p50), std::pair(1U, &Percentiles::p99)}) {
            const auto ms = step.latencyMs ? std::optional(*step.latencyMs.*member) : std::nullopt;
            latency.series[line].values.push_back(ms);
            times += ms ? tag("td.number", millisecondsText(*ms)) : tag("td.number.absent", notMeasured);
        }
        rows += tag("tr",
                    tag("td.number", std::to_string(step.users))
                        + tag("td.number", withThousands(std::llround(step.requestsPerSecond))) + times
                        + tag("td", step.broke.empty() ? "held" : "over: " + step.broke));
    }
    latency.xs = throughput.xs;
    const std::string cause = saturatedText(limit);
    return tag("p", tag("b", "The highest rate within the budgets: ") + limitText(limit) + ".")
        + tag("p", (cause.empty() ? Markup() : tag("b", cause + " ran out first. ")) + limit.explanation)
        + tag("div.charts", chartFigure(throughput) + chartFigure(latency))
        + table({">Users", ">Requests a second", ">p50", ">p99", "Budgets"}, rows);
}

Markup flameGraph(const Summary& summary)
{
    if (!summary.load || summary.load->calls.empty())
        return {};
    const auto& calls = summary.load->calls;
    Markup flames;
    std::map<int, double> nextStart; // by depth
    for (const SampledCall& call : calls) {
        const double start = nextStart[call.depth + 1] = nextStart[call.depth];
        nextStart[call.depth] += shareOf(call.ms, calls.front().ms);
        flames += flameOf(call, start, calls.front().ms);
    }
    return tag(
        "figure.panel",
        tag("figcaption",
            tag("span.muted", "Requests' threads, running or waiting. The application's own methods are coloured."))
            + tagWith("svg.flames",
                      {{"height", std::to_string(nextStart.rbegin()->first * flameRowHeight)},
                       {"role", "img"},
                       {"aria-label", "Flame graph of the load"}},
                      flames));
}

} // namespace basquin
