#include "grammar/ParseContext.h"

#include "common/Text.h"
#include "grammar/ValueFile.h"

#include <algorithm>
#include <numeric>

namespace basquin {
namespace {

size_t editDistance(std::string_view one, std::string_view other)
{
    std::vector<size_t> row(other.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (const char c : one) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j < row.size(); ++j)
            diagonal =
                std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == other[j - 1] ? 0 : 1)}));
    }
    return row.back();
}

} // namespace

bool isName(std::string_view text)
{
    return !text.empty() && std::ranges::all_of(text, isNameCharacter);
}

std::string_view takeWord(std::string_view& text)
{
    const auto word = text.substr(0, text.find_first_of(" \t"));
    text = trimmed(text.substr(word.size()));
    return word;
}

std::string suggestion(std::string_view wrong, const std::vector<std::string>& known, std::string fallback)
{
    constexpr size_t longestCompared = 64;
    // Every letter of a short name is one edit from any other.
    size_t nearest = wrong.size() > 4 ? 3 : wrong.size() > 2 ? 2 : 1;
    for (const std::string& name : known) {
        if (std::max(wrong.size(), name.size()) > longestCompared)
            continue;
        size_t distance = editDistance(lowered(wrong), lowered(name));
        if (distance == 2 && std::ranges::is_permutation(wrong, name)) // two letters swapped
            distance = 1;
        if (distance < nearest) {
            nearest = distance;
            fallback = "did you mean '" + name + "'?";
        }
    }
    return fallback;
}

void ParseContext::enterLine(int number, std::string_view text)
{
    m_lineNumber = number;
    m_line = text;
    m_lastPosition = {0, 1};
}

Span ParseContext::spanOf(std::string_view text) const
{
    const auto offset = static_cast<size_t>(text.data() - m_line.data());
    auto& [lastOffset, column] = m_lastPosition;
    const auto between = static_cast<int>(characterCount(
        m_line.substr(std::min(offset, lastOffset), std::max(offset, lastOffset) - std::min(offset, lastOffset))));
    column += offset < lastOffset ? -between : between;
    lastOffset = offset;
    return {m_lineNumber, column, static_cast<int>(characterCount(text))};
}

void ParseContext::error(const Span& span, std::string message)
{
    m_result.diagnostics.push_back({Diagnostic::Severity::Error, span, std::move(message)});
}

void ParseContext::warn(const Span& span, std::string message)
{
    m_result.diagnostics.push_back({Diagnostic::Severity::Warning, span, std::move(message)});
}

void ParseContext::mark(std::string_view text, Token::Kind kind)
{
    m_result.tokens.push_back({kind, spanOf(text)});
}

std::string_view ParseContext::withoutComment(std::string_view text, bool lenient)
{
    for (size_t at = text.find('#', 1); at != std::string_view::npos; at = text.find('#', at + 1)) {
        if (!isBlank(text[at - 1]))
            continue;
        const auto before = trimmed(text.substr(0, at));
        const bool setApart = text[at - 1] == '\t' || (at > 1 && isBlank(text[at - 2]));
        const bool startsValue = before.ends_with('|') || before.ends_with('=');
        const bool standsAlone = at + 1 == text.size() || isBlank(text[at + 1]);
        const auto after = trimmed(text.substr(at + 1));
        if (text.starts_with('$') && startsValue && (after.empty() || after.starts_with('|')))
            continue; // a whole alternative
        if (standsAlone ? setApart || lenient : setApart && !startsValue) {
            mark(text.substr(at), Token::Kind::Comment);
            return before;
        }
    }
    return text;
}

Template ParseContext::parseTemplate(std::string_view text)
{
    warnOfGenerators(text);
    Template parts;
    const auto addLiteral = [&parts](std::string_view piece) {
        if (!parts.empty() && parts.back().kind == Part::Kind::Literal)
            parts.back().text += piece;
        else if (!piece.empty())
            parts.push_back({Part::Kind::Literal, std::string(piece)});
    };
    for (size_t at = text.find("${"); at != std::string_view::npos; at = text.find("${")) {
        noteBareNames(text.substr(0, at));
        if (at > 0 && text[at - 1] == '$') {
            addLiteral(text.substr(0, at));
            addLiteral("{");
            text.remove_prefix(at + 2);
            continue;
        }
        addLiteral(text.substr(0, at));
        text.remove_prefix(at);
        const bool isCapture = text.starts_with("${{");
        const std::string_view close = isCapture ? "}}" : "}";
        const size_t end = text.find(close);
        if (end == std::string_view::npos) {
            error(text, "'${' is never closed; add '" + std::string(close) + "', or write $${ for the characters");
            return parts;
        }
        const size_t nameStart = 1 + close.size();
        if (auto part =
                parseReference(text.substr(0, end + close.size()), text.substr(nameStart, end - nameStart), isCapture))
            parts.push_back(std::move(*part));
        text.remove_prefix(end + close.size());
    }
    noteBareNames(text);
    addLiteral(text);
    return parts;
}

