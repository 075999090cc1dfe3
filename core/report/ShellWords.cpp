#include "report/ShellWords.h"

#include "common/Files.h"
#include "grammar/BasicCredentials.h"
#include "grammar/Encoding.h"
#include "report/Wording.h"

#include <algorithm>

// The renderer alone knows how a value is encoded where it lands. So each value that is only known at run time is
// rendered as a marker around a probe, and what became of the probe tells the script what to do to the real value.
namespace basquin {
namespace {

constexpr std::string_view probe = "/\"\x01 .";
constexpr size_t maxArgumentBytes = 100'000; // Linux allows 128 KB

std::string encodingOf(std::string_view rendered)
{
    static const std::map<std::string_view, std::string> encodings{
        {probe, "text"},        {"%2F%22%01%20.", "percent"}, {"/%22%01%20.", "target"},
        {"/\"%01%20.", "form"}, {"/\\\"\\u0001 .", "json"},   {"/&#34;\x01 .", "xml"},
        {"/\"%01 .", "header"}, {"/\\\"%01 .", "name"}};
    return encodings.at(rendered);
}

// Literal text and shell code, by turns.
using Pieces = std::vector<std::string>;

std::string wordOf(const Pieces& pieces)
{
    std::string word;
    for (size_t i = 0; i < pieces.size(); ++i)
        word += i % 2 == 1 ? "\"" + pieces[i] + "\"" : pieces[i].empty() ? "" : shellWord(pieces[i]);
    return word.empty() ? "''" : word;
}

std::string bodyOption(const Pieces& pieces)
{
    const std::string whole = joined(pieces, "");
    if (whole.size() <= maxArgumentBytes && whole.find('\0') == std::string::npos)
        return "--data-raw " + wordOf(pieces);
    std::vector<Pieces> runs{{""}}; // between the NULs
    for (size_t i = 0; i < pieces.size(); ++i) {
        const auto parts = split(pieces[i], '\0');
        if (i % 2 == 1)
            runs.back().insert(runs.back().end(), {pieces[i], ""});
        for (size_t k = 0; i % 2 == 0 && k < parts.size(); ++k)
            (k == 0 ? runs.back() : runs.emplace_back(1)).back() = parts[k];
    }
    std::string format = "%s";
    std::string words;
    for (const Pieces& run : runs) {
        format += words.empty() ? "" : "\\0%s";
        words += " " + wordOf(run);
    }
    return "--data-binary @<(printf '" + format + "'" + words + ")";
}

class Translator {
public:
    Translator(const Step& step, const Recipe& recipe, const std::map<std::string, Capture::Kind>& captures)
        : m_step(step)
        , m_recipe(recipe)
    {
        for (const auto& [name, kind] : captures)
            m_variables.push_back({name, true, kind == Capture::Kind::Form || kind == Capture::Kind::InputPair});
        for (const std::string& name : environmentNames(recipe))
            m_variables.push_back({name});
    }

    std::optional<ShellRequest> translate() const
    {
        const auto request = rendered(false);
        if (!request)
            return std::nullopt;
        ShellRequest words{wordOf(targetPieces(request->target))};
        for (const auto& [name, value] : request->headers)
            (equalsIgnoringCase(name, "Content-Type") ? words.body : words.headers)
                .push_back("-H " + headerWord(name, value));
        if (!request->body.empty())
            words.body.push_back(bodyOption(bodyPieces(request->body)));
        else if (m_step.method == "POST" || m_step.method == "PUT" || m_step.method == "PATCH")
            words.body.emplace_back("-H 'Content-Length: 0'");
        return words;
    }

private:
    struct Variable {
        std::string name;
        bool captured = false;
        bool fields = false;
    };

    std::optional<Request> rendered(bool asNumbers) const
    {
        Captures captures;
        Environment environment;
        for (size_t i = 0; i < m_variables.size(); ++i) {
            const Variable& variable = m_variables[i];
            const std::string marker = m_mark + std::to_string(i) + "_" + (variable.fields ? "" : std::string(probe));
            const std::string value = asNumbers ? m_mark + m_mark : marker + m_mark;
            if (variable.captured)
                captures[variable.name] = value;
            else
                environment[variable.name] = value;
        }
        return render(m_step, m_recipe, {&captures, &environment, m_mark + "_" + m_mark});
    }

    std::string codeFor(std::string_view marker, std::string_view ownFields) const
    {
        const auto [index, rest] = splitOnce(marker, '_');
        if (index.empty())
            return "$nonce";
        const Variable& variable = m_variables.at(static_cast<size_t>(parseInteger(index).value()));
        const std::string source = shellWord((variable.captured ? "" : "env:") + variable.name);
        if (!variable.fields)
            return "$(value " + encodingOf(rest) + " " + source + ")";
        std::string code = "$(value fields " + source;
        for (const auto& field : formFields(ownFields))
            code += contains(field.first, "${") || contains(field.first, {"\0", 1}) ? "" : " " + shellWord(field.first);
        return code + ")";
    }

