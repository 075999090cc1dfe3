#include "http/Capturing.h"

#include "common/Json.h"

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

const Html& Capturing::page()
{
    return m_page ? *m_page : m_page.emplace(m_response.body);
}

std::optional<Captured> Capturing::take(const Capture& capture)
{
    switch (capture.kind) {
    case Capture::Kind::Header:
        return present(m_response.header(capture.argument));
    case Capture::Kind::Cookie:
        return present(m_cookies.valueOf(capture.argument));
    case Capture::Kind::Json:
        return fromJson(m_response.body, capture.argument);
    case Capture::Kind::Regex:
        return capture.pattern.find(m_response.body);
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
        if (capture.kind == Capture::Kind::Input && name && *name == capture.argument)
            return element.value;
        if (capture.kind == Capture::Kind::InputPair && name && capture.pattern.matchesWhole(*name)
            && capture.valuePattern.matchesWhole(element.value))
            return Pairs{{*name, element.value}};
        if (capture.kind == Capture::Kind::Form && element.tag == "form" && element.matches(capture.selector))
            return page().fieldsOf(i);
        if (capture.kind == Capture::Kind::Attribute && element.matches(capture.selector)
            && element.attribute(capture.argument))
            return *element.attribute(capture.argument);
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
