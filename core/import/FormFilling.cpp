#include "import/FormFilling.h"

#include "import/Dissect.h"
#include "import/Words.h"

#include <algorithm>

namespace basquin::importing {
namespace {

using Place = Field::Place;

constexpr size_t maxButtons = 4;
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

Field typedField(Place place, const std::string& name, const Html::Element& element)
{
    static const std::map<std::string, std::string> samples{{"number", "1"},
                                                            {"range", "1"},
                                                            {"email", "someone@example.com"},
                                                            {"url", "https://example.invalid/"},
                                                            {"date", "2024-01-31"},
                                                            {"time", "12:00"},
                                                            {"tel", "555-0100"}};
    const std::string type = element.inputType();
    const std::string sample = samples.contains(type) ? samples.at(type) : "sample";
    Field field = formField(place, name, element.value.empty() || type == "password" ? sample : element.value);
    field.wider = {parseInteger(field.value) ? "<int>" : "<string>", "<empty>"};
    if (element.tag == "textarea")
        field.wider.emplace_back("<long>");
    return field;
}

// Gathers a form's fields and buttons in document order.
struct Filler {
    Place place = Place::Form;
    bool multipart = false;
    std::vector<Field> fields;
    std::vector<Field> buttons;
    bool inSelect = false;

    void add(const Html::Element& element, const std::string& name)
    {
        const std::string type = element.tag == "button" ? attributeOr(element, "type", "submit") : element.inputType();
        const auto same = std::ranges::find(fields, name, &Field::name);
        if (type == "submit") {
            buttons.push_back(formField(place, name, element.value));
            buttons.back().fixed = true;
        } else if (type == "file" && multipart) {
            fields.push_back(fileField(name, "", "text/plain", ""));
        } else if (type == "radio" && same != fields.end()) {
            addChoice(*same, element.value);
        } else if (type == "hidden") {
            fields.push_back(formField(place, name, element.value));
        } else if (type == "radio" || type == "checkbox" || element.tag == "select") {
            fields.push_back(formField(place, name, element.value));
            addChoice(fields.back(), element.value);
            inSelect = element.tag == "select";
        } else if (!isAmong(type, "button image reset file")) {
            fields.push_back(typedField(place, name, element));
        }
    }
};

} // namespace

std::vector<Call> fillForm(const Page& page, size_t form, const std::string& origin)
{
    const auto& elements = page.elements();
    const auto action = page.actionOf(elements[form]);
    if (!action)
        return {};
    const bool posts = equalsIgnoringCase(attributeOr(elements[form], "method", ""), "post");
    Filler filler{posts ? Place::Form : Place::Query,
                  posts && contains(lowered(attributeOr(elements[form], "enctype", "")), "multipart")};
    for (size_t i = form + 1; i < elements.size() && elements[i].tag != "form"; ++i) {
        const Html::Element& element = elements[i];
        const std::string name = attributeOr(element, "name", "");
        filler.inSelect &= element.tag == "option" || element.tag == "optgroup";
        if (filler.inSelect && element.tag == "option")
            addChoice(filler.fields.back(), element.value);
        else if ((element.form == form || element.tag == "button") && !name.empty() && !element.attribute("disabled"))
            filler.add(element, name);
    }

    Call call = dissect(posts ? "POST" : "GET", origin + (posts ? *action : std::string(splitOnce(*action, '?').first)),
                        {}, "");
    call.bodyKind = filler.multipart ? Step::Body::Multipart : Step::Body::Form;
    call.fields.insert(call.fields.end(), filler.fields.begin(), filler.fields.end());
    std::vector<Call> calls(std::clamp<size_t>(filler.buttons.size(), 1, maxButtons), call);
    for (size_t i = 0; i < std::min(calls.size(), filler.buttons.size()); ++i)
        calls[i].fields.push_back(filler.buttons[i]);
    return calls;
}

} // namespace basquin::importing
