#include "http/Capturing.h"

#include "common/Json.h"
#include "grammar/Encoding.h"

namespace basquin {
namespace {

std::optional<Captured> fromJson(const std::string& body, const std::string& pointer)
{
    try {
        const Json document = Json::parse(body);
        const Json& value = document.at(Json::json_pointer(pointer));
        if (value.is_primitive() && !value.is_null())
            return value.is_string() ? value.get<std::string>() : jsonText(value);
        return std::nullopt;
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

std::optional<Captured> present(const std::string* value)
{
    return value ? std::optional<Captured>(*value) : std::nullopt;
}

} // namespace

const Charset& Capturing::charset()
{
    return m_charset ? *m_charset : m_charset.emplace(m_response);
}

const Html& Capturing::page()
{
    return m_page ? *m_page : m_page.emplace(charset().decoded(m_response.body));
}

Pairs Capturing::submitted(Pairs fields, const Html::Element* form)
{
    const std::string* accepted = form ? form->attribute("accept-charset") : nullptr;
    const Charset bytes = accepted ? Charset(*accepted) : charset();
    for (auto& [name, value] : fields) {
        replaceAll(value, "\r\n", "\n");
        replaceAll(value, "\n", "\r\n");
        std::tie(name, value) = std::pair(bytes.encoded(name), bytes.encoded(value));
    }
    return fields;
}

std::optional<Captured> Capturing::take(const Capture& capture)
{
    switch (capture.kind) {
    case Capture::Kind::Header:
        return present(m_response.header(capture.argument));
    case Capture::Kind::Location: {
        const std::string* location = m_response.header("Location");
        const auto found = location ? capture.pattern.find(*location) : std::nullopt;
        return found ? std::optional<Captured>(percentDecoded(*found, false)) : std::nullopt;
    }
    case Capture::Kind::Cookie:
        return present(m_cookies.valueOf(capture.argument));
    case Capture::Kind::Json:
        return fromJson(m_response.body, capture.argument);
    case Capture::Kind::Regex: {
        const auto found = capture.pattern.find(charset().decoded(m_response.body));
        return found ? std::optional<Captured>(charset().encoded(*found)) : std::nullopt;
    }
    default:
        return m_response.body.empty() ? std::nullopt : fromPage(capture);
    }
}

std::optional<Captured> Capturing::fromPage(const Capture& capture)
{
    const auto& elements = page().elements();
    for (size_t i = 0; i < elements.size(); ++i) {
        const Html::Element& element = elements[i];
        const std::string* name = element.isField() ? element.attribute("name") : nullptr;
        const Html::Element* form = element.form ? &elements[*element.form] : nullptr;
        if (capture.kind == Capture::Kind::Input && name && *name == capture.argument)
            return submitted({{*name, element.value}}, form).front().second;
        if (capture.kind == Capture::Kind::InputPair && name && capture.pattern.matchesWhole(*name)
            && capture.valuePattern.matchesWhole(element.value))
            return submitted({{*name, element.value}}, form);
        if (capture.kind == Capture::Kind::Form && element.tag == "form" && element.matches(capture.selector))
            return submitted(page().fieldsOf(i), &element);
        if (capture.kind == Capture::Kind::Attribute && element.matches(capture.selector)
            && element.attribute(capture.argument))
            return page().againstBase(element, capture.argument);
    }
    return std::nullopt;
}

bool Capturing::asksForPassword()
{
    const auto& elements = page().elements();
    return std::any_of(elements.begin(), elements.end(),
                       [](const auto& each) { return each.inputType() == "password"; });
}

} // namespace basquin