void ParseContext::warnOfGenerators(std::string_view text)
{
    if (contains(text, "</"))
        return; // markup, where <string> is an element
    for (const std::string_view generator : {"<int>", "<string>", "<long>", "<empty>", "<nonce>"}) {
        if (const size_t at = text.find(generator); at != std::string_view::npos)
            warn(spanOf(text.substr(at, generator.size())),
                 "this is sent as text; to generate a value, define $name = " + std::string(generator)
                     + " and write ${name} here");
    }
}

void ParseContext::noteBareNames(std::string_view text)
{
    for (size_t at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
        size_t end = at + 1;
        while (end < text.size() && (isLetter(text[end]) || isDigit(text[end]) || text[end] == '_'))
            ++end;
        // Some frameworks' field names hold a dollar, as in $filter=, ctl00$name= and "$ref":.
        if (end > at + 1 && !text.substr(end).starts_with('=') && !text.substr(end).starts_with("\":")) {
            const auto whole = text.substr(at, end - at);
            m_references.push_back({Part::Kind::Literal, std::string(whole.substr(1)), spanOf(whole)});
        }
    }
}

std::optional<Part> ParseContext::parseReference(std::string_view whole, std::string_view name, bool isCapture)
{
    const auto takePrefix = [&name](std::string_view prefix) {
        const bool present = name.starts_with(prefix);
        name.remove_prefix(present ? prefix.size() : 0);
        return present;
    };
    name = trimmed(name);
    if (isCapture && name == "@nonce") {
        mark(whole, Token::Kind::Generator);
        return Part{Part::Kind::Nonce, ""};
    }
    const bool raw = takePrefix("raw:");
    const bool fromEnvironment = !isCapture && takePrefix("env:");
    if (!isName(name)) {
        error(whole,
              "'" + std::string(name) + "' is not a name; use letters, digits and _, or write $${ for the characters");
        return std::nullopt;
    }
    if (fromEnvironment) {
        mark(whole, Token::Kind::Environment);
        return Part{Part::Kind::Environment, std::string(name), raw};
    }
    mark(whole, isCapture ? Token::Kind::Capture : Token::Kind::Rule);
    Part part{isCapture ? Part::Kind::Capture : Part::Kind::Rule, std::string(name), raw};
    m_references.push_back({part.kind, part.text, spanOf(whole)});
    return part;
}

ValueList ParseContext::valuesOf(std::string_view alternative)
{
    const auto written = trimmed(alternative.substr(1));
    const ValueFileReference reference = parseValueFileReference(written);
    const std::string name(reference.file);
    mark(alternative.substr(0, alternative.size() - written.size() + name.size()), Token::Kind::File);
    if (!m_readValueFile)
        return std::make_shared<const std::vector<std::string>>(1, "value");
    if (const auto known = m_valueFiles.find(std::string(written)); known != m_valueFiles.end())
        return known->second;
    const auto text = m_readValueFile(name);
    if (!text) {
        error(alternative,
              text.problem().message + "; value files are relative to the grammar, and \\@ starts a plain value");
        return nullptr;
    }
    auto found = valuesInFile(reference, *text);
    if (!found || found->values.empty()) {
        error(alternative,
              !found                 ? found.problem().message
                  : reference.column ? "that column of " + name + " is empty; fill it, or name another"
                                     : name + " holds no values; put one on each line");
        return nullptr;
    }
    if (!found->warning.empty())
        warn(spanOf(alternative), found->warning);
    m_result.grammar.sources.valueFiles[name] = *text;
    return m_valueFiles[std::string(written)] =
               std::make_shared<const std::vector<std::string>>(std::move(found->values));
}

} // namespace basquin
