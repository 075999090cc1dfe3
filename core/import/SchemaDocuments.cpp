#include "import/SchemaDocuments.h"

#include "grammar/Encoding.h"
#include "import/NameHeuristics.h"
#include "import/Placeholders.h"

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr size_t maxSchemaDepth = 8;
constexpr int maxNodesInBody = 300;

const Json noExample;

// A schema with its example, as a walk meets it.
struct SchemaNode {
    std::string name;
    const Json* schema = &noExample;
    const Json* example = &noExample;
    std::optional<std::string> tag; // a discriminator's only value
};

// What JSON and XML have in common: which members and items there are, and where the walk must stop.
class DocumentWalk {
protected:
    DocumentWalk(Schemas& schemas, const Omits& omits, Field::Place place)
        : m_schemas(schemas)
        , m_omits(omits)
        , m_place(place)
    {
    }

    // False for a schema that holds itself, and when the document is large enough. Else leave() must follow.
    bool enter(const SchemaNode& node)
    {
        const Json* resolved = &m_schemas.resolve(*node.schema);
        if (--m_nodesLeft < 0 || m_open.size() == maxSchemaDepth
            || (!resolved->is_null() && std::ranges::count(m_open, resolved) > 0))
            return false;
        m_open.push_back(resolved);
        return true;
    }
    void leave() { m_open.pop_back(); }
    bool atTop() const { return m_open.size() == 1; }

    static const Json& exampleOf(const SchemaNode& node, const Schemas::View& view)
    {
        return node.example->is_null() ? view["example"] : *node.example;
    }

    static std::string typeOf(const SchemaNode& node, const Schemas::View& view)
    {
        return view.type().empty() ? exampleOf(node, view).type_name() : view.type();
    }

    std::vector<SchemaNode> membersOf(const SchemaNode& node, const Schemas::View& view) const
    {
        const Json& example = exampleOf(node, view);
        auto properties = view.properties();
        // A map has the example's keys, or a single one.
        if (const Json& values = view["additionalProperties"]; view.propertyNames().empty()) {
            for (auto item = example.begin(); example.is_object() && item != example.end(); ++item)
                properties[item.key()] = values.is_object() ? &values : &noExample;
            if (properties.empty() && values.is_object())
                properties["name"] = &values;
        }
        std::vector<SchemaNode> members;
        for (const auto& [name, property] : properties) {
            auto tag = view.tagFor(name);
            if (tag || view.isRequired(name) || !m_omits(name, atTop()))
                members.push_back({name, property, &member(example, name), std::move(tag)});
        }
        return members;
    }

    static std::vector<SchemaNode> itemsOf(const SchemaNode& node, const Schemas::View& view)
    {
        const Json& example = exampleOf(node, view);
        std::vector<SchemaNode> items;
        for (size_t i = 0; i < view.itemCount(); ++i)
            items.push_back(
                {node.name, &view.item(i), example.is_array() && i < example.size() ? &example[i] : &noExample});
        return items;
    }

    void addLeaf(const SchemaNode& node, const Schemas::View& view)
    {
        const Json inferred = {{"type", typeOf(node, view)}};
        const Json& schema = m_schemas.resolve(*node.schema).is_null() ? inferred : *node.schema;
        m_fields.push_back(node.tag ? constantField(m_place, node.name, *node.tag)
                                    : schemaField(m_schemas, m_place, node.name, schema, {&exampleOf(node, view)}));
        m_fields.back().before = std::exchange(m_before, {});
    }

    std::vector<Field> finish()
    {
        m_fields.push_back({m_place, "", std::exchange(m_before, {}), "", "", true});
        return std::move(m_fields);
    }

    Schemas& m_schemas;
    std::string m_before; // since the last leaf

private:
    const Omits& m_omits;
    Field::Place m_place;
    std::vector<Field> m_fields;
    std::vector<const Json*> m_open;
    int m_nodesLeft = maxNodesInBody;
};

class JsonWalk : DocumentWalk {
public:
    JsonWalk(Schemas& schemas, const Omits& omits)
        : DocumentWalk(schemas, omits, Field::Place::Json)
    {
    }

