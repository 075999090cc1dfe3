#include "store/RecordJson.h"

#include "grammar/CaptureParser.h"
#include "grammar/Renderer.h"
#include "target/ProtocolJson.h"

#include <QByteArray>

// Recipes share their steps.
template <typename T>
struct nlohmann::adl_serializer<std::shared_ptr<const T>> {
    static void to_json(json& out, const std::shared_ptr<const T>& value) { out = value ? json(*value) : json(); }
    static void from_json(const json& in, std::shared_ptr<const T>& value)
    {
        value = in.is_null() ? nullptr : std::make_shared<const T>(in.get<T>());
    }
};

namespace basquin {
namespace {

[[noreturn]] void reject(const std::string& what)
{
    throw Json::other_error::create(501, what, nullptr);
}

} // namespace

// NOLINTBEGIN(modernize-avoid-c-arrays): the macro's own
NLOHMANN_JSON_SERIALIZE_ENUM(Part::Kind,
                             {{Part::Kind::Literal, "literal"},
                              {Part::Kind::Rule, "rule"},
                              {Part::Kind::Capture, "capture"},
                              {Part::Kind::Environment, "env"},
                              {Part::Kind::Nonce, "nonce"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Condition::Kind,
                             {{Condition::Kind::Redirect, "redirect"},
                              {Condition::Kind::Status, "status"},
                              {Condition::Kind::Text, "text"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Step::Body,
                             {{Step::Body::Form, "form"},
                              {Step::Body::Json, "json"},
                              {Step::Body::Multipart, "multipart"},
                              {Step::Body::Xml, "xml"},
                              {Step::Body::Text, "text"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Finding::Proof,
                             {{Finding::Proof::Unreplayed, "unreplayed"},
                              {Finding::Proof::Evidence, "evidence"},
                              {Finding::Proof::Reproduced, "reproduced"},
                              {Finding::Proof::NotReproduced, "not-reproduced"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Unit,
                             {{Unit::None, nullptr},
                              {Unit::Milliseconds, "ms"},
                              {Unit::Bytes, "bytes"},
                              {Unit::Count, "count"},
                              {Unit::Share, "share"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Finding::ShownBy,
                             {{Finding::ShownBy::Unknown, nullptr},
                              {Finding::ShownBy::ItsInput, "input"},
                              {Finding::ShownBy::ItsHistory, "history"},
                              {Finding::ShownBy::NothingKnown, "nothing"}})
// NOLINTEND(modernize-avoid-c-arrays)

void to_json(Json& json, const Kind& kind)
{
    json = nameOf(kind);
}

void from_json(const Json& json, Kind& kind)
{
    const auto named = kindNamed(json.get<std::string>());
    if (!named)
        reject("unknown kind of finding");
    kind = *named;
}

void to_json(Json& json, const Capture& capture)
{
    json = {{"name", capture.name}, {"source", capture.source}};
}

void from_json(const Json& json, Capture& capture)
{
    const auto parsed = parseCapture(json.at("name").get<std::string>(), json.at("source").get<std::string>());
    if (!parsed)
        reject(parsed.problem().message);
    capture = *parsed;
}

// A value that came from the target need not be UTF-8, and must replay as the same bytes.
void to_json(Json& json, const Part& part)
{
    json = {{"kind", part.kind}, {"text", part.text}, {"raw", part.raw}};
    if (!QByteArrayView(part.text).isValidUtf8())
        json["hex"] = QByteArray::fromStdString(part.text).toHex().toStdString();
}

void from_json(const Json& json, Part& part)
{
    part = {json.at("kind"), json.at("text"), json.at("raw")};
    if (const auto hex = json.find("hex"); hex != json.end())
        part.text = QByteArray::fromHex(QByteArray::fromStdString(*hex)).toStdString();
}

BASQUIN_JSON(Condition, kind, pattern)
BASQUIN_JSON(HeaderTemplate, name, value, shared)
BASQUIN_JSON(FileTemplate, field, fileName, contentType, contents)
BASQUIN_JSON(Step, route, line, method, target, body, bodyKind, headers, files, captures, accept, refuse)
BASQUIN_JSON(Login, steps, loggedOut)
BASQUIN_JSON(Binding, rule, value, strays)
BASQUIN_JSON(Recipe, entry, steps, login, bindings)
BASQUIN_JSON(CorpusItem, id, recipe, newProbes, latencyMs, cpuMs, bytes, operations, rows, logged, waitMs, reached)
BASQUIN_JSON(JournalEntry, recipe, afresh)
BASQUIN_JSON(Finding::History, journal, length)
BASQUIN_JSON(Finding, id, kind, route, cause, line, summary, count, worst, budget, unit, proof, reproduced, replays,
             tolerated, known, recipe, minimised, needsFreshValues, stack, profile, profileUnit, facts, growth,
             response, replicas, history, shownBy, malformedOnly, drainedBy, timeline, partner, growthAxes,
             foundAtSeconds)
BASQUIN_JSON(GrammarSources, text, valueFiles)
BASQUIN_JSON(Policy, latencyMs, heapKb, threads, coldStartMs)
BASQUIN_JSON(TomcatSettings, application, contextPath, includes, major)
BASQUIN_JSON(TargetSettings, url, tomcat, caFile, moreUrls)
BASQUIN_JSON(LoadThresholds, p50Ms, p90Ms, p999Ms, errorShare, refusedShare)
BASQUIN_JSON(CampaignSetup, target, policy, timeoutSeconds, grammar, thresholds, settings)

Json toJson(const CampaignSetup& setup)
{
    return setup;
}

Json toJson(const Finding& finding)
{
    return finding;
}

Json toJson(const CorpusItem& item)
{
    return item;
}

Json toJson(const Recipe& recipe)
{
    return recipe;
}

Json toJson(const JournalEntry& entry)
{
    return entry;
}

JournalEntry journalEntryFromJson(const Json& json)
{
    return json.get<JournalEntry>();
}

Recipe recipeFromJson(const Json& json)
{
    return json.get<Recipe>();
}

CampaignSetup setupFromJson(const Json& json)
{
    return json.get<CampaignSetup>();
}

Finding findingFromJson(const Json& json)
{
    return json.get<Finding>();
}

CorpusItem corpusItemFromJson(const Json& json)
{
    return json.get<CorpusItem>();
}

Json toSummaryJson(const Finding& finding)
{
    Stack frames;
    std::vector<size_t> ownFrames;
    for (const std::string& frame : finding.stack) {
        const bool own = frame.starts_with(ownFrameMark);
        if (own)
            ownFrames.push_back(frames.size());
        frames.push_back(frame.substr(own ? ownFrameMark.size() : 0));
    }
    Json sites = Json::array();
    for (const ProfileSite& site : topSitesOf(finding))
        sites.push_back({{"frame", site.frame}, {"library", site.library}, {"share", site.share}});
    const bool replayed = finding.proof != Finding::Proof::Unreplayed;
    return {{"id", finding.id},
            {"fault", faultIdOf(finding)},
            {"kind", finding.kind},
            {"route", finding.route},
            {"line", finding.line},
            {"cause", finding.cause},
            {"summary", finding.summary},
            {"count", finding.count},
            {"foundAtSeconds", finding.foundAtSeconds},
            {"worst", finding.worst},
            {"budget", finding.budget},
            {"unit", finding.unit},
            {"confirmed", replayed ? Json(finding.proof != Finding::Proof::NotReproduced) : Json()},
            {"reproduced", finding.reproduced},
            {"replays", finding.replays},
            {"shownBy", finding.shownBy},
            {"known", finding.known},
            {"replicas", finding.replicas},
            {"failsRun", finding.failsRun()},
            {"malformedOnly", finding.malformedOnly},
            {"recipe", describeWithHeaders(finding.recipe)},
            {"minimised", finding.minimised ? Json(describeWithHeaders(*finding.minimised)) : Json()},
            {"stack", frames},
            {"ownFrames", ownFrames},
            {"sites", sites},
            {"facts", std::map<std::string, std::string>(finding.facts.begin(), finding.facts.end())},
            {"timeline", finding.timeline},
            {"growth", finding.growth},
            {"growthAxes", finding.growthAxes}};
}

Json toSummaryJson(const Fault& fault)
{
    const Finding& lead = fault.lead();
    Json json{{"id", fault.id},
              {"kind", lead.kind},
              {"gravity", nameOf(gravityOf(lead.kind))},
              {"cause", causeText(lead)},
              {"summary", lead.summary},
              {"at", culpritFrame(lead.stack)},
              {"count", fault.hits()},
              {"failsRun", fault.failsRun()},
              {"known", fault.isKnown()},
              {"malformedOnly", fault.isMalformedOnly()}};
    for (const Finding* finding : fault.findings) {
        json["findings"].push_back(finding->id);
        json["routes"].push_back(finding->route);
    }
    return json;
}

void addFaultsAndFindings(Json& json, const std::vector<Finding>& findings)
{
    json["faults"] = json["findings"] = Json::array();
    for (const Fault& fault : faultsOf(findings))
        json["faults"].push_back(toSummaryJson(fault));
    for (const Finding& finding : findings)
        json["findings"].push_back(toSummaryJson(finding));
}

} // namespace basquin
