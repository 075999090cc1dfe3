#include "grammar/Encoding.h"
#include "report/Reports.h"
#include "report/Wording.h"
#include "store/RecordJson.h"

#include <QRegularExpression>

namespace basquin {
namespace {

// Brackets would make a link, and braces a placeholder.
Json message(const std::string& given)
{
    std::string text = readable(given);
    for (const auto& [from, to] : Pairs{{"\\", "\\\\"}, {"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}})
        replaceAll(text, from, to);
    return {{"text", text}};
}

// A frame names its file below a source root, as "shop/Cart.java". Null for one that has no line.
Json sourceOfFrame(const std::string& frame)
{
    static const QRegularExpression pattern(R"(([^\s/(]+\.)?[^.\s/(]+\.[^.(]+\(([^:()]+):([1-9]\d{0,8})\)$)");
    const auto match = pattern.match(QString::fromStdString(frame));
    if (!match.hasMatch())
        return {};
    std::string uri = percentEncoded(match.captured(1).toStdString());
    replaceAll(uri, ".", "/");
    return {{"artifactLocation",
             {{"uri", uri + percentEncoded(match.captured(2).toStdString())}, {"uriBaseId", "JAVASRC"}}},
            {"region", {{"startLine", match.captured(3).toInt()}}}};
}

Json sarifFramesOf(const Stack& stack)
{
    Json frames = Json::array();
    for (const std::string& marked : stack) {
        const bool own = marked.starts_with(ownFrameMark);
        const std::string frame = marked.substr(own ? ownFrameMark.size() : 0);
        Json location{{"message", message(frame)}};
        if (const Json source = own ? sourceOfFrame(frame) : Json(); !source.is_null())
            location["physicalLocation"] = source;
        frames.push_back({{"location", location}});
    }
    return frames;
}

Json resultOf(const Finding& finding)
{
    const Json frames = sarifFramesOf(finding.stack);
    // Viewers insist on a file, so a finding with none of the application's lines points at the campaign's summary.
    Json source{{"artifactLocation", {{"uri", "summary.json"}, {"uriBaseId", "CAMPAIGN"}}},
                {"region", {{"startLine", 1}}}};
    for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame)
        source = frame->at("location").value("physicalLocation", source);
    Json properties = toSummaryJson(finding);
    for (const char* elsewhere : {"id", "kind", "summary", "stack", "ownFrames"})
        properties.erase(elsewhere);
    const Json route{{"name", finding.route}, {"kind", "resource"}};
    Json result{
        {"ruleId", nameOf(finding.kind)},
        {"ruleIndex", static_cast<int>(finding.kind)},
        {"level", finding.failsRun() || finding.known ? "error" : "note"},
        {"message", message(finding.route + ": " + finding.summary + " (" + standingText(finding) + ")")},
        {"locations", Json::array({{{"physicalLocation", source}, {"logicalLocations", Json::array({route})}}})},
        {"fingerprints", {{"basquinFindingId/v1", finding.id}}},
        {"partialFingerprints", {{"primaryLocationLineHash", finding.id}}},
        {"occurrenceCount", std::max<int64_t>(finding.count, 1)},
        {"suppressions", Json::array()},
        {"properties", properties}};
    if (!frames.empty())
        result["stacks"].push_back({{"frames", frames}});
    if (finding.known)
        result["suppressions"].push_back(
            {{"kind", "external"}, {"status", "accepted"}, {"justification", "It is in the baseline."}});
    return result;
}

Json invocationOf(const Summary& summary)
{
    Json notes = Json::array();
    const auto add = [&notes](const char* level, const std::string& text) {
        notes.push_back({{"level", level}, {"message", message(text)}});
    };
    const auto untrusted = untrustedBecause(summary);
    if (untrusted)
        add("error", "There is no trustworthy result: " + *untrusted + ".");
    for (const std::string& warning : summary.warnings)
        add("warning", warning);
    for (const auto& [check, names] : uncheckedIn(summary)) {
        for (const std::string& name : names)
            add(check.state == Check::State::Off ? "note" : "warning",
                name + " was not checked: " + check.reason + ".");
    }
    for (const auto& [label, routes] : unreachedRoutes(summary))
        add("warning", label + ": " + joined(routes, ", ") + ".");
    Json invocation{{"executionSuccessful", !untrusted}, {"toolExecutionNotifications", notes}};
    if (!summary.startedAt.empty())
        invocation["startTimeUtc"] = summary.startedAt;
    if (summary.exitCode)
        invocation["exitCode"] = *summary.exitCode;
    return invocation;
}

} // namespace

std::string sarifReport(const StoredCampaign& campaign)
{
    Json rules = Json::array();
    for (const Kind kind : allKinds()) {
        const Json advice = message(std::string(infoOf(kind).advice));
        rules.push_back({{"id", nameOf(kind)},
                         {"shortDescription", message("Availability fault: " + std::string(nameOf(kind)))},
                         {"fullDescription", advice},
                         {"help", advice}});
    }
    Json run;
    run["tool"]["driver"] = {{"name", "Basquin Workbench"}, {"version", BASQUIN_VERSION}, {"rules", rules}};
    run["automationDetails"]["id"] = "basquin/" + nameOf(campaign.summary.mode) + "/";
    run["originalUriBaseIds"]["JAVASRC"]["description"] = message("The root of the application's Java sources.");
    run["originalUriBaseIds"]["CAMPAIGN"]["description"] = message("The campaign's folder.");
    run["invocations"].push_back(invocationOf(campaign.summary));
    run["results"] = Json::array();
    for (const Finding& finding : campaign.findings)
        run["results"].push_back(resultOf(finding));
    return jsonText({{"$schema",
                      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
                     {"version", "2.1.0"},
                     {"runs", Json::array({run})}},
                    2)
        + "\n";
}

} // namespace basquin
