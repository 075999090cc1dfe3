#include "import/CallParser.h"
#include "http/Origin.h"

#include "grammar/Encoding.h"
#include "grammar/ParseContext.h"
#include "import/NameHeuristics.h"
#include "import/Placeholders.h"

namespace basquin::importing {
namespace {

using Place = Field::Place;

constexpr size_t maxFileBytes = 2048;

bool isBrowserNoise(const std::string& name, std::string_view value)
{
    static const Regex noise("host|user-agent|accept-.*|sec-.*|referer|origin|connection|proxy-.*|keep-alive|expect"
                             "|cache-control|pragma|if-(none-match|modified-since|range)|content-(length|type)|priority"
                             "|te|dnt|transfer-encoding|upgrade.*|x-basquin-.*|trace(parent|state)|sentry-trace|baggage"
                             "|x-client-data|x-(request|correlation)-id|alt-used|purpose|authority");
    return noise.matchesWhole(name)
        || (name == "accept" && (value.starts_with("text/html") || value.starts_with("*/*")));
}

void addFormFields(Call& call, Place place, std::string_view form)
{
    for (const auto pair : split(form, '&')) {
        const auto [name, value] = splitOnce(pair, '=');
        if (isPlaceholder(pair))
            call.fields.push_back({place, "", "", std::string(pair), std::string(pair), true});
        else if (!pair.empty())
            call.fields.push_back({place, percentDecoded(name, true),
                                   std::string(pair.substr(0, pair.size() - value.size())), std::string(value),
                                   percentDecoded(value, true), !contains(pair, "=")});
    }
}

void addParts(Call& call, std::string_view contentType, std::string_view body)
{
    static const Regex boundaryIn(R"((?i)boundary="?([^";\s]+))");
    static const Regex nameIn(R"re((?i)[; ]name="([^"]*)")re");
    static const Regex fileNameIn(R"re((?i)filename="([^"]*)")re");
    static const Regex typeIn(R"((?im)^content-type:\s*([^;\s]+))");
    const std::string boundary = "--" + boundaryIn.find(contentType).value_or("");
    for (size_t at = body.find(boundary), end = 0; at != std::string_view::npos; at = end) {
        at += boundary.size();
        end = body.find(boundary, at);
        const auto part = body.substr(at, end - at);
        const std::string newline = part.starts_with('\r') ? "\r\n" : "\n";
        const size_t headEnd = part.find(newline + newline);
        const auto head = part.substr(0, headEnd);
        const auto name = nameIn.find(head);
        if (!name || headEnd == std::string_view::npos)
            continue;
        auto contents = part.substr(headEnd + 2 * newline.size());
        contents.remove_suffix(contents.ends_with(newline) ? newline.size() : 0);
        const auto fileName = fileNameIn.find(head);
        call.fields.push_back(fileName ? fileField(*name, *fileName, typeIn.find(head).value_or(""), contents)
                                       : typedField(*name, typeIn.find(head).value_or(""), contents));
    }
}

void addBody(Call& call, std::string_view contentType, std::string_view body)
{
    const std::string type = lowered(contentType);
    if (contains(type, "multipart/form-data")) {
        call.bodyKind = Step::Body::Multipart;
        addParts(call, contentType, body);
    } else if (body.empty()) {
        return;
    } else if (auto fields = jsonFieldsWithPlaceholders(body); !fields.empty()) {
        call.bodyKind = Step::Body::Json;
        call.contentType = trimmed(splitOnce(type, ';').first) == "application/json" ? "" : contentType;
        call.fields.insert(call.fields.end(), fields.begin(), fields.end());
    } else if (contains(type, "x-www-form-urlencoded")) {
        call.contentType = contains(type, "charset") ? contentType : "";
        addFormFields(call, Place::Form, body);
    } else {
        call.bodyKind = contains(type, "xml") ? Step::Body::Xml : Step::Body::Text;
        call.contentType = type.empty() ? "text/plain" : contentType;
        call.fields.push_back({Place::Text, "", "", std::string(body), std::string(body), true});
    }
}

// A part's name, file name and type are words of a directive.
std::string directiveWord(std::string_view text, std::string_view fallback)
{
    std::string plain(text.empty() ? fallback : text);
    for (char& c : plain)
        c = isLetter(c) || isDigit(c) || contains("-_.:[]/+", {&c, 1}) ? c : '_';
    return plain;
}

} // namespace

Field formField(Place place, std::string_view name, std::string_view value)
{
    return {place, std::string(name), percentEncoded(name) + "=", percentEncoded(value), std::string(value)};
}

Field fileField(std::string_view name, std::string_view fileName, std::string_view type, std::string_view contents)
{
    const bool usable = !contents.empty() && contents.size() <= maxFileBytes && isUtf8(contents);
    const std::string text(usable ? contents : "Sample contents");
    return {Place::File,
            std::string(name),
            directiveWord(name, "file") + "=" + directiveWord(fileName, "sample.txt") + " "
                + directiveWord(contains(type, "/") ? type : "", "application/octet-stream") + " ",
            text,
            text,
            true};
}

Field uploadField(std::string_view name, std::string_view path, std::string_view type, std::string_view contents)
{
    // The endings that curl knows.
    static const std::map<std::string, std::string_view> types{
        {"gif", "image/gif"},       {"jpg", "image/jpeg"},     {"jpeg", "image/jpeg"}, {"png", "image/png"},
        {"svg", "image/svg+xml"},   {"txt", "text/plain"},     {"htm", "text/html"},   {"html", "text/html"},
        {"pdf", "application/pdf"}, {"xml", "application/xml"}};
    const auto fileName = findPlaceholder(path) ? "" : path.substr(path.find_last_of("/\\") + 1);
    const auto known = types.find(contains(fileName, ".") ? lowered(fileName.substr(fileName.rfind('.') + 1)) : "");
    return fileField(name, fileName, type.empty() && known != types.end() ? known->second : splitOnce(type, ';').first,
                     contents);
}

Field typedField(std::string_view name, std::string_view type, std::string_view contents)
{
    type = trimmed(splitOnce(type, ';').first);
    if (!contains(type, "/") || equalsIgnoringCase(type, "text/plain"))
        return formField(Place::Form, name, contents);
    const std::string text(contents);
    return {
        Place::File, std::string(name), directiveWord(name, "part") + "= " + directiveWord(type, "") + " ", text, text,
        true};
}

bool isBasicCredentials(const Field& field)
{
    return field.place == Place::Header && equalsIgnoringCase(field.name, "Authorization")
        && equalsIgnoringCase(field.before, "Basic ");
}

bool addHeader(Call& call, std::string_view name, std::string_view value)
{
    const std::string lowerName = lowered(name);
    if (lowerName == "cookie" && !isPlaceholder(value)) {
        for (const auto cookie : split(value, ';')) {
            if (contains(cookie, "="))
                call.cookies.emplace_back(splitOnce(trimmed(cookie), '='));
        }
    } else if (isName(name) && !isBrowserNoise(lowerName, value)) {
        static const Regex schemeIn("^(?i:basic|bearer|digest|token|negotiate|ntlm|apikey) ");
        std::string scheme = schemeIn.find(value).value_or("");
        if (!scheme.empty() && !equalsIgnoringCase(scheme, "bearer ") && !namesCredential(name) && !namesToken(name))
            scheme.clear();
        const std::string rest(trimmed(value.substr(scheme.size())));
        call.fields.push_back({Place::Header, std::string(name), scheme, rest, rest, true});
        return true;
    }
    return false;
}

std::pair<std::string, std::string> splitUrl(std::string_view url)
{
    url = splitOnce(url, '#').first;
    std::string origin;
    if (!url.starts_with('/')) {
        auto [scheme, rest] = splitOnce(url, ':');
        rest.remove_prefix(rest.starts_with("//") ? 2 : 0);
        auto authority = rest.substr(0, rest.find_first_of("/?"));
        url = rest.substr(authority.size());
        authority.remove_prefix(authority.rfind('@') + 1);
        const std::string_view defaultPort = equalsIgnoringCase(scheme, "https") ? ":443" : ":80";
        authority.remove_suffix(authority.ends_with(defaultPort) ? defaultPort.size() : 0);
        origin = lowered(scheme) + "://" + lowered(authority);
    }
    return {origin, (url.starts_with('/') ? "" : "/") + withoutSessionId(url)};
}

Call parseCall(std::string_view method, std::string_view url, const Pairs& headers, std::string_view body)
{
    Call call;
    call.method = uppered(method);
    std::tie(call.origin, call.target) = splitUrl(url);
    for (const auto segment : split(call.path().substr(1), '/'))
        call.fields.push_back({Place::Segment, "", "/", std::string(segment), percentDecoded(segment, false), true});
    addFormFields(call, Place::Query, splitOnce(call.target, '?').second);

    const Response lookup{0, headers};
    const std::string* contentType = lookup.header("Content-Type");
    addBody(call, contentType ? *contentType : "", body);
    for (const auto& [name, value] : headers)
        addHeader(call, name, value);
    static const Regex credentialsIn("^[A-Za-z]+://([^/?#]*)@");
    if (const auto credentials = credentialsIn.find(url); credentials && !lookup.header("Authorization"))
        addHeader(call, "Authorization", "Basic " + percentDecoded(*credentials, false));
    return call;
}

} // namespace basquin::importing
