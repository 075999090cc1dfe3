#include "import/OpenApiParameters.h"

#include "grammar/Encoding.h"
#include "import/Placeholders.h"
#include "import/SchemaDocuments.h"

namespace basquin::importing {
namespace {

constexpr int maxParameterDepth = 3;
constexpr size_t maxPairsOfParameter = 50;

void offerOnly(Field& field, const std::string& value)
{
    field.choices = {value};
    field.wider.clear();
    setValue(field, value);
}

// A list of one item is that item, so a longer one is a further choice unless the schema demands it.
void offerList(Field& field, const Schemas::View& array, std::string_view separator)
{
    const size_t count = std::max<size_t>(array.itemCount(), 2);
    if (field.choices.empty() || array["maxItems"] == 1
        || (array.itemCount() < 2 && field.choices.size() < 2 && array["uniqueItems"] == true))
        return;
    std::vector<std::string> items;
    for (size_t i = 0; i < count; ++i)
        items.push_back(field.choices[i % field.choices.size()]);
    if (array.itemCount() > 1)
        offerOnly(field, joined(items, separator));
    else
        field.choices.push_back(joined(items, separator));
}

// "a,1,b,2", or exploded "a=1,b=2".
std::string joinedMembers(Schemas& schemas, const Schemas::View& object, std::string_view separator, bool exploded)
{
    std::vector<std::string> members;
    for (const auto& [name, property] : object.properties()) {
        const Field field = schemaField(schemas, Field::Place::Header, name, *property, {});
        members.push_back(name + std::string(exploded ? "=" : separator)
                          + (field.secret ? placeholderFor(name) : field.value));
    }
    return joined(members, separator);
}

class PairWriter {
public:
    PairWriter(Schemas& schemas, Field::Place place, bool brackets)
        : m_schemas(schemas)
        , m_place(place)
        , m_brackets(brackets)
    {
    }

    // Members of members are named as Spring binds them, "address.city", since OpenAPI leaves that open.
    void add(const std::string& name, const Json& schema, const std::vector<const Json*>& examples, bool optional,
             int depth)
    {
        const Schemas::View view = m_schemas.view(schema);
        if (view.type() != "object") {
            const size_t count = view.type() == "array" ? std::max<size_t>(view.itemCount(), 1) : 1;
            for (size_t i = 0; i < count && fields.size() < maxPairsOfParameter; ++i) {
                Field& field = fields.emplace_back(schemaField(m_schemas, m_place, name, schema, examples));
                field.before = percentEncoded(name) + "=";
                field.optional = optional;
            }
            return;
        }
        const Json& example = examples.empty() || examples.front()->is_null() ? view["example"] : *examples.front();
        auto properties = view.properties();
        if (properties.empty())
            properties[example.is_object() && !example.empty() ? example.begin().key() : "name"] =
                &view["additionalProperties"];
        for (const auto& [key, property] : properties) {
            const std::string inner = m_brackets ? name + "[" + key + "]" : depth == 0 ? key : name + "." + key;
            if (depth < maxParameterDepth && fields.size() < maxPairsOfParameter && --m_stepsLeft > 0)
                add(inner, *property, {&member(example, key)}, optional || !view.isRequired(key), depth + 1);
        }
    }

    std::vector<Field> fields;

private:
    Schemas& m_schemas;
    Field::Place m_place;
    bool m_brackets;
    int m_stepsLeft = 300;
};

} // namespace

Field parameterField(Schemas& schemas, Field::Place place, std::string_view name, const Json& parameter)
{
    const Json& content = member(parameter, "content");
    const bool hasContent = content.is_object() && !content.empty();
    const Json& holder = hasContent ? content.front() : parameter;
    const Json& schema = member(holder, "schema");
    const auto examples = examplesOf(holder, schemas);
    const Schemas::View view = schemas.view(schema);
    const auto style = textOf(parameter, "style");
    const std::string_view separator = style == "spaceDelimited" ? " "
        : style == "pipeDelimited"                               ? "|"
        : style == "tabDelimited"                                ? "\t"
                                                                 : ",";
    Field field = schemaField(schemas, place, name, schema, examples);
    if (hasContent && contains(content.begin().key(), "json") && (view.type() == "object" || view.type() == "array")) {
        const Omits none = [](const std::string&, bool) { return false; };
        field.secret = false;
        offerOnly(field,
                  textOfDocument(
                      jsonDocument(schemas, schema, examples.empty() ? view["example"] : *examples.front(), none)));
    } else if (view.type() == "array") {
        offerList(field, view, separator);
    } else if (view.type() == "object" && !view.properties().empty()) {
        field.secret = false;
        offerOnly(field, joinedMembers(schemas, view, separator, member(parameter, "explode") == true));
    }
    field.before = style == "label" ? "." : style == "matrix" ? ";" + percentEncoded(name) + "=" : "";
    return field;
}

std::vector<Field> pairFields(Schemas& schemas, Field::Place place, std::string_view name, const Json& parameter)
{
    const auto style = textOf(parameter, "style");
    const Json& explode = member(parameter, "explode");
    const bool exploded =
        style == "deepObject" || (explode.is_boolean() ? explode == true : style.empty() || style == "form");
    if (!exploded || parameter.contains("content")) {
        Field field = parameterField(schemas, place, name, parameter);
        field.before = percentEncoded(name) + "=";
        return {field};
    }
    PairWriter writer(schemas, place, style == "deepObject");
    writer.add(std::string(name), member(parameter, "schema"), examplesOf(parameter, schemas), false, 0);
    return std::move(writer.fields);
}

} // namespace basquin::importing
