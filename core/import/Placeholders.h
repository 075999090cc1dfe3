#pragma once

#include "import/NoteList.h"
#include "import/Recording.h"

// A placeholder stands in a request's text for a variable whose value is unknown or secret, and becomes ${env:APP_NAME}
// in the draft. Neither percent-encoding nor JSON nor XML changes it.
namespace basquin::importing {

std::string placeholderFor(std::string_view name);

struct Placeholder {
    size_t at = 0;
    size_t length = 0;
    std::string_view name;
};
std::optional<Placeholder> findPlaceholder(std::string_view text, size_t from = 0);
bool isPlaceholder(std::string_view text);
// With each placeholder reduced to its variable's name.
std::string withoutPlaceholders(std::string text);

// As jsonFields(), but a placeholder may also stand for a whole number or other bare value.
std::vector<Field> jsonFieldsWithPlaceholders(std::string_view text);
// A URL with a scheme. A host that holds a placeholder becomes one below example.invalid, with a note.
std::string withKnownOrigin(std::string url, NoteList& notes);
// Only a value can come from the environment, so in a field's name the variable's own name takes its place.
void spellOutPlaceholdersInNames(Call& call, NoteList& notes);

// The variables of a shell script or a collection.
class SourceVariables {
public:
    void define(const std::string& name, std::string value, bool secret = false);
    bool isDefined(const std::string& name) const { return m_values.contains(name); }
    // A placeholder when the value is unknown, or may be a secret.
    std::string valueOf(const std::string& name);
    const std::set<std::string>& unknown() const { return m_unknown; }

    // For definitions that end with a folder.
    using Values = std::map<std::string, std::string>;
    const Values& values() const { return m_values; }
    void restore(Values values) { m_values = std::move(values); }

private:
    Values m_values;
    std::set<std::string> m_unknown;
    size_t m_bytesGiven = 0;
};

} // namespace basquin::importing
