#include "import/Schemas.h"

#include "grammar/Encoding.h"

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr size_t maxParts = 32;
constexpr size_t maxProperties = 300;
constexpr int64_t maxItemsSent = 50;

const Json nothing;

// A discriminator's mapping may give a schema's name in place of a reference.
std::string referenceInMapping(const Json& target)
{
    const std::string text = target.is_string() ? target.get<std::string>() : "";
    return contains(text, "/") || contains(text, "#") ? text : "#/components/schemas/" + text;
}

// Swagger 2 gives only the name.
std::string_view discriminatorOf(const Json& schema)
{
    const auto name = textOf(member(schema, "discriminator"), "propertyName");
    return name.empty() ? textOf(schema, "discriminator") : name;
}

// YAML reads a null without quotes as no text.
bool allowsOnlyNull(const Json& schema)
{
    return schema.contains("type") && (member(schema, "type").is_null() || member(schema, "type") == "null");
}

} // namespace

const Json& Schemas::View::operator[](std::string_view keyword) const
{
    const auto holder = std::ranges::find_if(m_parts, [&](const Json* part) { return part->contains(keyword); });
    return holder == m_parts.end() ? nothing : member(**holder, keyword);
}

std::string Schemas::View::type() const
{
    const View& self = *this;
    for (const Json& type : self["type"]) { // one name, or in 3.1 a list
        if (type.is_string() && type != "null")
            return type.get<std::string>();
    }
    if (self["properties"].is_object() || self["additionalProperties"].is_object())
        return "object";
    if (self["items"].is_object() || self["prefixItems"].is_array())
        return "array";
    for (const char* keyword : {"const", "enum", "default", "minimum", "maximum"}) {
        for (const Json& value : self[keyword]) {
            if (value.is_primitive() && !value.is_null()
                && (self[keyword].is_primitive() || keyword == std::string("enum")))
                return value.type_name();
        }
    }
    return "";
}

bool Schemas::View::isFile() const
{
    const View& self = *this;
    return self["format"] == "binary" || self["type"] == "file"
        || (self["contentMediaType"].is_string() && self["contentEncoding"].is_null());
}

std::string Schemas::View::name() const
{
    // A reference that ends in "schema" leads to a parameter's.
    const auto named = std::ranges::find_if(m_references, [](const auto& each) { return !each.ends_with("/schema"); });
    return named == m_references.end() ? "" : percentDecoded(named->substr(named->rfind('/') + 1), false);
}

