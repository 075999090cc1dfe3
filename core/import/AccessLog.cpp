#include "http/Origin.h"
#include "import/CallParser.h"
#include "import/LogLine.h"
#include "import/Readers.h"

#include <unordered_map>

namespace basquin::importing {
namespace {

constexpr size_t maxDistinctRequests = 200'000;

Problem whyNoLog(size_t line, bool json)
{
    return {
        ExitCode::BadInput,
        "line " + std::to_string(std::max<size_t>(line, 1))
            + (json ? ": this log of JSON lines names no request; put %r, or %m %U %q, in the log's pattern"
                    : ": this is not a HAR file, a curl command, OpenAPI, Swagger, a Postman collection, or an access "
                      "log with requests such as \"GET /path HTTP/1.1\"")};
}

} // namespace

Result<Recording> readAccessLog(std::string_view text)
{
    Recording recording{"an access log"};
    std::unordered_map<std::string, size_t> known;
    size_t number = 0;
    size_t firstUnread = 0;
    int64_t unread = 0;
    bool writes = false;
    bool statuses = false;
    const bool json = trimmed(text).starts_with('{');
    while (!text.empty()) {
        std::string_view line;
        std::tie(line, text) = splitOnce(text, '\n');
        ++number;
        const auto logged = parseLogLine(line);
        if (!logged) {
            if (!trimmed(line).empty() && unread++ == 0)
                firstUnread = number;
            continue;
        }
        statuses |= logged->status != 0;
        const std::string target = withoutSessionId(logged->target);
        const std::string key = std::to_string(logged->status).append(logged->method).append(" ").append(target);
        if (logged->status == 404 || logged->status == 400) {
            ++recording.leftOut[logged->status == 404 ? reason::notFound : "that the server called malformed"];
        } else if (const auto same = known.find(key); same != known.end()) {
            ++recording.calls[same->second].times;
        } else if (known.size() == maxDistinctRequests) {
            ++recording.leftOut[reason::overLimit];
        } else {
            known[key] = recording.calls.size();
            Call& call = recording.calls.emplace_back(parseCall(logged->method, target, {}, ""));
            call.origin.clear(); // a log is one server's
            call.response.status = logged->status;
            writes |= call.isWrite();
        }
    }
    if (recording.calls.empty() && recording.leftOut.empty())
        return whyNoLog(firstUnread, json);
    if (!statuses)
        recording.notes.emplace_back("The log has no statuses, so requests for missing pages are drafted too.");
    if (unread > 0)
        recording.notes.push_back("Skipped " + counted(unread, "line") + " with no request, the first being line "
                                  + std::to_string(firstUnread) + ".");
    if (writes)
        recording.notes.emplace_back("An access log holds no bodies, so add those of the writes.");
    return recording;
}

} // namespace basquin::importing
