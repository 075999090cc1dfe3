#include "import/FormFilling.h"

#include "grammar/Destructive.h"
#include "grammar/Patterns.h"
#include "import/CallParser.h"
#include "import/NameHeuristics.h"
#include "import/PageControls.h"
#include "import/SchemaValues.h"

#include <algorithm>

namespace basquin::importing {
namespace {

using Place = Field::Place;

constexpr size_t maxButtons = 6;
constexpr size_t maxChoices = 50;

std::string attributeOr(const Html::Element& element, std::string_view name, const std::string& fallback)
{
    const std::string* value = element.attribute(name);
    return value ? *value : fallback;
}

void addChoice(Field& field, const std::string& value)
{
    if (field.choices.size() < maxChoices && std::ranges::count(field.choices, value) == 0)
        field.choices.push_back(value);
}

// By its pattern, or by lengths that the usual values would break.
std::optional<std::string> structureOfInput(const Html::Element& element)
{
    constexpr int64_t usualLength = 16;
    if (const std::string* pattern = element.attribute("pattern"))
        return structureForPattern("^(?:" + *pattern + ")$");
    const int64_t least = std::clamp<int64_t>(parseInteger(attributeOr(element, "minlength", "")).value_or(1), 1, 2000);
    const int64_t most = std::clamp<int64_t>(parseInteger(attributeOr(element, "maxlength", "")).value_or(INT64_MAX),
                                             least, least + usualLength);
    if ((least <= usualLength / 4 && most >= usualLength) || !isAmong(element.inputType(), "text search "))
        return std::nullopt;
    return "[a-z]{" + std::to_string(std::min(most, std::max(least, usualLength / 2))) + "}";
}

Field typedField(Place place, const std::string& name, const Html::Element& element)
{
    static const std::map<std::string, std::string> samples{{"number", "1"},
                                                            {"range", "1"},
                                                            {"email", "someone@example.invalid"},
                                                            {"url", "https://example.invalid/"},
                                                            {"date", "2024-01-31"},
                                                            {"time", "12:00"},
                                                            {"tel", "555-0100"}};
    const std::string type = element.inputType();
    const std::string sample = samples.contains(type) ? samples.at(type) : "sample";
    Field field = formField(place, name, element.value.empty() || type == "password" ? sample : element.value);
    field.password = type == "password";
    field.wider = {parseInteger(field.value) ? "<int>" : "<string>", "<empty>"};
    if (element.tag == "textarea")
        field.wider.emplace_back("<long>");
    if (const auto structure = structureOfInput(element)) {
        Random random(1);
        field.wider.insert(field.wider.begin(), "~" + *structure);
        setValue(field, element.value.empty() ? sampleOfStructure(*structure, random) : element.value);
    } else if (const auto least = parseInteger(attributeOr(element, "min", "")); least && element.value.empty()) {
        setValue(field,
                 std::to_string(std::max<int64_t>(
                     *least, std::min<int64_t>(1, parseInteger(attributeOr(element, "max", "")).value_or(1)))));
    } else if (element.attribute("min") && element.value.empty()) {
        setValue(field, *element.attribute("min"));
    }
    return field;
}

std::string controlTypeOf(const Html::Element& element)
{
    return element.tag == "button" ? lowered(attributeOr(element, "type", "submit")) : element.inputType();
}

// Gathers a form's fields in document order.
struct FieldCollector {
    Place place = Place::Form;
    bool multipart = false;
    std::vector<Field> fields;
    bool inSelect = false;

    void add(const Html::Element& element)
    {
        inSelect &= element.tag == "option" || element.tag == "optgroup";
        if (inSelect && element.tag == "option")
            addChoice(fields.back(), element.value);
        const std::string name = attributeOr(element, "name", "");
        if (!element.isField() || name.empty() || element.attribute("disabled"))
            return;
        const std::string type = element.inputType();
        const auto same = std::ranges::find(fields, name, &Field::name);
        if (type == "file" && multipart) {
            fields.push_back(fileField(name, "", "text/plain", ""));
        } else if (type == "radio" && same != fields.end()) {
            addChoice(*same, element.value);
        } else if (type == "hidden") {
            fields.push_back(formField(place, name, element.value));
        } else if (type == "radio" || type == "checkbox" || element.tag == "select") {
            fields.push_back(formField(place, name, element.value));
            fields.back().optional = element.tag != "select";
            addChoice(fields.back(), element.value);
            inSelect = element.tag == "select";
        } else if (!isAmong(type, "submit button image reset file")) {
            fields.push_back(typedField(place, name, element));
        }
    }
};

// A button may have an action and a method of its own. Without one, the form is submitted as by a script.
std::optional<Call> submissionOf(const Page& page, size_t formIndex, const Html::Element& button,
                                 const std::string& origin)
{
    const auto& elements = page.elements();
    const Html::Element& form = elements[formIndex];
    const auto action =
        button.attribute("formaction") ? page.resolve(*button.attribute("formaction")) : page.actionOf(form);
    if (!action)
        return std::nullopt;
    const std::string method = uppered(attributeOr(button, "formmethod", attributeOr(form, "method", "")));
    const bool posts = method == "POST";
    FieldCollector collector{posts ? Place::Form : Place::Query,
                             posts && contains(lowered(attributeOr(form, "enctype", "")), "multipart")};
    for (size_t i = formIndex + 1; i < elements.size() && elements[i].tag != "form"; ++i) {
        if (elements[i].form == formIndex || !elements[i].isField())
            collector.add(elements[i]);
        else
            collector.inSelect = false;
    }
    if (const std::string name = attributeOr(button, "name", ""); !name.empty() && controlTypeOf(button) == "submit") {
        collector.fields.push_back(formField(collector.place, name, button.value));
        collector.fields.back().fixed = true;
    }

    Call call = parseCall(posts ? "POST" : "GET",
                          origin + (posts ? *action : std::string(splitOnce(*action, '?').first)), {}, "");
    call.bodyKind = collector.multipart ? Step::Body::Multipart : Step::Body::Form;
    call.fields.insert(call.fields.end(), collector.fields.begin(), collector.fields.end());
    for (const std::string& named : {method, scriptedMethodOf(form), scriptedMethodOf(button)})
        call.withheld |= named == "DELETE" || isOverwritingMethod(named);
    call.withheld |= looksDestructive(form) || looksDestructive(button);
    return call;
}

} // namespace

std::vector<Call> fillForm(const Page& page, size_t form, const std::string& origin)
{
    std::vector<Html::Element> buttons;
    Html::Element scripted; // the most telling of the buttons that only run a script
    for (const Html::Element& element : page.elements()) {
        if (element.form != form || element.attribute("disabled"))
            continue;
        if (isAmong(controlTypeOf(element), "submit image") && buttons.size() < maxButtons)
            buttons.push_back(element);
        else if (controlTypeOf(element) == "button" && looksDestructive(element))
            scripted = element;
    }
    if (buttons.empty())
        buttons.push_back(scripted);

    // Buttons that send the same request cannot be told apart by the application, so one label speaks for all.
    std::vector<Call> calls;
    for (const Html::Element& button : buttons) {
        auto call = submissionOf(page, form, button, origin);
        const auto same = std::ranges::find_if(calls, [&](const Call& each) {
            return call && each.method == call->method && each.target == call->target
                && std::ranges::equal(each.fields, call->fields, [](const Field& one, const Field& other) {
                       return one.name == other.name && one.value == other.value;
                   });
        });
        if (same != calls.end())
            same->withheld |= call->withheld;
        else if (call)
            calls.push_back(std::move(*call));
    }
    return calls;
}

} // namespace basquin::importing
