#include "grammar/RuleParser.h"

#include "common/Text.h"

#include <algorithm>

namespace basquin {
namespace {

// In a structure, a bar is its own alternation when it stands in a group or a class, or tightly between two patterns.
size_t endOfAlternative(std::string_view text)
{
    const bool structure = trimmed(text).starts_with('~');
    int depth = 0;
    bool inClass = false;
    size_t firstSpacedBar = std::string_view::npos;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '\\') {
            ++i;
        } else if (c == '|') {
            const char next = i + 1 < text.size() ? text[i + 1] : ' ';
            const bool separates = !structure || isBlank(text[i - 1]) || contains(" \t~@<", {&next, 1});
            if (separates && depth == 0 && !inClass)
                return i;
            if (separates)
                firstSpacedBar = std::min(firstSpacedBar, i);
        } else if (structure && (inClass || c == '[')) {
            inClass = c != ']';
        } else if (structure) {
            depth += c == '(' ? 1 : c == ')' && depth > 0 ? -1 : 0;
        }
    }
    return std::min(depth > 0 || inClass ? firstSpacedBar : std::string_view::npos, text.size());
}

bool isGeneratorName(std::string_view text)
{
    return text.starts_with('<') && text.ends_with('>') && isName(text.substr(1, text.size() - 2));
}

std::optional<Alternative> parseGenerator(ParseContext& context, const std::string& rule, std::string_view text)
{
    static const std::map<std::string, Generator> generators{
        {"<int>", Generator::Integer}, {"<string>", Generator::String}, {"<long>", Generator::Long}};
    context.mark(text, Token::Kind::Generator);
    const std::string name = lowered(text);
    if (name == "<empty>")
        return Template{};
    if (name == "<nonce>")
        return Template{{Part::Kind::Nonce, rule}};
    if (const auto found = generators.find(name); found != generators.end())
        return found->second;
    context.error(text,
                  "unknown generator " + std::string(text)
                      + "; use <int>, <string>, <long>, <empty> or <nonce>, or write \\" + std::string(text)
                      + " for the characters");
    return std::nullopt;
}

// Structures look like regular expressions, but + and * are plain characters in them.
void warnOfOpenRepeats(ParseContext& context, std::string_view text)
{
    bool inClass = false;
    bool repeatable = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (repeatable && (c == '+' || c == '*'))
            context.warn(context.spanOf(text.substr(i, 1)),
                         std::string("this is sent as text; to repeat write {1,8}, and \\") + c + " for the character");
        if (c == '\\') {
            ++i;
            repeatable = i < text.size() && !inClass && contains("dws", text.substr(i, 1));
        } else {
            repeatable = inClass ? c == ']' : c == ')';
            inClass = inClass ? c != ']' : c == '[';
        }
    }
}

Template parsePlainValue(ParseContext& context, std::string_view text)
{
    if (text.size() > 1 && text[0] == '\\' && contains("@~<", text.substr(1, 1)))
        text.remove_prefix(1);
    Template parts = isGeneratorName(text) ? literal(std::string(text)) : context.parseTemplate(text);
    for (Part& part : parts) {
        replaceAll(part.text, "\\|", "|");
        replaceAll(part.text, "\\#", "#");
    }
    return parts;
}

std::optional<Alternative> parseAlternative(ParseContext& context, const std::string& rule, std::string_view text)
{
    if (text.empty()) {
        context.error(text, "an alternative is missing here; write <empty> for the empty value");
        return std::nullopt;
    }
    if (text.starts_with('@')) {
        const ValueList values = context.valuesOf(text);
        return values ? std::optional<Alternative>(values) : std::nullopt;
    }
    if (text.starts_with('~')) {
        context.mark(text, Token::Kind::Structure);
        warnOfOpenRepeats(context, text);
        auto parsed = parseStructure(text.substr(1));
        if (auto* structure = std::get_if<Structure>(&parsed))
            return std::move(*structure);
        const auto& error = std::get<StructureError>(parsed);
        context.error(text.substr(std::min(1 + error.offset, text.size())), "bad pattern: " + error.message);
        return std::nullopt;
    }
    if (isGeneratorName(text))
        return parseGenerator(context, rule, text);
    return parsePlainValue(context, text);
}

} // namespace

Rule parseRule(ParseContext& context, const std::string& name, std::string_view alternatives)
{
    Rule rule{context.lineNumber(), {}};
    while (true) {
        const size_t end = endOfAlternative(alternatives);
        if (auto alternative = parseAlternative(context, name, trimmed(alternatives.substr(0, end))))
            rule.alternatives.push_back(std::move(*alternative));
        if (end == alternatives.size())
            return rule;
        alternatives.remove_prefix(end + 1);
    }
}

} // namespace basquin
