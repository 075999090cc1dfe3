#include "import/LogLine.h"

#include "import/Document.h"
#include "import/NameHeuristics.h"

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr size_t longestJsonLine = 1 << 20;

// Tomcat puts a backslash before a quote or a backslash, and httpd writes a byte as \xHH.
std::string withoutLogEscapes(std::string_view target)
{
    std::string text;
    for (size_t i = 0; i < target.size(); ++i) {
        const bool escape = target[i] == '\\' && i + 1 < target.size() && contains("\"\\x", target.substr(i + 1, 1));
        i += escape ? 1 : 0;
        text += escape && target[i] == 'x' ? '%' : target[i];
    }
    return text;
}

// The first word that can be a status, or 0.
int firstStatusIn(std::string_view text)
{
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of(" \t\"[]|,;=", start), text.size());
        const int64_t number = end - start == 3 ? parseInteger(text.substr(start, 3)).value_or(0) : 0;
        if (number >= 100 && number < 600)
            return static_cast<int>(number);
    }
    return 0;
}

bool startsLoggedTarget(std::string_view text)
{
    return text.starts_with('/') || text.starts_with("http://") || text.starts_with("https://");
}

// Finds: GET /target HTTP/1.1 … 200
std::optional<LoggedRequest> parsePlainLine(std::string_view line)
{
    for (size_t gap = line.find_first_of(" \t"); gap != std::string_view::npos;
         gap = line.find_first_of(" \t", gap + 1)) {
        const auto rest = line.substr(gap + 1);
        if (gap == 0 || !startsLoggedTarget(rest))
            continue;
        const size_t start = line.find_last_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", gap - 1) + 1;
        const auto method = line.substr(start, gap - start);
        if (method.size() < 3)
            continue;
        // Without the protocol, only a usual method and a status tell a request from other text.
        const size_t version = rest.find(" HTTP/");
        if (version == std::string_view::npos && !isAmong(method, "GET HEAD POST PUT PATCH DELETE OPTIONS"))
            return std::nullopt;
        const auto target = rest.substr(0, version == std::string_view::npos ? rest.find_first_of(" \t\"") : version);
        const int status = firstStatusIn(rest.substr(target.size()));
        if (version == std::string_view::npos && status == 0)
            return std::nullopt;
        return LoggedRequest{std::string(method), withoutLogEscapes(target), status};
    }
    return std::nullopt;
}

// The first of these members that has a value. Tomcat writes "-" for none.
std::string loggedMember(const Json& entry, std::initializer_list<const char*> names)
{
    for (const char* name : names) {
        if (member(entry, name).is_number_integer())
            return member(entry, name).dump();
        if (const auto text = textOf(entry, name); !text.empty() && text != "-")
            return std::string(text);
    }
    return "";
}

std::optional<LoggedRequest> parseJsonLine(const Json& entry)
{
    // A pattern that spells its own JSON may keep the request's first line under any name.
    auto logged = parsePlainLine(textOf(entry, "request"));
    for (auto value = entry.begin(); !logged && value != entry.end(); ++value)
        logged = value->is_string() ? parsePlainLine(value->get_ref<const std::string&>()) : std::nullopt;
    if (!logged) {
        logged = {loggedMember(entry, {"method", "request_method"}),
                  loggedMember(entry, {"request_uri", "path", "uri", "url"})};
        const std::string query = loggedMember(entry, {"query"});
        if (logged->method.empty() || !startsLoggedTarget(logged->target))
            return std::nullopt;
        if (!query.empty() && !contains(logged->target, "?"))
            logged->target += (query.starts_with('?') ? "" : "?") + query;
    }
    if (const int status = firstStatusIn(loggedMember(entry, {"statusCode", "status", "status_code"})))
        logged->status = status;
    return logged;
}

} // namespace

std::optional<LoggedRequest> parseLogLine(std::string_view line)
{
    if (!trimmed(line).starts_with('{'))
        return parsePlainLine(line);
    const Json entry = line.size() <= longestJsonLine ? parseShallowJson(line) : Json();
    return entry.is_object() ? parseJsonLine(entry) : std::nullopt;
}

bool isJsonLog(std::string_view text)
{
    const auto [first, rest] = splitOnce(trimmed(text), '\n');
    return first.size() <= longestJsonLine && parseShallowJson(first).is_object()
        && (trimmed(rest).starts_with('{') || parseLogLine(first));
}

} // namespace basquin::importing