std::map<std::string, const Json*> Schemas::View::properties() const
{
    std::map<std::string, const Json*> all;
    std::set<std::string> readOnly;
    for (const Json* part : m_parts) {
        for (const auto& property : member(*part, "properties").items()) {
            if (all.size() == maxProperties)
                break;
            all.try_emplace(property.key(), &property.value());
            if (m_schemas->view(property.value())["readOnly"] == true)
                readOnly.insert(property.key());
        }
    }
    std::erase_if(all, [&](const auto& each) { return readOnly.contains(each.first) && !tagFor(each.first); });
    for (const Json* part : m_parts) {
        if (const auto name = discriminatorOf(*part); tagFor(name))
            all.try_emplace(std::string(name), &nothing);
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

std::optional<std::string> Schemas::View::tagFor(std::string_view property) const
{
    std::optional<std::string> tag;
    for (const Json* part : m_parts) {
        if (property.empty() || discriminatorOf(*part) != property || name().empty())
            continue;
        for (const std::string& reference : m_references) {
            for (const auto& mapped : member(member(*part, "discriminator"), "mapping").items()) {
                if (referenceInMapping(mapped.value()) == reference)
                    return mapped.key();
            }
        }
        tag = name();
    }
    // Without a mapping, the schema's name is the tag, unless the property itself allows only others.
    for (size_t i = 0; tag && i < m_parts.size(); ++i) {
        const View own = m_schemas->view(member(member(*m_parts[i], "properties"), property));
        const Json& allowed = own["const"].is_null() ? own["enum"] : own["const"];
        const auto alike = std::find_if(allowed.begin(), allowed.end(), [&](const Json& value) {
            return value.is_string() && (allowed.size() == 1 || equalsIgnoringCase(value.get<std::string>(), *tag));
        });
        if (alike != allowed.end())
            return alike->get<std::string>();
    }
    return tag;
}

size_t Schemas::View::itemCount() const
{
    const View& self = *this;
    const auto bound = [&](const char* keyword, int64_t usual) {
        return self[keyword].is_number_integer() ? std::clamp<int64_t>(self[keyword].get<int64_t>(), 0, maxItemsSent)
                                                 : usual;
    };
    const int64_t wanted = std::max<int64_t>({1, bound("minItems", 0), std::ssize(self["prefixItems"])});
    return static_cast<size_t>(std::min(wanted, bound("maxItems", maxItemsSent)));
}

const Json& Schemas::View::item(size_t index) const
{
    const Json& leading = (*this)["prefixItems"];
    return leading.is_array() && index < leading.size() ? leading[index] : (*this)["items"];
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
    if (view.m_parts.size() >= maxParts || std::ranges::count(view.m_parts, &resolved) > 0)
        return;
    if (&resolved != &schema) {
        view.m_references.emplace_back(textOf(schema, "$ref"));
        if (schema.size() > 1) // keywords beside the reference
            view.m_parts.push_back(&schema);
    }
    view.m_parts.push_back(&resolved);
    // A parent that is named by itself stands for its subtypes. One that a subtype extends does not.
    const bool standsForSubtypes = !discriminatorOf(resolved).empty() && view.m_references.size() <= 1;
    for (const Json& part : member(resolved, "allOf"))
        gather(part, view);
    for (const char* keyword : {"oneOf", "anyOf"})
        gatherOption(member(resolved, keyword), view);
    if (standsForSubtypes && !resolved.contains("oneOf") && !resolved.contains("anyOf"))
        gatherOption(subtypesOf(resolved), view);
}

void Schemas::gatherOption(const Json& options, View& view)
{
    std::vector<const Json*> usable;
    for (size_t i = 0; options.is_array() && i < options.size(); ++i) {
        const Json& resolved = resolve(options[i]);
        // The view is of that option already, and came here through the parent that lists it.
        if (!resolved.is_null() && !view.m_parts.empty() && &resolved != view.m_parts.back()
            && std::ranges::count(view.m_parts, &resolved) > 0)
            return;
        if (!allowsOnlyNull(resolved))
            usable.push_back(&options[i]);
    }
    if (usable.empty())
        return;
    const bool named = std::ranges::all_of(usable, [](const Json* option) { return option->contains("$ref"); });
    m_variantCount = std::max(m_variantCount, named ? usable.size() : 1);
    const auto earlier = std::ssize(view.m_references);
    gather(*usable[named ? m_variant % usable.size() : 0], view);
    std::rotate(view.m_references.begin(), view.m_references.begin() + earlier, view.m_references.end());
}

Json Schemas::subtypesOf(const Json& parent)
{
    Json mapped;
    for (const Json& target : member(member(parent, "discriminator"), "mapping"))
        mapped.push_back({{"$ref", referenceInMapping(target)}});
    if (!mapped.is_null())
        return mapped;
    if (!m_subtypes) {
        m_subtypes.emplace();
        for (const auto& [folder, all] :
             {std::pair("#/components/schemas/", &member(member(m_document, "components"), "schemas")),
              std::pair("#/definitions/", &member(m_document, "definitions"))}) {
            for (const auto& schema : all->items()) {
                for (const Json& base : member(schema.value(), "allOf"))
                    (*m_subtypes)[&resolve(base)].push_back({{"$ref", folder + percentEncoded(schema.key())}});
            }
        }
    }
    return (*m_subtypes)[&parent];
}

Schemas::View Schemas::view(const Json& schema)
{
    View view;
    view.m_schemas = this;
    gather(schema, view);
    return view;
}

void Schemas::chooseVariant(size_t index)
{
    m_variant = index;
    m_variantCount = 1;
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
