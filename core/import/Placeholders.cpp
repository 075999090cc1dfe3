#include "import/Placeholders.h"

#include "import/JsonText.h"
#include "import/NameHeuristics.h"

#include <QByteArray>

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr std::string_view placeholderEdge = "~.~";
// Variables that hold each other could otherwise double in size without end.
constexpr size_t maxSubstitutedBytes = 32 << 20;
constexpr size_t bytesOfSubstitution = 16;

} // namespace

std::string placeholderFor(std::string_view name)
{
    std::string spelled = upperSnakeCase(name);
    // Names in other alphabets would all be spelled alike.
    if (spelled.empty() || std::ranges::any_of(name, continuesCharacter))
        spelled += (spelled.empty() ? "VALUE_" : "_") + std::to_string(qChecksum({name.data(), std::ssize(name)}));
    return std::string(placeholderEdge).append(spelled).append(placeholderEdge);
}

std::optional<Placeholder> findPlaceholder(std::string_view text, size_t from)
{
    for (size_t at = text.find(placeholderEdge, from); at != std::string_view::npos;
         at = text.find(placeholderEdge, at + 1)) {
        const auto rest = text.substr(at + placeholderEdge.size());
        const auto name = rest.substr(0, rest.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"));
        if (!name.empty() && rest.substr(name.size()).starts_with(placeholderEdge))
            return Placeholder{at, name.size() + 2 * placeholderEdge.size(), name};
    }
    return std::nullopt;
}

bool isPlaceholder(std::string_view text)
{
    const auto found = findPlaceholder(text);
    return found && found->length == text.size();
}

std::string withoutPlaceholders(std::string text)
{
    replaceAll(text, placeholderEdge, "");
    return text;
}

std::vector<Field> jsonFieldsWithPlaceholders(std::string_view text)
{
    // A bare one is put in quotes for the parser, with a tag by which the quotes are taken off again.
    constexpr std::string_view tag = "~bare";
    auto next = findPlaceholder(text);
    if (!next)
        return jsonFields(text);
    std::string quoted;
    bool inString = false;
    for (size_t i = 0; i < text.size();) {
        if (next && next->at < i)
            next = findPlaceholder(text, i);
        const bool bare = next && next->at == i && !inString;
        const size_t length = bare ? next->length : text[i] == '\\' ? 2 : 1;
        inString ^= text[i] == '"';
        quoted += bare ? "\"" + std::string(text.substr(i, length)).append(tag) + "\"" : text.substr(i, length);
        i += length;
    }
    std::vector<Field> fields = jsonFields(quoted);
    for (size_t i = 0; i + 1 < fields.size(); ++i) {
        if (const auto found = findPlaceholder(fields[i].value);
            found && found->at == 0 && fields[i].value.substr(found->length) == tag) {
            fields[i].value.resize(found->length);
            fields[i].written = fields[i].value;
            fields[i].before.pop_back();
            fields[i + 1].before.erase(0, 1);
        }
    }
    return fields;
}

std::string withKnownOrigin(std::string url, NoteList& notes)
{
    static const Regex schemeIn("^([^/:?#]+)://");
    const auto scheme = schemeIn.find(url);
    if (!scheme || findPlaceholder(*scheme)) {
        // The variable of "{{base}}pets" ends in a slash.
        if (const auto first = findPlaceholder(url); first && first->at == 0 && isLetter(url[first->length]))
            url.insert(first->length, "/");
        url.replace(0, scheme ? scheme->size() + 3 : 0, "http://");
    }
    const size_t start = url.find("://") + 3;
    const auto authority = std::string_view(url).substr(start, url.find_first_of("/?#", start) - start);
    const size_t hostAt = authority.rfind('@') + 1;
    if (const auto unknown = findPlaceholder(authority, hostAt)) {
        std::string host = lowered(unknown->name) + ".example.invalid";
        std::ranges::replace(host, '_', '-');
        notes.add("These stand for hosts in variables, and a path in such a variable belongs in the target's URL",
                  host);
        url.replace(start + hostAt, authority.size() - hostAt, host);
    }
    return url;
}

void spellOutPlaceholdersInNames(Call& call, NoteList& notes)
{
    const auto spellOut = [&notes](std::string& text) {
        if (const auto found = findPlaceholder(text)) {
            notes.add("A name cannot come from the environment, so replace these in the draft", found->name);
            text = withoutPlaceholders(text);
        }
    };
    spellOut(call.contentType);
    for (Field& field : call.fields) {
        spellOut(field.name);
        spellOut(field.before);
    }
}

void SourceVariables::define(const std::string& name, std::string value, bool secret)
{
    // "authUrl" and "tokenPath" name places.
    const bool isPlace = value.starts_with('/') || value.starts_with("http://") || value.starts_with("https://");
    secret |= !isPlace && (namesCredential(name) || namesToken(name));
    m_values[name] = secret ? placeholderFor(name) : std::move(value);
}

std::string SourceVariables::valueOf(const std::string& name)
{
    if (const auto known = m_values.find(name); known != m_values.end() && m_bytesGiven < maxSubstitutedBytes) {
        m_bytesGiven += known->second.size() + bytesOfSubstitution;
        return known->second;
    }
    m_unknown.insert(name);
    return placeholderFor(name);
}

} // namespace basquin::importing
