#include "import/CallParser.h"
#include "import/Readers.h"

#include <unordered_map>

namespace basquin::importing {
namespace {

constexpr size_t maxDistinctRequests = 200'000;

struct Logged {
    std::string_view method;
    std::string_view target;
    int status = 0;
};

// The common and combined patterns both hold: [time] "GET /target HTTP/1.1" 200
std::optional<Logged> parseLine(std::string_view line)
{
    const size_t start = line.find("] \"");
    if (start == std::string_view::npos)
        return std::nullopt;
    const auto [method, rest] = splitOnce(line.substr(start + 3), ' ');
    const size_t version = rest.find(" HTTP/");
    const size_t end = rest.find("\" ", version);
    const auto status = end == std::string_view::npos ? std::nullopt : parseInteger(rest.substr(end + 2, 3));
    if (!status || (!rest.starts_with('/') && !rest.starts_with("http")))
        return std::nullopt;
    return Logged{method, rest.substr(0, version), static_cast<int>(*status)};
}

// Tomcat puts a backslash before a quote or a backslash, and httpd writes a byte as \xHH.
std::string unescaped(std::string_view target)
{
    std::string text;
    for (size_t i = 0; i < target.size(); ++i) {
        const bool escape = target[i] == '\\' && i + 1 < target.size() && contains("\"\\x", target.substr(i + 1, 1));
        i += escape ? 1 : 0;
        text += escape && target[i] == 'x' ? '%' : target[i];
    }
    return text;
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
    while (!text.empty()) {
        std::string_view line;
        std::tie(line, text) = splitOnce(text, '\n');
        ++number;
        const auto logged = parseLine(line);
        if (!logged) {
            if (!trimmed(line).empty() && unread++ == 0)
                firstUnread = number;
            continue;
        }
        const std::string target = withoutSessionId(unescaped(logged->target));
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
        return Problem{ExitCode::BadInput,
                       "line " + std::to_string(std::max<size_t>(firstUnread, 1))
                           + ": this is not a HAR file, a curl command, OpenAPI 3, or an access log in the common or "
                             "combined pattern"};
    if (unread > 0)
        recording.notes.push_back("Skipped " + counted(unread, "line") + " with no request, the first being line "
                                  + std::to_string(firstUnread) + ".");
    if (writes)
        recording.notes.emplace_back("An access log holds no bodies, so add those of the writes.");
    return recording;
}

} // namespace basquin::importing
