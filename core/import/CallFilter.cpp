#include "import/CallFilter.h"

#include "import/CallParser.h"
#include "import/NameHeuristics.h"

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr size_t maxRequestBytes = 256 << 10;
constexpr auto endlessReason = "for event streams or WebSockets";

bool isAsset(const Call& call)
{
    static const Regex type("(?i)^(image|font|audio|video)/|css|javascript");
    const std::string* answered = call.response.header("Content-Type");
    return !call.isWrite()
        && (isAssetPath(call.path()) || (answered && type.find(*answered) && !contains(call.target, "?")));
}

// A page weighs more than other calls, so that a tracker's many requests do not make it the busiest origin.
std::vector<std::string> originsByWeight(const std::vector<Call>& calls)
{
    std::map<std::string, int64_t> weights;
    std::vector<std::string> origins;
    for (const Call& call : calls) {
        if (!call.origin.starts_with("http://") && !call.origin.starts_with("https://"))
            continue;
        if (!weights.contains(call.origin))
            origins.push_back(call.origin);
        weights[call.origin] += isAsset(call) ? 0 : call.answersWith("html") ? 20 : 1;
    }
    std::ranges::stable_sort(origins, std::greater(), [&](const std::string& origin) { return weights[origin]; });
    return origins;
}

bool isBelow(std::string_view path, const std::string& base)
{
    return path == base || path.starts_with(base + "/");
}

const char* whyLeftOut(const Call& call, const Site& site)
{
    static const Regex method("[A-Z-]+");
    if (call.origin.starts_with("ws://") || call.origin.starts_with("wss://"))
        return endlessReason;
    if (!call.origin.empty() && call.origin != site.origin)
        return reason::otherOrigin;
    if (isAsset(call))
        return reason::asset;
    if (!isBelow(call.path(), site.contextPath))
        return reason::outsideContext;
    if (call.path().starts_with("/__basquin/"))
        return "to Basquin's valve";
    if (call.response.status == 101 || (!call.isWrite() && call.answersWith("text/event-stream")))
        return endlessReason;
    size_t bytes = 0;
    for (const Field& field : call.fields) {
        bytes += field.before.size() + field.written.size();
        if (field.place >= Field::Place::Text && !isUtf8(field.written))
            return "with binary contents";
        if (equalsIgnoringCase(field.name, "Access-Control-Request-Method"))
            return "for CORS preflight";
        const bool mayNameAction =
            field.place == Field::Place::Segment || isAmong(field.name, "action do op cmd method");
        if ((field.place == Field::Place::Query && soundsLikeLogout(field.name))
            || (mayNameAction && soundsLikeLogout(field.value)))
            return reason::logout;
    }
    if (!method.matchesWhole(call.method) || call.method == "CONNECT" || !isUtf8(call.contentType))
        return "that a grammar cannot express";
    return bytes > maxRequestBytes ? "of more than 256 KB" : nullptr;
}

void stripContext(Call& call, const std::string& contextPath)
{
    call.fields.erase(call.fields.begin(), call.fields.begin() + std::ranges::count(contextPath, '/'));
    if (call.fields.empty() || call.fields.front().place != Field::Place::Segment)
        call.fields.insert(call.fields.begin(), {Field::Place::Segment, "", "/", "", "", true});
}

void noteSharedPrefix(Recording& recording)
{
    const std::string_view path = recording.calls.front().path();
    const std::string prefix(path.substr(0, path.find('/', 1)));
    static const Regex plain(R"(/[A-Za-z][\w.-]*)");
    if (prefix.size() < path.size() && plain.matchesWhole(prefix) && !looksRandom(prefix)
        && std::ranges::all_of(recording.calls, [&](const Call& call) { return isBelow(call.path(), prefix); }))
        recording.notes.push_back("Every path starts with " + prefix + ". If the target's URL ends in it too, give "
                                  + prefix + " as the context path.");
}

} // namespace

Site filterCalls(Recording& recording, const ImportOptions& options)
{
    Site site{"", "", originsByWeight(recording.calls), {}};
    if (!options.origin.empty())
        site.origin = splitUrl((contains(options.origin, "://") ? "" : "http://") + options.origin).first;
    else if (!site.allOrigins.empty())
        site.origin = site.allOrigins.front();
    for (const auto segment : split(trimmed(options.contextPath), '/'))
        site.contextPath += segment.empty() ? "" : "/" + std::string(segment);

    std::erase_if(recording.calls, [&](const Call& call) {
        for (const auto& [name, value] : call.response.headers) {
            if (equalsIgnoringCase(name, "Set-Cookie") && call.origin == site.origin)
                site.serverCookies.emplace(trimmed(splitOnce(value, '=').first));
        }
        const char* why = whyLeftOut(call, site);
        if (why)
            recording.leftOut[why] += call.times;
        return why != nullptr;
    });
    if (site.contextPath.empty() && !recording.calls.empty() && recording.kind != Recording::Kind::Scan)
        noteSharedPrefix(recording);
    for (Call& call : recording.calls)
        stripContext(call, site.contextPath);
    return site;
}

} // namespace basquin::importing
