#pragma once

#include "import/Document.h"
#include "import/Placeholders.h"

namespace basquin::importing {

// The {{variables}} of a Postman collection.
class PostmanVariables {
public:
    explicit PostmanVariables(NoteList& notes)
        : m_notes(notes)
    {
    }

    // Adds those of a collection or a folder. Returns what leave() needs to forget them again.
    std::optional<SourceVariables::Values> enter(const Json& holder);
    void leave(std::optional<SourceVariables::Values> outer);

    // A member's text, or its number, with the variables replaced.
    std::string textOf(const Json& holder, std::string_view key);
    std::string expanded(std::string_view text, int depth = 0);
    // Call this last.
    void noteUnknown();

private:
    NoteList& m_notes;
    SourceVariables m_variables;
};

// The entries of a list of headers, fields or variables that are switched on.
std::vector<const Json*> enabledEntries(const Json& list);

} // namespace basquin::importing
