#include "import/CaptureLocator.h"

#include "grammar/Encoding.h"
#include "import/GrammarEscaping.h"
#include "import/JsonText.h"
#include "import/NameHeuristics.h"

#include <algorithm>

namespace basquin::importing {
namespace {

using Place = Field::Place;

constexpr size_t longestLead = 48;
constexpr int maxOccurrences = 8;

bool isAlphanumeric(char c)
{
    return isLetter(c) || isDigit(c);
}

bool fitsCapture(std::string_view argument)
{
    static const Regex printableWord("[!-~]{1,200}");
    return printableWord.matchesWhole(argument);
}

// Whether the text gives the value when it is put into that place as it is.
bool isEscapeOf(std::string_view text, std::string_view value, Place place)
{
    if (place == Place::Json) {
        const auto fields = jsonFields("[\"" + std::string(text) + "\"]");
        return !fields.empty() && fields.front().value == value;
    }
    return place <= Place::Form && percentDecoded(text, place != Place::Segment) == value;
}

std::optional<CaptureLocation> whenItGives(std::string_view text, std::string_view value, Place place,
                                           CaptureLocation location)
{
    location.raw = text != value;
    return !location.raw || isEscapeOf(text, value, place) ? std::optional(location) : std::nullopt;
}

// The starts of ever longer leads, each at a word. They stop short of anything that may change.
std::vector<size_t> leadStarts(std::string_view body, size_t end)
{
    std::vector<size_t> starts;
    for (size_t at = end; at > 0 && end - at < longestLead;) {
        const char c = body[--at];
        if (isDigit(c) || static_cast<unsigned char>(c) > '~' || (c < ' ' && !contains("\t\r\n", {&c, 1})))
            break;
        if (isLetter(c) && (at == 0 || !(isLetter(body[at - 1]) || body[at - 1] == '_')))
            starts.push_back(at);
    }
    return starts;
}

std::optional<CaptureLocation> locateAround(size_t at, std::string_view value, Place place, const std::string& body)
{
    // The pattern accepts the value's own punctuation, and that of its escapes.
    std::string signs;
    for (const char sign : std::string_view("+/=:.~%\\!*$|,@")) {
        const bool inBase64 = value.find_first_of("+/=") != std::string_view::npos && contains("+/=", {&sign, 1});
        const bool escapes = (sign == '%' && place <= Place::Form) || (sign == '\\' && place == Place::Json);
        if (inBase64 || contains(value, {&sign, 1}) || (escapes && !std::ranges::all_of(value, isAlphanumeric)))
            signs += sign == '\\' ? "\\\\" : std::string(1, sign);
    }
    // How far back it starts depends on its escaping, so each start is tried.
    const auto offset = static_cast<size_t>(longestPlainRun(value).data() - value.data());
    for (size_t back = offset; back <= std::min({at, 6 * offset, offset + 256}); ++back) {
        const size_t start = at - back;
        if (start > 0 && isAlphanumeric(body[start - 1]))
            continue;
        const auto quote = start > 0 ? body.substr(start - 1, 1) : "";
        const std::string group = quote == "\"" || quote == "'" ? "([^" + quote + "]+)" : "([\\w" + signs + "-]+)";
        const auto here = Regex("^" + group).find(std::string_view(body).substr(start));
        if (!here || !whenItGives(*here, value, place, {}))
            continue;
        for (const size_t leadStart : leadStarts(body, start)) {
            const std::string lead = body.substr(leadStart, start - leadStart);
            const std::string pattern = spellAsPattern(lead) + group;
            if (Regex(pattern).find(body) == here)
                return whenItGives(*here, value, place, {"regex:" + pattern, lead});
        }
    }
    return std::nullopt;
}

std::optional<CaptureLocation> attributeOf(const Page& page, size_t element, const std::string& attribute)
{
    const auto selector = page.selectorFor(element, attribute);
    static const Regex plain(R"([\w:.-]+)");
    static const Regex requiredTextIn(R"([#.=]([^\]]+))");
    if (!selector || !plain.matchesWhole(attribute))
        return std::nullopt;
    return CaptureLocation{"attr:" + *selector + "@" + attribute, requiredTextIn.find(*selector).value_or(attribute)};
}

} // namespace

std::string_view longestPlainRun(std::string_view value)
{
    std::string_view longest = value.substr(0, 0);
    for (size_t start = 0, end = 0; start < value.size(); start = end + 1) {
        for (end = start; end < value.size() && isAlphanumeric(value[end]);)
            ++end;
        if (end - start > longest.size())
            longest = value.substr(start, end - start);
    }
    return longest;
}

std::optional<CaptureLocation> locateInHeaders(std::string_view value, Place place, const Response& response)
{
    const auto run = longestPlainRun(value);
    for (const auto& [name, text] : response.headers) {
        if (!contains(text, run) || equalsIgnoringCase(name, "Content-Type"))
            continue;
        const bool isCookie = equalsIgnoringCase(name, "Set-Cookie");
        const auto [cookie, cookieValue] = splitOnce(splitOnce(text, ';').first, '=');
        const std::string capture = isCookie ? "cookie:" + std::string(trimmed(cookie)) : "header:" + name;
        const auto location = whenItGives(isCookie ? trimmed(cookieValue) : text, value, place, {capture, ""});
        if (location && fitsCapture(capture))
            return location;
    }
    return std::nullopt;
}

std::optional<CaptureLocation> locateInJson(std::string_view value, const std::string& body, bool onlyIds)
{
    auto pointers = pointersTo(value, body);
    std::ranges::stable_sort(pointers, {}, [](const std::string& each) { return std::ranges::count(each, '/'); });
    for (const std::string& pointer : pointers) {
        const std::string key = pointer.substr(pointer.rfind('/') + 1);
        if (fitsCapture(pointer) && (!onlyIds || namesId(key)))
            return CaptureLocation{"json:" + pointer, key};
    }
    return std::nullopt;
}

std::optional<CaptureLocation> locateInPage(std::string_view value, const Page& page)
{
    std::set<std::string> earlierNames;
    for (size_t i = 0; i < page.elements().size(); ++i) {
        const Html::Element& element = page.elements()[i];
        const std::string* name = element.isField() ? element.attribute("name") : nullptr;
        if (name && earlierNames.insert(*name).second && element.value == value && fitsCapture(*name))
            return CaptureLocation{"input:" + *name, *name};
        for (const auto& [attribute, text] : element.attributes) {
            const bool holdsData = attribute.starts_with("data-") || attribute == "content" || attribute == "value";
            if (auto location = text == value && holdsData ? attributeOf(page, i, attribute) : std::nullopt)
                return location;
        }
    }
    return std::nullopt;
}

std::optional<CaptureLocation> locateInText(std::string_view value, Place place, const std::string& body)
{
    const auto run = longestPlainRun(value);
    size_t at = body.find(run);
    for (int tried = 0; at != std::string::npos && tried < maxOccurrences; ++tried, at = body.find(run, at + 1)) {
        if (auto location = locateAround(at, value, place, body))
            return location;
    }
    return std::nullopt;
}

std::optional<CaptureLocation> locateLink(const std::string& target, const Page& page)
{
    for (size_t i = 0; i < page.elements().size(); ++i) {
        for (const std::string attribute : {"href", "action"}) {
            const std::string* link = page.elements()[i].attribute(attribute);
            if (auto location = link && page.resolve(*link) == target ? attributeOf(page, i, attribute) : std::nullopt)
                return location;
        }
    }
    return std::nullopt;
}

} // namespace basquin::importing
