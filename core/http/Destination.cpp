#include "http/Destination.h"

#include "grammar/Encoding.h"
#include "http/Charset.h"

#include <QString>

#include <algorithm>

namespace basquin {
namespace {

constexpr size_t maxDestinationBytes = 200;
constexpr size_t tokenLength = 16;

std::string_view withoutPathParameters(std::string_view segment)
{
    return splitOnce(segment, ';').first;
}

// Applications capitalise names and drop or replace their spaces and punctuation.
std::string essenceOf(std::string_view value)
{
    const bool ascii = std::all_of(value.begin(), value.end(), [](unsigned char c) { return c < 0x80; });
    std::string essence = ascii ? lowered(value) : QString::fromUtf8(value).toCaseFolded().toStdString();
    std::erase_if(essence, [](char c) { return static_cast<unsigned char>(c) < 0x80 && !isLetter(c) && !isDigit(c); });
    return essence.empty() ? std::string(value) : essence;
}

std::vector<std::string> valuesSentIn(const Step& step, const Request& request)
{
    const auto [path, query] = splitOnce(request.target, '?');
    std::vector<std::string> values{percentDecoded(request.target, false), percentDecoded(path, false)};
    for (const auto segment : split(path, '/'))
        values.push_back(percentDecoded(segment, false));
    for (auto& field : formFields(query))
        values.push_back(std::move(field.second));
    if (step.bodyKind == Step::Body::Form) {
        for (auto& field : formFields(request.body))
            values.push_back(std::move(field.second));
    } else { // JSON, XML and multipart values stand between these
        for (size_t at = 0, end = 0; at < request.body.size(); at = end + 1) {
            end = std::min(request.body.find_first_of("\"<>\r\n", at), request.body.size());
            values.push_back(request.body.substr(at, end - at));
        }
    }
    for (std::string& value : values)
        value = essenceOf(value);
    std::erase(values, "");
    return values;
}

// What the grammar spells out is the same in every request, so it is a name and not an echo.
bool spellsOut(const Step& step, std::string_view segment)
{
    std::string text = percentDecoded(step.route, false);
    for (const auto* conditions : {&step.accept, &step.refuse}) {
        for (const Condition& condition : *conditions)
            text += " " + condition.pattern;
    }
    std::replace_if(
        text.begin(), text.end(),
        [](char c) {
            return contains("/?&=;\"<>", {&c, 1});
        },
        ' ');
    return contains(lowered(text) + " ", " " + lowered(percentDecoded(segment, false)) + " ");
}

bool sentEmpty(const Request& request, std::string_view field)
{
    const std::string fields = "&" + std::string(splitOnce(request.target, '?').second) + "&" + request.body + "&";
    return contains(fields, "&" + std::string(field) + "&");
}

std::string withoutToken(std::string_view value)
{
    return value.size() >= tokenLength && hasDigit(value) ? "*" : std::string(value);
}

bool matchesDestination(std::string_view pattern, std::string_view destination, bool exact)
{
    const auto [path, query] = splitOnce(destination, '?');
    if (contains(pattern, "?") || !matchesGlob(path, pattern))
        return matchesGlob(destination, pattern);
    const auto fields = formFields(query);
    return !exact || std::all_of(fields.begin(), fields.end(), [](const auto& field) {
        return hasDigit(field.second) || field.second == "*";
    });
}

} // namespace

std::string destinationOf(const Origin& origin, const Step& step, const Request& request, std::string_view location)
{
    const auto target = origin.resolve(location, request.target);
    if (!target)
        return printable(elided(location.substr(0, location.find_first_of("?;#")), maxDestinationBytes));
    auto [path, query] = splitOnce(*target, '?');
    if (path.starts_with(origin.basePath)
        && (path.size() == origin.basePath.size() || contains("/;", path.substr(origin.basePath.size(), 1))))
        path.remove_prefix(origin.basePath.size());

    const auto sent = valuesSentIn(step, request);
    const auto echoes = [&](std::string_view value, bool inQuery) {
        return std::find(sent.begin(), sent.end(), essenceOf(percentDecoded(value, inQuery))) != sent.end();
    };
    std::string key;
    for (auto segment : split(path.substr(std::min<size_t>(1, path.size())), '/')) {
        segment = withoutPathParameters(segment);
        const bool drawn = echoes(segment, false) && !spellsOut(step, segment);
        key += "/" + (drawn ? "*" : withoutToken(segment));
    }
    char separator = '?';
    for (const auto field : split(query, '&')) {
        const auto [name, value] = splitOnce(field, '=');
        if (!field.empty()
            && !(field.ends_with('=') && value.empty() ? sentEmpty(request, field) : echoes(value, true)))
            key += std::exchange(separator, '&') + std::string(name)
                + (contains(field, "=") ? "=" + withoutToken(value) : "");
    }
    return elided(key, maxDestinationBytes);
}

bool matchesAny(const std::vector<Condition>& conditions, const Response& response, std::string_view destination,
                bool exact)
{
    return std::any_of(conditions.begin(), conditions.end(), [&](const Condition& condition) {
        switch (condition.kind) {
        case Condition::Kind::Status:
            return matchesGlob(std::to_string(response.status), condition.pattern);
        case Condition::Kind::Text:
            return contains(response.body, condition.pattern)
                || contains(response.body, Charset(response).encoded(condition.pattern));
        default:
            return !destination.empty() && matchesDestination(condition.pattern, destination, exact);
        }
    });
}

bool soundsLikeRefusal(std::string_view destination, std::string_view requestTarget)
{
    static const Regex refusal(
        "(?i)log-?[io]n|sign-?[io]n|error|denied|forbidden|expired|conflict|modified|invalid|fail"
        "|unauthori|locked|captcha|duplicate|reject|refus|timeout");
    static const Regex leaving("(?i)log-?o(ut|ff)|sign-?o(ut|ff)");
    return refusal.find(destination) && !leaving.find(splitOnce(requestTarget, '?').first);
}

bool soundsLikeLogin(std::string_view destination)
{
    static const Regex login(
        R"((?i)(^|[^a-z]|user)(log|sign)[-_]?[io]n|/(sso|saml2?|oauth2?|authorize|authenticate)([/.]|$))");
    return login.find(splitOnce(destination, '?').first).has_value();
}

bool soundsLikeLoginOrLogout(std::string_view route)
{
    static const Regex door(R"((?i)(log|sign)[-_]?o(ut|ff)|sign[-_]?up|register)");
    const auto path = splitOnce(splitOnce(splitOnce(route, ' ').second, ' ').first, '?').first;
    return soundsLikeLogin(path) || door.find(path);
}

} // namespace basquin
