#include "grammar/Renderer.h"
#include "report/HtmlSections.h"
#include "report/SvgCharts.h"
#include "report/Wording.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr size_t maxRequestBytes = 4000;
constexpr size_t maxProfileLines = 5;

Markup kindBadge(const Finding& finding)
{
    return tag(finding.failsRun() ? "span.badge.bad" : "span.badge", nameOf(finding.kind));
}

Markup row(const std::string& label, const Markup& content)
{
    return content.empty() ? content : tag("dt", label) + tag("dd", content);
}

// A browser drops a line end that comes first in <pre>, but not in <code>.
Markup block(const Markup& content)
{
    return content.empty() ? content : tag("pre", tag("code", content));
}

Markup requestsOf(const Recipe& recipe)
{
    std::vector<std::string> lines = describe(recipe);
    for (std::string& line : lines)
        line = elided(line, maxRequestBytes);
    return block(joined(lines, "\n"));
}

Markup stackOf(const Stack& stack)
{
    Markup frames;
    for (const std::string& frame : shortStack(stack))
        frames += (frame.starts_with(ownFrameMark) ? tag("mark", frame.substr(ownFrameMark.size()))
                                                   : tag("span.muted", frame))
            + "\n";
    return block(frames);
}

Markup profileOf(const Finding& finding)
{
    std::map<std::string, int64_t> byLine;
    int64_t total = 0;
    for (const auto& [weight, stack] : finding.profile) {
        byLine[culpritFrame(stack)] += weight;
        total += weight;
    }
    const auto ranked = largestFirst(byLine);
    Markup rows;
    for (size_t i = 0; total > 0 && i < std::min(ranked.size(), maxProfileLines); ++i) {
        const double share = static_cast<double>(ranked[i].second) / static_cast<double>(total);
        rows += tag("div.ranked.profile",
                    tag("code", ranked[i].first) + bar({{"series0", share}})
                        + tag("span.number", amountText(share, Unit::Share)));
    }
    return rows;
}

Markup growthOf(const Finding& finding)
{
    if (finding.growth.empty())
        return {};
    const bool heap = finding.unit == Unit::Bytes;
    LineChart chart{"Rise while it was replayed", heap ? "MB" : "count", "firings", {}, {{}}};
    for (const auto& [firings, rise] : finding.growth) {
        chart.xs.push_back(static_cast<double>(firings));
        chart.series.front().values.emplace_back(static_cast<double>(rise) / (heap ? 1 << 20 : 1));
    }
    return chartFigure(chart);
}

} // namespace

Markup findingsTable(const std::vector<Finding>& findings)
{
    Markup rows;
    for (const Finding& finding : findings) {
        rows += tag("tr",
                    tag("td", kindBadge(finding))
                        + tag("td", tagWith("a", {{"href", "#finding-" + finding.id}}, tag("code", finding.route)))
                        + tag("td.number", amountText(finding.worst, finding.unit))
                        + tag("td.number.muted", amountText(finding.budget, finding.unit))
                        + tag("td.number", withThousands(finding.count))
                        + tag("td.whole", proofText(finding) + (finding.known ? ", known" : "")));
    }
    return table({"Kind", "Route", ">Worst", ">Budget", ">Hits", "Standing"}, rows);
}

Markup findingArticle(const Finding& finding)
{
    Markup evidence = row("Requests", requestsOf(finding.recipe));
    if (finding.minimised && describe(*finding.minimised) != describe(finding.recipe))
        evidence += row("Minimised", requestsOf(*finding.minimised));
    for (const auto& [label, fact] : finding.facts)
        evidence += row(label, contains(fact, "\n") ? block(fact) : Markup(fact));
    evidence +=
        row("Stack", stackOf(finding.stack)) + row("Profile", profileOf(finding)) + row("Growth", growthOf(finding));
    if (!finding.response.empty())
        evidence +=
            row("Response",
                tag("details",
                    tag("summary", elided(splitOnce(finding.response, '\n').first, 100)) + block(finding.response)));
    return tagWith("article.panel", {{"id", "finding-" + finding.id}},
                   tag("h3", kindBadge(finding) + tag("code", finding.route)) + tag("p.lead", finding.summary)
                       + tag("p", infoOf(finding.kind).advice)
                       + tag("p.muted",
                             tag("code", finding.id) + " · " + standingText(finding)
                                 + (finding.line > 0 ? " · grammar line " + std::to_string(finding.line) : ""))
                       + (evidence.empty() ? evidence : tag("dl", evidence)));
}

} // namespace basquin
