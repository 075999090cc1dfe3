#include "import/Schemas.h"

#include "grammar/Encoding.h"
#include "grammar/Patterns.h"
#include "import/NameHeuristics.h"

#include <algorithm>
#include <numeric>

namespace basquin::importing {
namespace {

constexpr size_t maxParts = 32;
constexpr size_t maxSchemaDepth = 8;
constexpr int maxNodesInBody = 300;
constexpr size_t maxEnumValues = 200;
constexpr size_t longestChoice = 2000;
constexpr int64_t longestString = 4096;

const Json nothing;

void addChoice(Field& field, const Json& given)
{
    const Json& value = given.is_array() && !given.empty() ? given.front() : given;
    if (!value.is_primitive() || value.is_null() || field.choices.size() == maxEnumValues)
        return;
    const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    if (text.size() <= longestChoice && isUtf8(text) && std::ranges::count(field.choices, text) == 0)
        field.choices.push_back(text);
}

// OpenAPI 3.0 marks a bound as exclusive, and 3.1 gives the exclusive one instead.
Json boundOf(const Schemas::View& schema, std::string_view inclusive, std::string_view exclusive, int inward)
{
    const Json& bound = schema[exclusive].is_number() ? schema[exclusive] : schema[inclusive];
    if (!bound.is_number())
        return nothing;
    if (!schema[exclusive].is_number() && schema[exclusive] != true)
        return bound;
    return schema.type() == "integer" && std::abs(bound.get<double>()) < 1e18
        ? Json(bound.get<int64_t>() + inward)
        : Json(bound.get<double>() + inward / 100.0);
}

void describeNumber(Field& field, const Schemas::View& schema)
{
    const Json least = boundOf(schema, "minimum", "exclusiveMinimum", 1);
    const Json most = boundOf(schema, "maximum", "exclusiveMaximum", -1);
    addChoice(field, least);
    addChoice(field, most);
    if (least.is_number_integer() && most.is_number_integer())
        addChoice(field, std::midpoint(least.get<int64_t>(), most.get<int64_t>()));
    if (field.choices.empty())
        addChoice(field, 1);
    if (most.is_null() && (least.is_null() || least <= 1))
        field.wider = {least.is_null() ? "<int>" : "~[1-9][0-9]{0,8}"};
}

std::optional<std::string> structureForString(const Schemas::View& schema)
{
    static const std::string date = "20[0-9]{2}-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])";
    static const std::map<std::string, std::string> formats{
        {"uuid", "[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"},
        {"date", date},
        {"date-time", date + "T[01][0-9]:[0-5][0-9]:00Z"},
        {"email", "[a-z]{3,8}@example.invalid"},
        {"uri", "https://example.invalid/[a-z]{1,8}"},
        {"byte", "([A-Za-z0-9]{4}){1,8}"}};
    if (auto structure =
            schema["pattern"].is_string() ? structureForPattern(schema["pattern"].get<std::string>()) : std::nullopt)
        return structure;
    if (schema["format"].is_string() && formats.contains(schema["format"].get<std::string>()))
        return formats.at(schema["format"].get<std::string>());
    const auto length = [&](const char* keyword, int64_t least, int64_t usual) {
        return std::clamp(schema[keyword].is_number_integer() ? schema[keyword].get<int64_t>() : usual, least,
                          longestString);
    };
    if (schema["minLength"].is_null() && schema["maxLength"].is_null())
        return std::nullopt;
    const int64_t least = length("minLength", 0, 1);
    return "[a-z]{" + std::to_string(least) + "," + std::to_string(length("maxLength", least, least + 16)) + "}";
}

void describeString(Field& field, const Schemas::View& schema)
{
    const auto structure = structureForString(schema);
    field.wider = {structure ? "~" + *structure : "<string>"};
    std::string sample = structure ? "" : "sample";
    Random random(1);
    if (structure)
        std::get<Structure>(parseStructure(*structure)).generate(random, sample);
    if (field.choices.empty())
        field.choices = {sample};
}

} // namespace

const Json& Schemas::View::operator[](std::string_view keyword) const
{
    const auto holder = std::ranges::find_if(m_parts, [&](const Json* part) { return part->contains(keyword); });
    return holder == m_parts.end() ? nothing : member(**holder, keyword);
}

std::string Schemas::View::type() const
{
    for (const Json& type : (*this)["type"]) { // one name, or in 3.1 a list
        if (type.is_string() && type != "null")
            return type.get<std::string>();
    }
    return (*this)["properties"].is_object() ? "object" : (*this)["items"].is_object() ? "array" : "";
}

std::map<std::string, const Json*> Schemas::View::properties() const
{
    std::map<std::string, const Json*> all;
    for (const Json* part : m_parts) {
        for (const auto& property : member(*part, "properties").items()) {
            if (member(property.value(), "readOnly") != true && all.size() < maxNodesInBody)
                all.try_emplace(property.key(), &property.value());
        }
    }
    return all;
}

std::set<std::string> Schemas::View::propertyNames() const
{
    std::set<std::string> names;
    for (const Json* part : m_parts) {
        for (const auto& property : member(*part, "properties").items())
            names.insert(property.key());
    }
    return names;
}

bool Schemas::View::isRequired(std::string_view property) const
{
    return std::ranges::any_of(m_parts, [&](const Json* part) {
        const Json& names = member(*part, "required");
        return std::find(names.begin(), names.end(), Json(property)) != names.end();
    });
}

const Json& Schemas::resolve(const Json& node)
{
    const Json* current = &node;
    for (size_t hops = 0; !textOf(*current, "$ref").empty(); ++hops) {
        const std::string reference(textOf(*current, "$ref"));
        try {
            current = reference.starts_with('#') && hops < maxParts
                ? &m_document.at(Json::json_pointer(percentDecoded(reference.substr(1), false)))
                : nullptr;
        } catch (const Json::exception&) {
            current = nullptr;
        }
        if (!current) {
            m_unresolved.insert(reference);
            return nothing;
        }
    }
    return *current;
}

void Schemas::gather(const Json& schema, View& view)
{
    const Json& resolved = resolve(schema);
    if (view.m_parts.size() == maxParts || std::ranges::count(view.m_parts, &resolved) > 0)
        return;
    view.m_parts.push_back(&resolved);
    for (const Json& part : member(resolved, "allOf"))
        gather(part, view);
    for (const char* keyword : {"oneOf", "anyOf"}) {
        if (const Json& options = member(resolved, keyword); options.is_array() && !options.empty())
            gather(options.front(), view);
    }
}

Schemas::View Schemas::view(const Json& schema)
{
    View view;
    gather(schema, view);
    return view;
}

Field Schemas::scalar(Field::Place place, std::string_view name, const Json& schema,
                      const std::vector<const Json*>& examples)
{
    const View outer = view(schema);
    const View item = outer.type() == "array" ? view(outer["items"]) : outer;
    const std::string type = item.type();
    Field field{place, std::string(name)};
    for (const Json* example : examples)
        addChoice(field, *example);
    for (const char* keyword : {"example", "default", "const"})
        addChoice(field, outer[keyword].is_null() ? item[keyword] : outer[keyword]);
    for (const char* keyword : {"examples", "enum"}) {
        for (const Json& value : item[keyword])
            addChoice(field, value);
    }
    const bool closed = !field.choices.empty() && (item["enum"].is_array() || !item["const"].is_null());
    if (type == "boolean")
        field.choices = {"true", "false"};
    else if (!closed && (type == "integer" || type == "number"))
        describeNumber(field, item);
    else if (!closed && (item["format"] == "password" || namesCredential(name)))
        return {place, std::string(name), "", "", "", false, true};
    else if (!closed)
        describeString(field, item);
    field.value = field.choices.front();
    if (place == Field::Place::Json)
        appendJsonEscaped(field.written, field.value);
    else
        field.written = place == Field::Place::Header ? field.value : percentEncoded(field.value);
    return field;
}

bool Schemas::writeJson(std::string_view name, const Json& schema, const Json& given)
{
    const Json* resolved = &resolve(schema);
    if (--m_nodesLeft < 0 || m_open.size() == maxSchemaDepth
        || (!resolved->is_null() && std::ranges::count(m_open, resolved) > 0))
        return false;
    const View parts = view(schema);
    const Json& example = given.is_null() ? parts["example"] : given;
    const std::string type = parts.type().empty() ? example.type_name() : parts.type();
    m_open.push_back(resolved);
    if (type == "object") {
        auto properties = parts.properties();
        const bool described = !properties.empty();
        for (auto item = example.begin(); !described && example.is_object() && item != example.end(); ++item)
            properties[item.key()] = &nothing;
        m_before += '{';
        for (const auto& [key, property] : properties) {
            if (!parts.isRequired(key) && m_omits(key, m_open.size() == 1))
                continue;
            const size_t start = m_before.size();
            m_before += (m_before.ends_with('{') ? "" : ",") + jsonText(key) + ":";
            if (!writeJson(key, *property, member(example, key)))
                m_before.resize(start);
        }
        m_before += '}';
    } else if (type == "array") {
        m_before += '[';
        writeJson(name, parts["items"], example.is_array() && !example.empty() ? example.front() : nothing);
        m_before += ']';
    } else {
        const Json inferred = {{"type", type}};
        Field field = scalar(Field::Place::Json, name, resolved->is_null() ? inferred : schema, {&example});
        const std::string quote = isAmong(type, "integer number boolean") ? "" : "\"";
        field.before = std::exchange(m_before, quote) + quote;
        m_fields.push_back(std::move(field));
    }
    m_open.pop_back();
    return true;
}

std::vector<Field> Schemas::jsonBody(const Json& schema, const Json& example, Omits omits)
{
    m_omits = std::move(omits);
    m_nodesLeft = maxNodesInBody;
    writeJson("body", schema, example);
    m_fields.push_back({Field::Place::Json, "", std::exchange(m_before, {}), "", "", true});
    return std::exchange(m_fields, {});
}

std::vector<const Json*> examplesOf(const Json& holder, Schemas& schemas)
{
    std::vector<const Json*> examples;
    if (!member(holder, "example").is_null())
        examples.push_back(&member(holder, "example"));
    for (const Json& example : member(holder, "examples"))
        examples.push_back(&member(schemas.resolve(example), "value"));
    return examples;
}

} // namespace basquin::importing
