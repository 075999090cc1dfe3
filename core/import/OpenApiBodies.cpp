#include "import/OpenApiBodies.h"

#include "import/CallParser.h"
#include "import/OpenApiParameters.h"

#include <algorithm>

namespace basquin::importing {
namespace {

// The first of a list, and a real type for a range such as "image/*".
std::string concreteType(std::string_view declared)
{
    std::string type(trimmed(splitOnce(declared, ',').first));
    if (!contains(type, "*"))
        return type;
    if (type.starts_with("*/") || contains(type, "json"))
        return "application/json";
    return type.starts_with("text/") ? "text/plain"
        : type.starts_with("image/") ? "image/png"
                                     : "application/octet-stream";
}

Step::Body bodyKindOf(const std::string& type)
{
    static const Regex xml(R"([/+]xml\b)");
    return contains(type, "json")                 ? Step::Body::Json
        : contains(type, "x-www-form-urlencoded") ? Step::Body::Form
        : type.starts_with("multipart/")          ? Step::Body::Multipart
        : xml.find(type)                          ? Step::Body::Xml
                                                  : Step::Body::Text;
}

Field describedUpload(const std::string& name, std::string_view declared)
{
    const std::string type = declared.starts_with("*/") ? "" : concreteType(declared);
    static const Regex ending("/(png|jpeg|gif|pdf|csv|json|xml|zip|html)$");
    return fileField(name, "sample." + ending.find(type).value_or("txt"), type, "");
}

class FormWriter {
public:
    FormWriter(Call& call, Schemas& schemas, NoteList& notes, const Omits& omits)
        : m_call(call)
        , m_schemas(schemas)
        , m_notes(notes)
        , m_omits(omits)
    {
    }

    void addAll(const Json& media, const Json& example)
    {
        const Schemas::View form = m_schemas.view(member(media, "schema"));
        for (const auto& [name, property] : form.properties()) {
            if (form.isRequired(name) || !m_omits(name, true))
                add(name, *property, member(member(media, "encoding"), name), member(example, name));
        }
    }

private:
    void add(const std::string& name, const Json& schema, const Json& encoding, const Json& example)
    {
        const Schemas::View view = m_schemas.view(schema);
        const bool isArray = view.type() == "array";
        const Schemas::View item = isArray ? m_schemas.view(view.item(0)) : view;
        const bool multipart = m_call.bodyKind == Step::Body::Multipart;
        const std::string type = concreteType(textOf(encoding, "contentType"));
        const bool styled = !member(encoding, "style").is_null() || !member(encoding, "explode").is_null();
        if (multipart && item.isFile()) {
            const Json& own = item["contentMediaType"];
            m_notes.add(uploadsNote, name);
            m_call.fields.insert(m_call.fields.end(), isArray ? view.itemCount() : 1,
                                 describedUpload(name,
                                                 type.empty() && own.is_string()
                                                     ? own.get<std::string>()
                                                     : std::string(textOf(encoding, "contentType"))));
        } else if (!styled && (item.type() == "object" || (isArray && contains(type, "json")))) {
            const bool xml = bodyKindOf(type) == Step::Body::Xml;
            const Omits inner = [this](const std::string& key, bool) { return m_omits(key, false); };
            const std::string text =
                textOfDocument((xml ? xmlDocument : jsonDocument)(m_schemas, schema, example, inner));
            Field& field = m_call.fields.emplace_back(typedField(name,
                                                                 !multipart         ? ""
                                                                     : type.empty() ? "application/json"
                                                                                    : type,
                                                                 text));
            field.fixed = true;
        } else {
            const Json parameter{{"schema", schema},
                                 {"example", example},
                                 {"style", member(encoding, "style")},
                                 {"explode", member(encoding, "explode")}};
            std::ranges::move(pairFields(m_schemas, Field::Place::Form, name, parameter),
                              std::back_inserter(m_call.fields));
        }
    }

    Call& m_call;
    Schemas& m_schemas;
    NoteList& m_notes;
    const Omits& m_omits;
};

} // namespace

void addDescribedBody(Call& call, const Json& content, Schemas& schemas, NoteList& notes, const Omits& omits)
{
    if (!content.is_object() || content.empty())
        return;
    const auto rankOf = [](const auto& media) {
        const Step::Body kind = bodyKindOf(concreteType(media.first));
        return std::tuple(contains(media.first, "*"), kind != Step::Body::Json, kind);
    };
    const auto& [declared, media] = *std::ranges::min_element(content.get_ref<const Json::object_t&>(), {}, rankOf);
    const std::string type = concreteType(declared);
    const Json& schema = member(media, "schema");
    const auto examples = examplesOf(media, schemas);
    const auto view = schemas.view(schema);
    const Json& example = examples.empty() ? view["example"] : *examples.front();
    const std::string subject = call.method + " " + call.target;
    call.bodyKind = bodyKindOf(type);
    if (call.bodyKind == Step::Body::Form || call.bodyKind == Step::Body::Multipart) {
        const size_t before = call.fields.size();
        FormWriter(call, schemas, notes, omits).addAll(media, example);
        if (call.fields.size() == before && view.propertyNames().empty())
            notes.add("The document names no field for the form of", subject);
        return;
    }
    call.contentType = type == "application/json" ? "" : type;
    std::vector<Field> fields;
    if (call.bodyKind == Step::Body::Json) {
        fields = jsonDocument(schemas, schema, example, omits);
    } else if (example.is_string()) {
        fields = {{Field::Place::Text, "body", "", example.get<std::string>(), example.get<std::string>(), true}};
    } else if (call.bodyKind == Step::Body::Xml) {
        fields = xmlDocument(schemas, schema, example, omits);
        if (const auto root = schemas.view(schema); root.name().empty() && textOf(root["xml"], "name").empty())
            notes.add("The name of the root element is a guess for", subject);
    } else {
        fields = {{Field::Place::Text, "body", "", "sample", "sample"}};
        notes.add("Sample text stands in for the body of", subject);
    }
    std::ranges::move(fields, std::back_inserter(call.fields));
}

} // namespace basquin::importing
