#include "import/PageControls.h"

#include "grammar/Destructive.h"
#include "import/NameHeuristics.h"

#include <algorithm>

namespace basquin::importing {

std::optional<std::string> linkOf(const Html::Element& element)
{
    static const Regex refreshTarget(R"((?i)^\s*\d+\s*;\s*url\s*=\s*['"]?([^'"]+))");
    const char* name = isAmong(element.tag, "a area") ? "href" : isAmong(element.tag, "frame iframe") ? "src" : "";
    if (const std::string* content = element.tag == "meta" ? element.attribute("content") : nullptr)
        return refreshTarget.find(*content);
    return element.attribute(name) ? std::optional(*element.attribute(name)) : std::nullopt;
}

std::string labelOf(const Html::Element& control)
{
    std::string label = control.label;
    for (const auto& [name, value] : control.attributes) {
        const bool isText = name == "value" && control.tag == "input";
        if (isText || isAmong(name, "id name alt title aria-label class data-action data-original-title data-bs-title"))
            label += "\n" + value;
        else if (name == "src")
            label += "\n" + value.substr(value.rfind('/') + 1);
    }
    return label;
}

bool asksToConfirm(const Html::Element& control)
{
    return std::ranges::any_of(control.attributes, [](const auto& attribute) {
        return contains(attribute.first, "confirm")
            || (attribute.first.starts_with("on") && contains(lowered(attribute.second), "confirm"));
    });
}

std::string scriptedMethodOf(const Html::Element& control)
{
    for (const auto& [name, value] : control.attributes) {
        const std::string method = isAmong(name, "data-method data-turbo-method data-ajax-method up-method") ? value
            : name.starts_with("hx-") || name.starts_with("data-hx-") ? name.substr(name.rfind('-') + 1)
                                                                      : "";
        if (isAmong(uppered(method), "POST PUT PATCH DELETE"))
            return uppered(method);
    }
    return {};
}

bool looksDestructive(const Html::Element& control)
{
    const std::string label = labelOf(control);
    const auto text = trimmed(control.label);
    return asksToConfirm(control) || readsAsDestructive(label) || text == "×" || equalsIgnoringCase(text, "x");
}

} // namespace basquin::importing
