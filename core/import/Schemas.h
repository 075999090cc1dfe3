#pragma once

#include "import/Document.h"
#include "import/Recording.h"

#include <functional>

namespace basquin::importing {

// Turns the schemas of an OpenAPI document into fields.
class Schemas {
public:
    // A schema and those that it is made of, through $ref, allOf and the first of oneOf or anyOf.
    class View {
    public:
        // From the first that has it.
        const Json& operator[](std::string_view keyword) const;
        std::string type() const;
        std::map<std::string, const Json*> properties() const;
        // Those that are only read too.
        std::set<std::string> propertyNames() const;
        bool isRequired(std::string_view property) const;

    private:
        friend class Schemas;
        std::vector<const Json*> m_parts;
    };

    explicit Schemas(const Json& document)
        : m_document(document)
    {
    }

    // Null when a reference leads nowhere, which unresolved() then lists.
    const Json& resolve(const Json& node);
    View view(const Json& schema);
    const std::set<std::string>& unresolved() const { return m_unresolved; }

    // One value; an array gives one of its items. `before` is left to the caller.
    Field scalar(Field::Place place, std::string_view name, const Json& schema,
                 const std::vector<const Json*>& examples);
    // `omits` chooses among the optional properties, by their names and whether they are at the top level.
    using Omits = std::function<bool(const std::string& name, bool topLevel)>;
    std::vector<Field> jsonBody(const Json& schema, const Json& example, Omits omits);

private:
    void gather(const Json& schema, View& view);
    // False when nothing was written.
    bool writeJson(std::string_view name, const Json& schema, const Json& given);

    const Json& m_document;
    std::set<std::string> m_unresolved;

    // Of the body that is being written.
    std::vector<Field> m_fields;
    std::string m_before;
    std::vector<const Json*> m_open;
    Omits m_omits;
    int m_nodesLeft = 0;
};

// The "example" and "examples" of a parameter or a media type.
std::vector<const Json*> examplesOf(const Json& holder, Schemas& schemas);

} // namespace basquin::importing
