#pragma once

#include "import/Document.h"

#include <map>
#include <set>

namespace basquin::importing {

// Follows the references and combinations of the schemas in an OpenAPI document.
class Schemas {
public:
    // A schema and those that it is made of, through $ref, allOf and one option of oneOf or anyOf.
    class View {
    public:
        // From the first that has it.
        const Json& operator[](std::string_view keyword) const;
        // Inferred from the other keywords when none is given; empty when they do not tell.
        std::string type() const;
        bool isFile() const;
        // The name under which the document defines it; empty when it has none.
        std::string name() const;

        // Those that a request may hold.
        std::map<std::string, const Json*> properties() const;
        // Those that are only read too.
        std::set<std::string> propertyNames() const;
        bool isRequired(std::string_view property) const;
        // The value that names this type, if the property is a discriminator.
        std::optional<std::string> tagFor(std::string_view property) const;

        // How many items to send in an array, and the schema of each.
        size_t itemCount() const;
        const Json& item(size_t index) const;

    private:
        friend class Schemas;
        Schemas* m_schemas = nullptr;
        std::vector<const Json*> m_parts;
        std::vector<std::string> m_references; // that were followed, the most specific type first
    };

    explicit Schemas(const Json& document)
        : m_document(document)
    {
    }

    // Null when a reference leads nowhere, which unresolved() then lists.
    const Json& resolve(const Json& node);
    View view(const Json& schema);
    const std::set<std::string>& unresolved() const { return m_unresolved; }

    // Where a schema offers several named types, views take this one, counting round.
    void chooseVariant(size_t index);
    // The most that any schema has offered since the last choice.
    size_t variantCount() const { return m_variantCount; }

private:
    void gather(const Json& schema, View& view);
    void gatherOption(const Json& options, View& view);
    Json subtypesOf(const Json& parent);

    const Json& m_document;
    std::set<std::string> m_unresolved;
    std::optional<std::map<const Json*, Json>> m_subtypes; // references to them, by their parent
    size_t m_variant = 0;
    size_t m_variantCount = 1;
};

// The "example" and "examples" of a parameter or a media type.
std::vector<const Json*> examplesOf(const Json& holder, Schemas& schemas);

} // namespace basquin::importing
