#include "grammar/Renderer.h"
#include "report/HtmlSections.h"
#include "report/SvgCharts.h"
#include "report/Wording.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr size_t maxRequestBytes = 4000;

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
    std::vector<std::string> lines = describeWithHeaders(recipe);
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
    Markup rows;
    for (const ProfileSite& site : topSitesOf(finding))
        rows += tag("div.ranked.profile",
                    tag("code", siteText(site)) + bar({{"series0", site.share}})
                        + tag("span.number", amountText(site.share, Unit::Share)));
    return rows;
}

Markup growthOf(const Finding& finding)
{
    if (finding.growth.empty())
        return {};
    const bool heap = finding.unit == Unit::Bytes;
    LineChart chart{"Rise while it was replayed", heap ? "MB" : "count", "firings", {}, {{}}};
    if (finding.growthAxes) {
        const auto& [size, cost] = *finding.growthAxes;
        chart = {"Its " + cost + ", by the " + size, heap ? "MB" : cost, size, {}, {{}}};
    }
    for (const auto& [firings, rise] : finding.growth) {
        chart.xs.push_back(static_cast<double>(firings));
        chart.series.front().values.emplace_back(static_cast<double>(rise) / (heap ? 1 << 20 : 1));
    }
    return chartFigure(chart);
}

Markup timelineOf(const Finding& finding)
{
    Markup rows;
    for (const TimelineLine& line : finding.timeline ? linesOf(*finding.timeline) : std::vector<TimelineLine>())
        rows += tag("tr",
                    tag("td.number.muted", line.start) + tag("td.whole", line.what)
                        + tag("td", tag("code", line.text) + tag("small.muted", line.frame))
                        + tag("td", spansBar(line.spans)) + tag("td.number", line.figures));
    return rows.empty() ? rows : table({">At", "What", "", "When", ">Cost"}, rows);
}

Markup faultRows(const std::vector<Fault>& faults)
{
    Markup rows;
    for (const Fault& fault : faults) {
        const Finding& lead = fault.lead();
        const std::string cause = causeText(lead);
        rows += tag(
            "tr",
            tag("td.whole", nameOf(gravityOf(lead.kind))) + tag("td", kindBadge(lead))
                + tag("td",
                      tagWith("a", {{"href", "#fault-" + fault.id}}, tag("code", cause.empty() ? lead.route : cause))
                          + (cause.empty() ? Markup() : tag("small.muted", routesText(fault))))
                + tag("td.number", amountText(lead.worst, lead.unit))
                + tag("td.number.muted", amountText(lead.budget, lead.unit))
                + tag("td.number", withThousands(fault.hits()))
                + tag("td.whole",
                      proofText(lead)
                          + (lead.fact(stateFact)  ? ", " + *lead.fact(stateFact)
                                 : fault.isKnown() ? ", known"
                                                   : "")));
    }
    return faults.empty() ? rows : table({"Gravity", "Kind", "Cause", ">Worst", ">Budget", ">Hits", "Standing"}, rows);
}

Markup routesOfFault(const Fault& fault)
{
    Markup routes;
    for (const Finding* finding : fault.findings)
        routes +=
            tagWith("div", {{"id", "finding-" + finding->id}},
                    tag("code", finding->route)
                        + tag("span.muted",
                              " · " + finding->id + " · "
                                  + (finding->worst ? amountText(finding->worst, finding->unit) + ", " : "")
                                  + standingText(*finding)
                                  + (finding->line > 0 ? " · grammar line " + std::to_string(finding->line) : "")));
    return routes;
}

} // namespace

Markup faultsTable(const std::vector<Fault>& faults)
{
    const auto malformed = std::ranges::find_if(faults, &Fault::isMalformedOnly);
    const std::string title = counted(faults.end() - malformed, "error") + " " + malformedLabel;
    return faultRows({faults.begin(), malformed})
        + (malformed == faults.end()
               ? Markup()
               : tag("details.folded", tag("summary", title) + faultRows({malformed, faults.end()})));
}

Markup faultArticle(const Fault& fault)
{
    const Finding& finding = fault.lead();
    Markup evidence = row("Requests", requestsOf(finding.recipe));
    if (finding.minimised && describeWithHeaders(*finding.minimised) != describeWithHeaders(finding.recipe))
        evidence += row("Minimised", requestsOf(*finding.minimised));
    for (const auto& [label, fact] : finding.facts)
        evidence += row(label, contains(fact, "\n") ? block(fact) : Markup(fact));
    evidence += row("Stack", stackOf(finding.stack)) + row("Profile", profileOf(finding))
        + row("Growth", growthOf(finding)) + row("Timeline", timelineOf(finding));
    if (!finding.response.empty())
        evidence +=
            row("Response",
                tag("details",
                    tag("summary", elided(splitOnce(finding.response, '\n').first, 100)) + block(finding.response)));
    evidence += row(fault.findings.size() == 1 ? "Route" : "Routes", routesOfFault(fault));
    const std::string advice = adviceOf(finding);
    return tagWith("article.panel", {{"id", "fault-" + fault.id}},
                   tag("h3", kindBadge(finding) + tag("code", faultTitle(fault))) + tag("p.lead", finding.summary)
                       + (advice.empty() ? Markup() : tag("p", advice)) + tag("dl", evidence));
}

} // namespace basquin
