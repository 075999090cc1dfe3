#include "grammar/Renderer.h"
#include "report/Reports.h"
#include "report/Wording.h"

namespace basquin {
namespace {

// An apostrophe stops a formula. It also goes wherever a spreadsheet with another separator would start a cell.
std::string cell(const std::string& text)
{
    std::string quoted = "\"";
    bool atStart = true;
    for (const char c : readable(text)) {
        if (atStart && contains("=+-@", {&c, 1}))
            quoted += '\'';
        quoted.append(c == '"' ? 2 : 1, c);
        atStart = c == ';' || c == '\t' || c == '\n' || (atStart && (c == ' ' || c == '"'));
    }
    return quoted + "\"";
}

std::string number(std::optional<double> value)
{
    return value ? upToDecimals(*value, 6) : "";
}

} // namespace

std::string csvReport(const std::vector<Finding>& findings)
{
    constexpr size_t maxCellBytes = 30'000; // a spreadsheet's cell holds 32,767 characters
    const std::vector<std::string> units{"", "ms", "bytes", "count", "share"};
    std::string text =
        "id,kind,route,line,failsRun,known,count,worst,budget,unit,proof,summary,message,frame,requests,fault,"
        "cause,malformedOnly,gravity,state,note\r\n";
    std::vector<const Finding*> byFault;
    for (const Fault& fault : faultsOf(findings))
        byFault.insert(byFault.end(), fault.findings.begin(), fault.findings.end());
    for (const Finding* each : byFault) {
        const Finding& finding = *each;
        const auto fact = [&](const char* label) { return finding.fact(label) ? cell(*finding.fact(label)) : ""; };
        const std::string requests = joined(describeWithHeaders(briefRecipeOf(finding)), "\n");
        text += joined({cell(finding.id),
                        cell(std::string(nameOf(finding.kind))),
                        cell(finding.route),
                        finding.line > 0 ? std::to_string(finding.line) : "",
                        finding.failsRun() ? "true" : "false",
                        finding.known ? "true" : "false",
                        std::to_string(finding.count),
                        number(finding.worst),
                        number(finding.budget),
                        units.at(static_cast<size_t>(finding.unit)),
                        cell(proofText(finding)),
                        cell(finding.summary),
                        cell(briefMessageOf(finding)),
                        cell(culpritFrame(finding.stack)),
                        cell(elided(requests, maxCellBytes)),
                        cell(faultIdOf(finding)),
                        cell(causeText(finding)),
                        finding.malformedOnly ? "true" : "false",
                        std::string(nameOf(gravityOf(finding.kind))),
                        fact(stateFact),
                        fact(noteFact)},
                       ",")
            + "\r\n";
    }
    return text;
}

} // namespace basquin
