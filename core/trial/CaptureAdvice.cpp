#include "trial/CaptureAdvice.h"

#include "common/Json.h"
#include "grammar/CaptureParser.h"
#include "http/Capturing.h"

#include <algorithm>
#include <set>

namespace basquin {
namespace {

constexpr size_t maxOffers = 300;
constexpr size_t maxTries = 20;
constexpr size_t maxContextBytes = 192;

std::string nameFrom(std::string_view text, std::string_view otherwise)
{
    std::string name;
    for (const char c : text) {
        if (isLetter(c) || (isDigit(c) && !name.empty()))
            name += c;
        else if (!name.empty() && name.back() != '_')
            name += '_';
    }
    if (name.ends_with('_'))
        name.pop_back();
    return name.empty() ? std::string(otherwise) : name.substr(0, 24);
}

// Tries captures on one response, so that none is offered on trust.
class Proof {
public:
    explicit Proof(const Response& response)
        : m_capturing(response, m_cookies)
    {
    }

    bool binds(const std::string& source, const Captured& expected)
    {
        static const Regex endsTheCapture(R"([\x00-\x1f\x7f]|<<| #|\s$)"); // in a grammar's line
        const auto capture = parseCapture("offer", source);
        return capture && !endsTheCapture.find(source) && m_capturing.take(*capture) == expected;
    }

private:
    CookieJar m_cookies;
    Capturing m_capturing;
};

// From the most to the least telling.
std::vector<std::string> selectorsOf(const Html::Element& element, std::string_view except)
{
    std::vector<std::string> selectors;
    for (const char* attribute : {"id", "name", "rel", "action", "class"}) {
        const std::string* value = element.attribute(attribute);
        if (!value || attribute == except || contains(*value, ";jsessionid="))
            continue;
        const bool plain = attribute == std::string_view("id") && Regex(R"([\w-]+)").matchesWhole(*value);
        selectors.push_back(element.tag
                            + (plain ? "#" + *value : "[" + std::string(attribute) + "=\"" + *value + "\"]"));
    }
    selectors.push_back(element.tag);
    return selectors;
}

void offerField(std::vector<CaptureOffer>& offers, Proof& proof, const Html::Element& field, bool insideForm)
{
    const std::string* name = field.isField() ? field.attribute("name") : nullptr;
    if (name && offers.size() < maxOffers && proof.binds("input:" + *name, field.value))
        offers.push_back({nameFrom(*name, "field"), "input:" + *name, field.value, insideForm});
}

std::optional<CaptureOffer> offerFromMarkup(const Response& response, Proof& proof, const std::string& written)
{
    std::string quoted = written;
    replaceAll(quoted, "\"", "&quot;");
    const std::string value = Html("<input value=\"" + quoted + "\">").elements().back().value; // without entities
    const Html page(response.body);
    size_t tries = 0;
    for (const Html::Element& element : page.elements()) {
        const std::string* name = element.attribute("name");
        if (element.isField() && name && element.value == value && ++tries < maxTries
            && proof.binds("input:" + *name, value))
            return CaptureOffer{nameFrom(*name, "field"), "input:" + *name, value};
        for (const auto& [attribute, text] : element.attributes) {
            if (text != value || ++tries >= maxTries)
                continue;
            for (const std::string& selector : selectorsOf(element, attribute)) {
                if (const std::string source = "attr:" + selector + "@" + attribute; proof.binds(source, value))
                    return CaptureOffer{nameFrom(name ? *name : attribute, "value"), source, value};
            }
        }
    }
    return std::nullopt;
}

std::optional<CaptureOffer> offerFromJson(const Response& response, Proof& proof, const std::string& written)
{
    constexpr int maxDepth = 64; // flattening recurses
    const auto shallow = [](int depth, Json::parse_event_t, const Json&) { return depth < maxDepth; };
    const Json document = Json::parse(response.body, shallow, false);
    if (!document.is_structured())
        return std::nullopt;
    const Json unescaped = Json::parse('"' + written + '"', nullptr, false);
    const Json leaves = document.flatten();
    for (const auto& [pointer, leaf] : leaves.items()) {
        if (leaf.is_string() ? leaf != unescaped : jsonText(leaf) != written)
            continue;
        const std::string value = leaf.is_string() ? leaf.get<std::string>() : written;
        if (proof.binds("json:" + pointer, value))
            return CaptureOffer{nameFrom(pointer.substr(pointer.rfind('/')), "value"), "json:" + pointer, value};
    }
    return std::nullopt;
}

std::string regexFor(std::string_view text)
{
    std::string pattern;
    for (const char c : text) {
        if (c == ' ' || c == '\t' || c == '\n' || c == '\r')
            pattern += pattern.ends_with("\\s+") ? "" : "\\s+";
        else if (c == '#' || (c == '<' && pattern.ends_with('<')))
            pattern += c == '#' ? "\\x23" : "\\x3c";
        else
            pattern += (contains(R"(\.+*?()|[]{}^$)", {&c, 1}) ? "\\" : "") + std::string(1, c);
    }
    return pattern;
}

// By the text before it, which is lengthened until the first match is this one.
std::optional<CaptureOffer> offerFromContext(std::string_view body, Proof& proof, size_t offset, size_t length)
{
    const std::string value(body.substr(offset, length));
    const char next = offset + length < body.size() ? body[offset + length] : '\n';
    const bool ascii = static_cast<unsigned char>(next) < 0x80;
    const std::string stop = ascii && next > ' ' && !isLetter(next) && !isDigit(next) ? regexFor({&next, 1}) : "";
    const std::vector<std::string> shapes{"(\\d+)", "([^" + (stop.empty() ? "\\s" : stop) + "]+)", "([^\\r\\n]+)",
                                          "(.{" + std::to_string(characterCount(value)) + "})"};
    for (size_t reach = 12; reach <= maxContextBytes; reach *= 2) {
        const size_t start = leading(body, offset - std::min(offset, reach)).size();
        const std::string_view before = body.substr(start, offset - start);
        for (const std::string& shape : shapes) {
            const std::string source = "regex:" + std::string(start == 0 ? "^" : "") + regexFor(before) + shape;
            if (proof.binds(source, value))
                return CaptureOffer{nameFrom(Regex(R"((\w+)\W{1,4}$)").find(before).value_or(""), "value"), source,
                                    value};
        }
    }
    return std::nullopt;
}

std::string insteadThereIs(const std::set<std::string>& names)
{
    return names.empty() ? "there are none" : "there are " + elided(joined({names.begin(), names.end()}, ", "), 200);
}

std::string whyNotInPage(const Capture& capture, const Response& response)
{
    const bool wantsField = capture.kind == Capture::Kind::Input || capture.kind == Capture::Kind::InputPair;
    const std::string tag = capture.kind == Capture::Kind::Form ? "form" : capture.selector.tag;
    const Html page(response.body);
    std::set<std::string> present;
    for (const Html::Element& element : page.elements()) {
        if (wantsField && element.isField() && element.attribute("name"))
            present.insert(*element.attribute("name"));
        else if (capture.kind == Capture::Kind::Attribute && element.matches(capture.selector))
            return "the element has no attribute " + capture.argument;
        else if (!wantsField && element.tag == tag && present.size() < maxTries)
            present.insert(selectorsOf(element, {}).front());
    }
    const std::string what = wantsField ? "field" : tag.empty() ? "element" : tag;
    return "no " + what + " of the page matches" + (wantsField || !tag.empty() ? "; " + insteadThereIs(present) : "");
}

} // namespace

std::vector<CaptureOffer> fieldOffers(const Response& response)
{
    const std::string* type = response.header("Content-Type");
    if (type && !contains(lowered(*type), "html"))
        return {};
    const Html page(response.body);
    const auto& elements = page.elements();
    Proof proof(response);
    std::vector<CaptureOffer> offers;
    for (size_t form = 0, forms = 0; form < elements.size() && forms < maxTries; ++form) {
        if (elements[form].tag != "form")
            continue;
        ++forms;
        const Pairs fields = page.fieldsOf(form);
        const auto selectors = selectorsOf(elements[form], {});
        const auto selector = std::find_if(selectors.begin(), selectors.end(),
                                           [&](const auto& each) { return proof.binds("form:" + each, fields); });
        if (selector != selectors.end())
            offers.push_back({"fields", "form:" + *selector, counted(std::ssize(fields), "field")});
        for (const Html::Element& field : elements) {
            if (field.form == form)
                offerField(offers, proof, field, selector != selectors.end());
        }
    }
    for (const Html::Element& field : elements) {
        if (!field.form)
            offerField(offers, proof, field, false);
    }
    return offers;
}

std::optional<CaptureOffer> offerForBody(const Response& response, size_t offset, size_t length)
{
    if (length == 0 || offset + length > response.body.size())
        return std::nullopt;
    const std::string written = response.body.substr(offset, length);
    Proof proof(response);
    auto offer = offerFromJson(response, proof, written);
    offer = offer ? offer : offerFromMarkup(response, proof, written);
    return offer ? offer : offerFromContext(response.body, proof, offset, length);
}

std::optional<CaptureOffer> offerForHeader(const Response& response, size_t index)
{
    const auto& [name, value] = response.headers.at(index);
    if (equalsIgnoringCase(name, "Set-Cookie")) {
        const auto [cookie, contents] = splitOnce(splitOnce(value, ';').first, '=');
        const std::string source = "cookie:" + std::string(trimmed(cookie));
        if (!Regex(R"(cookie:[\w.$!~-]+)").matchesWhole(source))
            return std::nullopt;
        return CaptureOffer{nameFrom(lowered(cookie), "cookie"), source, std::string(contents)};
    }
    if (!Proof(response).binds("header:" + name, value))
        return std::nullopt;
    return CaptureOffer{nameFrom(lowered(name), "header"), "header:" + name, value};
}

std::string whyUnbound(const Capture& capture, const Response& response)
{
    const std::string status = std::to_string(response.status);
    if (response.failure)
        return "there was no whole response";
    if (capture.kind == Capture::Kind::Cookie)
        return "no response has set that cookie";
    if (capture.kind == Capture::Kind::Location)
        return response.header("Location") ? "the pattern matches nowhere in Location" : "no response had a Location";
    if (capture.kind == Capture::Kind::Header) {
        std::set<std::string> names;
        for (const auto& header : response.headers) {
            if (!lowered(header.first).starts_with("x-basquin-"))
                names.insert(header.first);
        }
        return "the response has no such header; " + insteadThereIs(names);
    }
    if (response.body.empty())
        return "the " + status + " response has no body";
    const std::string context = response.status >= 300 ? "the response is a " + status + ", and " : "";
    if (capture.kind == Capture::Kind::Regex)
        return context + "the pattern matches nowhere in the body";
    if (capture.kind == Capture::Kind::Json)
        return context
            + (Json::accept(response.body) ? "the JSON has no string, number or boolean at that pointer"
                                           : "the body is not JSON");
    return context + whyNotInPage(capture, response);
}

} // namespace basquin
