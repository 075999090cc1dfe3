#include "grammar/Encoding.h"
#include "grammar/Renderer.h"
#include "report/CampaignCode.h"
#include "report/Reports.h"
#include "report/Wording.h"
#include "store/RecordJson.h"

#include <QDir>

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

std::string uriOf(const std::string& path)
{
    std::string uri = percentEncoded(path);
    replaceAll(uri, "%2F", "/");
    return uri;
}

// From the root of its Git checkout, or else from the working folder.
std::string pathInRepository(const std::string& path)
{
    const QString file = QString::fromStdString(path);
    QDir root = QFileInfo(file).dir();
    while (!root.exists(".git")) {
        if (!root.cdUp())
            return QDir::current().relativeFilePath(file).toStdString();
    }
    return root.relativeFilePath(file).toStdString();
}

// Null for a frame that has no line. A jar has no place in a repository.
Json sourceOfFrame(const std::string& frame, const Sources& sources)
{
    const auto place = placeOfFrame(frame);
    if (!place)
        return {};
    const SourceFile* file = sources.find(place->file);
    return {{"artifactLocation",
             file && file->entry.empty() ? Json{{"uri", uriOf(pathInRepository(file->path))}}
                                         : Json{{"uri", uriOf(place->file)}, {"uriBaseId", "JAVASRC"}}},
            {"region", {{"startLine", place->line}}}};
}

Json sarifFramesOf(const Stack& stack, const Sources& sources)
{
    Json frames = Json::array();
    for (const std::string& marked : stack) {
        const bool own = marked.starts_with(ownFrameMark);
        const std::string frame = marked.substr(own ? ownFrameMark.size() : 0);
        Json location{{"message", message(frame)}};
        if (const Json source = own ? sourceOfFrame(frame, sources) : Json(); !source.is_null())
            location["physicalLocation"] = source;
        frames.push_back({{"location", location}});
    }
    return frames;
}

std::string sarifTextOf(const Fault& fault)
{
    const Finding& lead = fault.lead();
    std::string text = faultTitle(fault) + ": " + lead.summary + " (" + standingText(lead) + ")";
    for (const std::string& request : describeWithHeaders(briefRecipeOf(lead)))
        text += "\n" + elided(request, 500);
    for (const std::string& more : {elided(briefMessageOf(lead), 500), adviceOf(lead)})
        text += more.empty() ? "" : "\n" + more;
    return text;
}

Json resultOf(const Fault& fault, const Sources& sources)
{
    const Finding& lead = fault.lead();
    const Json frames = sarifFramesOf(lead.stack, sources);
    Json flow = Json::array(); // GitHub shows this, and no stack
    std::copy_if(frames.rbegin(), frames.rend(), std::back_inserter(flow),
                 [](const Json& frame) { return frame.at("location").contains("physicalLocation"); });
    // Viewers insist on a file, so a fault with none of the application's lines points at the campaign's summary.
    const Json source = flow.empty() ? Json{{"artifactLocation", {{"uri", "summary.json"}, {"uriBaseId", "CAMPAIGN"}}},
                                            {"region", {{"startLine", 1}}}}
                                     : flow.back().at("location").at("physicalLocation");
    Json properties = toSummaryJson(lead);
    for (const char* elsewhere : {"id", "kind", "summary", "stack", "ownFrames"})
        properties.erase(elsewhere);
    Json routes = Json::array();
    for (const Finding* finding : fault.findings) {
        routes.push_back({{"name", finding->route}, {"kind", "resource"}});
        properties["findings"].push_back(finding->id);
    }
    Json result{{"ruleId", nameOf(lead.kind)},
                {"ruleIndex", static_cast<int>(lead.kind)},
                {"level",
                 !fault.failsRun()             ? "note"
                     : fault.isMalformedOnly() ? "warning"
                                               : "error"},
                {"message", message(sarifTextOf(fault))},
                {"locations", Json::array({{{"physicalLocation", source}, {"logicalLocations", routes}}})},
                {"fingerprints", {{"basquinFaultId/v1", fault.id}, {"basquinFindingId/v1", lead.id}}},
                {"partialFingerprints", {{"primaryLocationLineHash", fault.id}}},
                {"occurrenceCount", std::max<int64_t>(fault.hits(), 1)},
                {"properties", properties}};
    if (!frames.empty())
        result["stacks"].push_back({{"frames", frames}});
    if (!flow.empty())
        result["codeFlows"][0]["threadFlows"][0]["locations"] = flow;
    return result;
}

Json invocationOf(const Summary& summary, int64_t knownFaults)
{
    Json notes = Json::array();
    const auto add = [&notes](const char* level, const std::string& text) {
        notes.push_back({{"level", level}, {"message", message(text)}});
    };
    const auto untrusted = untrustedBecause(summary);
    if (untrusted)
        add("error", "There is no trustworthy result: " + *untrusted + ".");
    if (knownFaults > 0)
        add("note", "Left out " + counted(knownFaults, "fault") + " that the baseline accepts.");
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
    run["originalUriBaseIds"]["JAVASRC"]["description"] = message("The root of the application's Java sources.");
    run["originalUriBaseIds"]["CAMPAIGN"]["description"] = message("The campaign's folder.");
    auto faults = faultsOf(campaign.findings);
    // GitHub would raise an alert for a suppressed result too.
    const auto known = static_cast<int64_t>(std::erase_if(faults, std::mem_fn(&Fault::isKnown)));
    run["invocations"].push_back(invocationOf(campaign.summary, known));
    run["results"] = Json::array();
    const Sources sources(namedSourcesOf(campaign.setup));
    for (const Fault& fault : faults)
        run["results"].push_back(resultOf(fault, sources));
    return jsonText({{"$schema",
                      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
                     {"version", "2.1.0"},
                     {"runs", Json::array({run})}},
                    2)
        + "\n";
}

} // namespace basquin
