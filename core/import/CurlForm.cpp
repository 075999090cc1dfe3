#include "import/CurlForm.h"

#include "import/CallParser.h"

namespace basquin::importing {
namespace {

// Up to one of the signs, or a whole string in double quotes.
std::string takeFormWord(std::string_view& text, std::string_view signs)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    std::string word;
    size_t end = 1;
    for (; text.starts_with('"') && end < text.size() && text[end] != '"'; ++end) {
        const bool escapes = text[end] == '\\' && end + 1 < text.size() && contains("\\\"", text.substr(end + 1, 1));
        word += text[end += escapes ? 1U : 0U];
    }
    const bool quoted = text.starts_with('"') && end < text.size();
    const auto whole = text.substr(0, text.find_first_of(signs, quoted ? end : 0));
    text.remove_prefix(whole.size());
    return quoted ? word : std::string(trimmed(whole));
}

} // namespace

Result<std::vector<Field>> curlFormParts(std::string_view given, NoteList& notes)
{
    auto [name, rest] = splitOnce(given, '=');
    if (!contains(given, "="))
        return Problem{ExitCode::BadInput, "-F needs a name and a value, as in -F name=value"};
    if (rest.starts_with('<'))
        return Problem{ExitCode::BadInput,
                       "-F takes a value that starts with < from a file, which is not read; paste the text after "
                       "--form-string"};
    const bool upload = rest.starts_with('@');
    const std::string_view signs = upload ? ";," : ";"; // a comma leads to another file
    std::vector<Field> parts;
    do {
        rest.remove_prefix(upload ? 1 : 0);
        const std::string value = takeFormWord(rest, signs);
        std::string fileName = upload ? value : "";
        std::string type;
        while (rest.starts_with(';')) {
            rest.remove_prefix(std::min(rest.find_first_not_of("; \t"), rest.size()));
            const auto key = rest.substr(0, rest.find_first_of("=;"));
            rest.remove_prefix(key.size() + (rest.substr(key.size()).starts_with('=') ? 1 : 0));
            const std::string setting = takeFormWord(rest, signs);
            if (equalsIgnoringCase(key, "type"))
                type = setting;
            else if (equalsIgnoringCase(key, "filename"))
                fileName = setting;
            else if (!key.empty())
                notes.add("Left out what follows a semicolon, other than a type or a file name, in the parts", name);
        }
        if (upload)
            notes.add(uploadsNote, name);
        parts.push_back(upload || !fileName.empty() ? uploadField(name, fileName, type, upload ? "" : value)
                                                    : typedField(name, type, value));
    } while (rest.starts_with(','));
    return parts;
}

} // namespace basquin::importing