    std::vector<std::string> splitAtMarks(std::string_view text) const
    {
        std::vector<std::string> pieces;
        for (size_t at = text.find(m_mark); at != std::string_view::npos; at = text.find(m_mark)) {
            pieces.emplace_back(text.substr(0, at));
            text.remove_prefix(at + m_mark.size());
        }
        pieces.emplace_back(text);
        return pieces;
    }

    // The fields that the step spells out replace captured ones.
    Pieces piecesOf(std::string_view text, std::string_view ownFields) const
    {
        Pieces pieces = splitAtMarks(text);
        for (size_t i = 1; i < pieces.size(); i += 2)
            pieces[i] = codeFor(pieces[i], ownFields);
        return pieces;
    }

    std::string headerWord(const std::string& name, std::string value) const
    {
        // Only the script can tell whether a live value makes it a user and a password.
        if (equalsIgnoringCase(name, "Authorization") && contains(value, m_mark))
            return wordOf({name + ": ", "$(authorization " + wordOf(piecesOf(value, {})) + ")"});
        encodeBasicCredentials(name, value);
        // "Name:" would tell curl to leave the header out.
        return wordOf(piecesOf(trimmed(value).empty() ? name + ";" : name + ": " + value, {}));
    }

    Pieces targetPieces(const std::string& target) const
    {
        Pieces pieces = piecesOf(target, splitOnce(sourceOf(m_step.target), '?').second);
        // A value that starts a target may bring its own slash, and a link its fragment.
        if (const Part::Kind first = m_step.target.front().kind;
            first != Part::Kind::Literal && pieces.size() > 1 && pieces[0].size() <= 1)
            replaceAll(pieces[1], "(value target ", first == Part::Kind::Capture ? "(value link " : "(value path ");
        return pieces;
    }

    Pieces bodyPieces(const std::string& body) const
    {
        Pieces pieces = piecesOf(body, sourceOf(m_step.body));
        if (m_step.bodyKind == Step::Body::Json)
            unquoteBareValues(pieces);
        if (m_step.bodyKind == Step::Body::Multipart)
            spreadFields(pieces, body.substr(2, body.find('\r') - 2));
        return pieces;
    }

    // Outside a JSON string, a value is only quoted if it is no number, which the script must see for itself.
    void unquoteBareValues(Pieces& pieces) const
    {
        const Pieces asNumbers = splitAtMarks(rendered(true)->body);
        for (size_t i = 1; i + 1 < pieces.size(); i += 2) {
            if (!pieces[i - 1].ends_with('"') || asNumbers.at(i - 1).ends_with('"') || !pieces[i + 1].starts_with('"')
                || asNumbers.at(i + 1).starts_with('"'))
                continue;
            pieces[i - 1].pop_back();
            pieces[i + 1].erase(0, 1);
            replaceAll(pieces[i], "(value json ", "(value scalar ");
        }
    }

    // The marker of a form's fields has become the name of one empty part.
    static void spreadFields(Pieces& pieces, const std::string& boundary)
    {
        constexpr std::string_view call = "$(value fields ";
        for (size_t i = 1; i + 1 < pieces.size(); i += 2) {
            const size_t start = pieces[i - 1].rfind("--" + boundary);
            const size_t next = pieces[i + 1].find("--" + boundary);
            if (!pieces[i].starts_with(call) || start == std::string::npos || next == std::string::npos)
                continue;
            pieces[i - 1].erase(start);
            pieces[i].replace(0, call.size(), "$(value parts:" + boundary + " ");
            pieces[i + 1].erase(0, next + 2); // the call ends with the dashes, since bash would drop a last line end
        }
    }

    const Step& m_step;
    const Recipe& m_recipe;
    std::vector<Variable> m_variables;
    // Digits, which no encoding changes. It cannot overlap itself, since only its first is a 9.
    const std::string m_mark = "9081726354" + [] {
        std::string digits = randomWord(16);
        std::transform(digits.begin(), digits.end(), digits.begin(), [](char c) { return '0' + c % 9; });
        return digits;
    }();
};

} // namespace

std::string shellWord(std::string_view text)
{
    const auto isPlain = [](char c) { return isLetter(c) || isDigit(c) || contains("_./:-", {&c, 1}); };
    if (!text.empty() && std::all_of(text.begin(), text.end(), isPlain))
        return std::string(text);
    if (readable(text) == text && text.find_first_of("'\n\t") == std::string_view::npos)
        return "'" + std::string(text) + "'";
    std::string word = "$'";
    for (const char c : text) {
        if (c == '\r' || c == '\n')
            word += c == '\r' ? "\\r" : "\\n";
        else if (c < ' ' || c > '~' || c == '\'' || c == '\\' || c == '!')
            word += {'\\', 'x', "0123456789abcdef"[(c >> 4) & 15], "0123456789abcdef"[c & 15]};
        else
            word += c;
    }
    return word + "'";
}

std::optional<ShellRequest> shellRequest(const Step& step, const Recipe& recipe,
                                         const std::map<std::string, Capture::Kind>& captures)
{
    return Translator(step, recipe, captures).translate();
}

} // namespace basquin