    std::vector<Field> document(const SchemaNode& root)
    {
        write(root, "");
        return finish();
    }

private:
    // False when nothing was written, not even the lead.
    bool write(const SchemaNode& node, const std::string& lead)
    {
        if (!enter(node))
            return false;
        const Schemas::View view = m_schemas.view(*node.schema);
        const std::string type = node.tag ? "string" : typeOf(node, view);
        m_before += lead;
        if (type == "object" || type == "array") {
            const bool object = type == "object";
            m_before += object ? '{' : '[';
            bool any = false;
            for (const SchemaNode& inner : object ? membersOf(node, view) : itemsOf(node, view))
                any |= write(inner, (any ? "," : "") + (object ? jsonText(inner.name) + ":" : ""));
            m_before += object ? '}' : ']';
        } else if (view["type"] == "null") {
            m_before += "null";
        } else {
            const std::string quote = isAmong(type, "integer number boolean") ? "" : "\"";
            m_before += quote;
            addLeaf(node, view);
            m_before += quote;
        }
        leave();
        return true;
    }
};

class XmlWalk : DocumentWalk {
public:
    XmlWalk(Schemas& schemas, const Omits& omits)
        : DocumentWalk(schemas, omits, Field::Place::Text)
    {
    }

    std::vector<Field> document(SchemaNode root)
    {
        if (const std::string name = m_schemas.view(*root.schema).name(); !name.empty())
            root.name = name;
        write(root);
        return finish();
    }

private:
    static std::string qualifiedName(const SchemaNode& node, const Json& xml)
    {
        std::string name(textOf(xml, "name").empty() ? node.name : textOf(xml, "name"));
        name.insert(0, textOf(xml, "prefix").empty() ? "" : std::string(textOf(xml, "prefix")) + ":");
        std::ranges::replace_if(
            name, [](char c) { return c > 0 && c != ':' && !isNameCharacter(c); }, '_');
        return name;
    }

    void declareNamespace(const Json& xml, std::set<std::string>& declared)
    {
        const std::string prefix(textOf(xml, "prefix"));
        if (textOf(xml, "namespace").empty() || !declared.insert(prefix).second)
            return;
        m_before += " xmlns" + (prefix.empty() ? "" : ":" + prefix) + "=\"";
        appendXmlEscaped(m_before, textOf(xml, "namespace"));
        m_before += '"';
    }

    // Returns the members that are elements.
    std::vector<SchemaNode> writeAttributes(std::vector<SchemaNode> members, std::set<std::string>& declared)
    {
        std::erase_if(members, [&](const SchemaNode& each) {
            const Schemas::View view = m_schemas.view(*each.schema);
            if (member(view["xml"], "attribute") != true)
                return false;
            if (!textOf(view["xml"], "prefix").empty())
                declareNamespace(view["xml"], declared);
            m_before += " " + qualifiedName(each, view["xml"]) + "=\"";
            addLeaf(each, view);
            m_before += '"';
            return true;
        });
        return members;
    }

    void write(SchemaNode node)
    {
        if (!enter(node))
            return;
        const Schemas::View view = m_schemas.view(*node.schema);
        const Json& xml = view["xml"];
        const std::string type = node.tag ? "string" : typeOf(node, view);
        // An array has an element of its own only if it is wrapped, or if it is the whole document.
        const bool hasElement = type != "array" || member(xml, "wrapped") == true || atTop();
        const std::string name = qualifiedName(node, xml);
        std::set<std::string> declared;
        if (hasElement) {
            m_before += "<" + name;
            declareNamespace(xml, declared);
            node.name = type == "array" ? name : node.name;
        }
        const auto inner = type == "object" ? writeAttributes(membersOf(node, view), declared)
            : type == "array"               ? itemsOf(node, view)
                                            : std::vector<SchemaNode>();
        m_before += hasElement ? ">" : "";
        if (type != "object" && type != "array")
            addLeaf(node, view);
        for (const SchemaNode& each : inner)
            write(each);
        m_before += hasElement ? "</" + name + ">" : "";
        leave();
    }
};

} // namespace

std::vector<Field> jsonDocument(Schemas& schemas, const Json& schema, const Json& example, const Omits& omits)
{
    return JsonWalk(schemas, omits).document({"body", &schema, &example});
}

std::vector<Field> xmlDocument(Schemas& schemas, const Json& schema, const Json& example, const Omits& omits)
{
    return XmlWalk(schemas, omits).document({"root", &schema, &example});
}

std::string textOfDocument(const std::vector<Field>& fields)
{
    std::string text;
    for (const Field& field : fields)
        text += field.before + (field.secret ? placeholderFor(field.name) : field.written);
    return text;
}

} // namespace basquin::importing
