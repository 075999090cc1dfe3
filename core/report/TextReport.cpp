#include "report/TextReport.h"

#include "report/Wording.h"

#include "grammar/Renderer.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace basquin {
namespace {

constexpr size_t labelWidth = 16;
constexpr size_t maxFrames = 16;
constexpr size_t maxRoutesListed = 12;

std::string row(std::string label, std::string text)
{
    label.resize(std::max(labelWidth, label.size() + 2), ' ');
    replaceAll(text, "\n", "\n" + std::string(labelWidth, ' '));
    return label + text + "\n";
}

std::string figures(const Summary& summary)
{
    const double rate = summary.elapsedSeconds > 0 ? static_cast<double>(summary.requests) / summary.elapsedSeconds : 0;
    const TargetSummary& target = summary.target;
    std::string text =
        row("Target",
            targetText(summary) + (target.server.empty() ? "" : " (" + target.server + ", Java " + target.java + ")"));
    if (!target.replicas.empty())
        text += row("Replicas", replicasText(target));
    text += row("Campaign",
                nameOf(summary.mode) + ", seed " + std::to_string(summary.seed) + ", " + nameOf(summary.state)
                    + " after " + fixed(summary.elapsedSeconds, 1) + " s"
                    + (summary.load && summary.load->warmUpSeconds > 0
                           ? " and " + fixed(summary.load->warmUpSeconds, 1) + " s of warm-up"
                           : ""));
    text += row("Requests",
                withThousands(summary.requests) + " in " + counted(summary.iterations, "iteration") + ", "
                    + withThousands(std::llround(rate)) + " a second");
    if (!summary.statuses.empty() && summary.mode != CampaignMode::InProcess)
        text += row("Statuses", countsText(summary.statuses, ", "));
    if (!summary.failures.empty())
        text += row("Failed", countsText(summary.failures, ", "));
    if (const auto& measured = summary.measurements)
        text += row("Measured",
                    withThousands(measured->received) + ", with " + withThousands(measured->missed) + " missed"
                        + (measured->rejected > 0
                               ? "; Tomcat rejected " + withThousands(measured->rejected) + " as malformed"
                               : ""));
    if (const auto& coverage = summary.coverage)
        text += row("Coverage",
                    fixed(coverage->percent(), 1) + "%: " + withThousands(coverage->covered) + " of "
                        + counted(coverage->total, "instruction") + " in " + elided(joined(coverage->includes, " "), 60)
                        + ", " + withThousands(coverage->atStart) + " of them by start-up");
    if (const auto& latency = summary.latencyMs)
        text += row("Latency",
                    "p50 " + millisecondsText(latency->p50) + ", p90 " + millisecondsText(latency->p90) + ", p99 "
                        + millisecondsText(latency->p99) + ", p99.9 " + millisecondsText(latency->p999) + ", max "
                        + millisecondsText(latency->max));
    if (summary.redirects > 0)
        text += row("Redirects", countsText(summary.redirectTargets, "\n"));
    if (const auto& writes = summary.writes; writes.accepted + writes.refused > 0)
        text += row("Writes",
                    withThousands(writes.accepted) + " accepted, " + withThousands(writes.refused) + " refused, "
                        + withThousands(writes.unknown) + " unknown"
                        + (writes.guessed ? " (partly guessed; @accept would settle it)" : ""));
    if (const size_t routes = summary.learnedParameters.size(); routes > 0)
        text += row("Learned",
                    counted(static_cast<int64_t>(routes), "route")
                        + " read parameters that the grammar does not send; see summary.json and learned.grammar");
    if (summary.earlier)
        text += row("Earlier",
                    counted(summary.earlier->requests, "request") + " in " + fixed(summary.earlier->elapsedSeconds, 1)
                        + " s, before it was resumed");
    if (summary.captureMisses > 0)
        text += row("Skipped", counted(summary.captureMisses, "step") + ", because a capture had not bound");
    if (summary.login && summary.login->state == LoginProof::State::Proved) // else it is among the doubts
        text += row("Login", loginText(*summary.login));
    for (const auto& [key, title, unit, routes] : costliestRoutes(summary)) {
        std::vector<std::string> lines;
        for (const auto& [route, value] : routes) {
            const std::string amount = amountText(value, unit);
            lines.push_back(amount + std::string(std::max<size_t>(amount.size(), 8) + 2 - amount.size(), ' ')
                            + elided(route, 100));
        }
        text += row(title, joined(lines, "\n"));
    }
    return text;
}

std::string limitRows(const LimitSummary& limit)
{
    const auto column = [](const std::string& text) {
        return std::string(10 - std::min<size_t>(text.size(), 9), ' ') + text;
    };
    std::vector<std::string> lines{column("users") + column("a second") + column("p50") + column("p99")};
    for (const LimitStep& step : limit.steps) {
        const auto time = [&](double Percentiles::*which) {
            return column(step.latencyMs ? millisecondsText(*step.latencyMs.*which) : "-");
        };
        lines.push_back(column(std::to_string(step.users)) + column(withThousands(std::llround(step.requestsPerSecond)))
                        + time(&Percentiles::p50) + time(&Percentiles::p99)
                        + (step.broke.empty() ? "" : "  over: " + step.broke));
    }
    const std::string cause = saturatedText(limit);
    return row("Limit", limitText(limit))
        + (limit.explanation.empty() ? ""
                                     : row("Ran out first", (cause.empty() ? "" : cause + ". ") + limit.explanation))
        + row("Steps", joined(lines, "\n"));
}

std::string doubts(const Summary& summary)
{
    std::string text;
    for (auto [label, routes] : unreachedRoutes(summary)) {
        if (const size_t count = routes.size(); count > maxRoutesListed + 1) {
            routes.resize(maxRoutesListed);
            routes.push_back("and " + std::to_string(count - maxRoutesListed) + " more, which summary.json lists");
        }
        text += row(label, joined(routes, "\n"));
    }
    for (const Unchecked& unchecked : uncheckedIn(summary))
        text += row(uncheckedLabel(unchecked.check), uncheckedText(unchecked));
    for (const std::string& warning : summary.warnings)
        text += row("Warning", warning);
    return text + (summary.problem ? row("Problem", *summary.problem) : "");
}

std::string indented(std::string text)
{
    replaceAll(text, "\n", "\n      ");
    return "    " + text + "\n";
}

std::string requestLines(const Recipe& recipe, const std::string& prefix, size_t maxLineBytes)
{
    std::string text;
    for (const std::string& request : describeWithHeaders(recipe)) {
        std::vector<std::string> lines;
        for (const auto line : split(request, '\n'))
            lines.push_back(elided(line, maxLineBytes));
        text += indented(prefix + joined(lines, "\n"));
    }
    return text;
}

std::string siteLines(const Finding& finding, size_t count)
{
    std::string text;
    for (const ProfileSite& site : topSitesOf(finding) | std::views::take(count))
        text += indented(fixed(100 * site.share, 0) + "% at " + siteText(site));
    return text;
}

std::string briefEvidence(const Finding& finding)
{
    std::string text = requestLines(briefRecipeOf(finding), "> ", 140);
    if (const std::string message = briefMessageOf(finding); !message.empty())
        text += indented(elided(splitOnce(message, '\n').first, 140));
    if (const std::string* victims = finding.fact(victimsFact))
        text += indented("slows " + counted(std::ssize(split(*victims, '\n')), "route") + ", most of all "
                         + elided(splitOnce(*victims, '\n').first, 140));
    if (!finding.replicas.empty())
        text += indented("on " + elided(joined(finding.replicas, ", "), 140));
    const std::string sites = hasTrait(finding.kind, KindInfo::CostsResponses) ? "" : siteLines(finding, 3);
    text += !sites.empty() || finding.stack.empty() ? sites : indented("at " + culpritFrame(finding.stack));
    if (const std::string* other = finding.fact(otherStackFact))
        text += indented("the other thread at " + culpritFrame({std::string(splitOnce(*other, '\n').first)}));
    return text;
}

std::string fullEvidence(const Finding& finding)
{
    std::string text = requestLines(finding.recipe, "> ", 4000);
    if (finding.minimised && describeWithHeaders(*finding.minimised) != describeWithHeaders(finding.recipe))
        text += requestLines(*finding.minimised, "minimised > ", 4000);
    for (const auto& [label, fact] : finding.facts)
        text += indented(std::string(label).append(": ").append(fact));
    text += siteLines(finding, 5);
    for (size_t i = 0; i < finding.stack.size(); ++i) {
        if (const bool own = finding.stack[i].starts_with(ownFrameMark); own || i < maxFrames)
            text += indented((own ? "" : "  ") + finding.stack[i]);
    }
    if (finding.timeline)
        text += indented("Timeline:\n" + timelineText(*finding.timeline));
    const std::string advice = adviceOf(finding);
    return text + (advice.empty() ? "" : indented(advice));
}

std::string accountText(const Finding& finding, bool full)
{
    return indented(finding.summary + " (" + standingText(finding) + ")")
        + (full ? fullEvidence(finding) : briefEvidence(finding));
}

} // namespace

