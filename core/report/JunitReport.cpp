#include "report/Reports.h"
#include "report/TextReport.h"
#include "report/Wording.h"

#include <QXmlStreamWriter>

#include <algorithm>

namespace basquin {
namespace {

struct Case {
    std::string group;
    std::string name;
    std::string outcome; // "failure", "error", "skipped", or nothing for a pass
    std::string message;
    std::string detail;
};

std::vector<Case> casesOf(const StoredCampaign& campaign)
{
    const Summary& summary = campaign.summary;
    const auto untrusted = untrustedBecause(summary);
    std::vector<Case> cases{{"campaign", "has a trustworthy result", untrusted ? "error" : "", untrusted.value_or("")}};
    std::set<Kind> found;
    for (const Fault& fault : faultsOf(campaign.findings)) {
        const Finding& lead = fault.lead();
        found.insert(lead.kind);
        // A name that stays the same while the fault shows on more or fewer routes.
        cases.push_back({std::string(nameOf(lead.kind)),
                         (canSpanRoutes(lead) ? causeText(lead) : lead.route) + " [" + fault.id + "]",
                         fault.failsRun() ? "failure" : "skipped", lead.summary + " (" + standingText(lead) + ")",
                         faultText(fault, true)});
    }
    for (const auto& [check, names] : uncheckedIn(summary)) {
        for (const std::string& name : names) {
            // A kind that was found needs no word on how well it was looked for.
            const auto kind = kindNamed(name);
            if (check.state == Check::State::Off || !kind || !found.contains(*kind))
                cases.push_back({name, "is checked",
                                 check.state == Check::State::Incomplete && untrusted ? "error" : "skipped",
                                 "not checked: " + check.reason});
        }
    }
    for (const auto& [kind, check] : summary.checks) {
        if (check.state == Check::State::Checked && !found.contains(kind))
            cases.push_back({std::string(nameOf(kind)), "is not found"});
    }
    return cases;
}

} // namespace

std::string junitReport(const StoredCampaign& campaign)
{
    const Summary& summary = campaign.summary;
    const std::vector<Case> cases = casesOf(campaign);
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    const auto safe = [](const std::string& text) { return QString::fromStdString(readable(text)); };
    const auto start = [&](const std::string& element, const Pairs& attributes) {
        xml.writeStartElement(safe(element));
        for (const auto& [name, value] : attributes)
            xml.writeAttribute(safe(name), safe(value));
    };
    const auto count = [&](const char* outcome) {
        return std::to_string(std::ranges::count(cases, outcome, &Case::outcome));
    };
    Pairs totals{{"name", "basquin " + nameOf(summary.mode)},
                 {"tests", std::to_string(cases.size())},
                 {"failures", count("failure")},
                 {"errors", count("error")},
                 {"time", fixed(summary.elapsedSeconds, 3)}};

    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    start("testsuites", totals);
    totals.insert(totals.end(), {{"skipped", count("skipped")}, {"timestamp", summary.startedAt.substr(0, 19)}});
    start("testsuite", totals);
    for (const Case& each : cases) {
        start("testcase", {{"classname", "basquin." + each.group}, {"name", each.name}});
        if (!each.outcome.empty()) {
            start(each.outcome, {{"message", each.message}});
            xml.writeCharacters(safe(each.detail));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeTextElement("system-out", safe(textReport(summary, {})));
    xml.writeEndDocument();
    return bytes.toStdString();
}

} // namespace basquin