std::string findingText(const Finding& finding, bool full)
{
    return faultText({{}, {&finding}}, full);
}

std::string faultHeading(const Fault& fault)
{
    const Finding& lead = fault.lead();
    const bool alone = fault.findings.size() == 1;
    return (alone ? lead.id : fault.id) + "  " + std::string(nameOf(lead.kind)) + "  "
        + elided(alone ? lead.route : faultTitle(fault), 100);
}

std::string faultText(const Fault& fault, bool full)
{
    constexpr size_t routesInBrief = 5;
    std::string text = faultHeading(fault) + "\n" + accountText(fault.lead(), full);
    const size_t count = fault.findings.size();
    const size_t listed = count == 1 ? 0 : full || count <= routesInBrief + 1 ? count : routesInBrief;
    for (const Finding* finding : fault.findings | std::views::take(listed)) {
        const std::string amount = finding->worst ? amountText(finding->worst, finding->unit) + ", " : "";
        text += indented(finding->id + "  " + elided(finding->route, full ? 1000 : 120) + "  (" + amount
                         + (full ? standingText(*finding) : counted(finding->count, "hit")) + ")");
    }
    return text + (listed > 0 && listed < count ? indented("and " + std::to_string(count - listed) + " more") : "");
}

std::string textReport(const Summary& summary, const std::vector<Finding>& findings)
{
    const auto faults = faultsOf(findings);
    std::string text = figures(summary) + (summary.load && summary.load->limit ? limitRows(*summary.load->limit) : "")
        + doubts(summary);
    if (!faults.empty())
        text += row("Found", counted(std::ssize(faults), "fault") + ", in " + counted(std::ssize(findings), "finding"));
    std::string folded;
    for (const Fault& fault : faults) {
        if (!fault.isMalformedOnly())
            text += "\n" + faultText(fault, false);
        else
            folded += "  " + fault.id + "  " + elided(faultTitle(fault), 110) + (fault.isKnown() ? " (known)\n" : "\n");
    }
    if (!folded.empty())
        text += "\nErrors " + std::string(malformedLabel) + ", which 'basquin report' has in full:\n" + folded;
    return text + (summary.exitCode == 0 ? "\nNothing was found that fails the run.\n" : "");
}

} // namespace basquin
