#include "grammar/LineEdits.h"

#include "grammar/Encoding.h"
#include "grammar/RecipeText.h"
#include "grammar/StepParser.h"

#include <algorithm>

namespace basquin {
namespace {

bool isOneLine(std::string_view text)
{
    // An editor breaks lines at Unicode's separators too.
    return std::ranges::none_of(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }) && !contains(text, "\u2028")
        && !contains(text, "\u2029");
}

auto errorsIn(const ParsedGrammar& parsed)
{
    return std::ranges::count(parsed.diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity);
}

std::string unusedName(std::string_view wanted, const std::function<bool(const std::string&)>& isTaken)
{
    std::string stem(wanted);
    std::erase_if(stem, [](char c) { return !isName({&c, 1}); });
    if (stem.empty())
        stem = "value";
    std::string name = stem;
    for (int number = 2; isTaken(name); ++number)
        name = stem + std::to_string(number);
    return name;
}

std::vector<int> directiveLines(const SourceText& source, int requestLine)
{
    std::vector<int> lines;
    for (int line = requestLine + 1; line <= source.lineCount(); ++line) {
        auto text = trimmed(source.line(line));
        if (text.empty() || text.starts_with('#'))
            continue;
        const std::string word = lowered(takeWord(text));
        const bool passedOver = word == "@logged-out" || (word.starts_with('$') && !word.starts_with("${"));
        if (source.indentOf(line).empty() || (!passedOver && std::ranges::count(stepDirectives(), word) == 0))
            break;
        if (!passedOver)
            lines.push_back(line);
    }
    return lines;
}

std::string_view withoutComment(const ParsedGrammar& parsed, const SourceText& source, int line)
{
    const auto comment = std::ranges::find_if(parsed.tokens, [line](const Token& token) {
        return token.span.line == line && token.kind == Token::Kind::Comment;
    });
    return trimmed(comment == parsed.tokens.end() ? source.line(line)
                                                  : source.textOf({line, 1, comment->span.column - 1}));
}

// The requests with one route, and the proof that edits did to them what was meant.
struct RouteEditor {
    RouteEditor(std::string_view text, const std::string& route)
        : source(text)
        , parsed(parseTextAlone(text))
        , all(stepsByLine(parsed.grammar))
    {
        std::ranges::copy_if(all, std::back_inserter(steps),
                             [&](const auto& step) { return !route.empty() && step->route == route; });
    }

    std::optional<Edits> proven(const Edits& edits, const std::function<bool(const Step&)>& isAsMeant) const
    {
        const ParsedGrammar after = parseTextAlone(source.edited(edits));
        const Steps changed = stepsByLine(after.grammar);
        if (steps.empty() || changed.size() != all.size() || errorsIn(after) > errorsIn(parsed))
            return std::nullopt;
        for (size_t i = 0; i < all.size(); ++i) {
            if (std::ranges::count(steps, all[i]) > 0 && !isAsMeant(*changed[i]))
                return std::nullopt;
        }
        return edits;
    }

    SourceText source;
    ParsedGrammar parsed;
    Steps all;
    Steps steps;
};

} // namespace

std::optional<Edits> captureEdits(std::string_view text, const std::string& route, int line, const std::string& name,
                                  const std::string& source)
{
    RouteEditor editor(text, route);
    if (editor.steps.empty() || !isOneLine(source))
        return std::nullopt;
    const auto step =
        std::ranges::min(editor.steps, {}, [line](const auto& one) { return std::abs(one->line - line); });
    editor.steps = {step};
    const std::string unique = unusedName(name, [&](const std::string& candidate) {
        return std::ranges::any_of(editor.all, [&](const auto& one) {
            return std::ranges::count(one->captures, candidate, &Capture::name) > 0;
        });
    });

    return editor.proven({captureInsertion(editor.parsed, step->line, unique + "=" + source)}, [&](const Step& after) {
        return after.route == route && after.captures.size() == step->captures.size() + 1
            && after.captures.back().source == source;
    });
}

namespace {

std::optional<Edits> conditionEdits(std::string_view text, const std::string& route, const std::string& spelled,
                                    bool accepted, const std::function<bool(const Condition&)>& isMeant)
{
    if (!isOneLine(spelled))
        return std::nullopt;
    const auto declares = [&](const std::vector<Condition>& conditions) {
        return std::ranges::any_of(conditions, isMeant);
    };
    const RouteEditor editor(text, route);
    Edits edits;
    for (const auto& step : editor.steps) {
        for (const int line : directiveLines(editor.source, step->line)) {
            auto argument = withoutComment(editor.parsed, editor.source, line);
            if (lowered(takeWord(argument)) == (accepted ? "@refuse" : "@accept") && argument == spelled)
                edits.push_back({{line, 1, 0}, "", true});
        }
        if (!declares(accepted ? step->accept : step->refuse))
            edits.push_back(
                directiveInsertion(editor.source, step->line, (accepted ? "@accept " : "@refuse ") + spelled));
    }
    return editor.proven(edits, [&](const Step& after) {
        return declares(after.accept) == accepted && declares(after.refuse) != accepted;
    });
}

} // namespace

std::optional<Edits> declarationEdits(std::string_view text, const std::string& route, const std::string& destination,
                                      bool accepted)
{
    return conditionEdits(text, route, destination, accepted, [&](const Condition& condition) {
        return condition.kind == Condition::Kind::Redirect && condition.pattern == destination;
    });
}

std::optional<Edits> successEdits(std::string_view text, const std::string& route, const std::string& condition)
{
    return conditionEdits(text, route, condition, true,
                          [&](const Condition& parsed) { return conditionText(parsed) == condition; });
}

std::optional<Edits> parameterEdits(std::string_view text, const std::string& route, const std::string& name)
{
    const RouteEditor editor(text, route);
    if (editor.steps.empty() || name.empty())
        return std::nullopt;
    const std::string rule = unusedRuleName(editor.parsed.grammar, name);
    const std::string field = percentEncoded(name) + "=${" + rule + "}";
    Edits edits{ruleInsertion(editor.parsed, editor.steps.front()->line, rule, "<string> | <int>")};
    for (const auto& step : editor.steps) {
        auto rest = withoutComment(editor.parsed, editor.source, step->line);
        auto place = takeWord(rest);
        if (!place.starts_with('/') && !place.starts_with("${"))
            place = takeWord(rest);
        std::string separator = contains(place, "?") ? "&" : "?";
        if (step->bodyKind == Step::Body::Form && !step->body.empty()) {
            place = rest.substr(0, route.size() - step->method.size() - place.size() - 2);
            separator = "&";
        } else if (!place.starts_with('/') && separator == "?") {
            return std::nullopt; // a captured link may have a query already, or not
        }
        edits.push_back({editor.source.spanOf(step->line, place.substr(place.size())), separator + field});
    }
    return editor.proven(edits, [&](const Step& after) { return contains(after.route, field); });
}

std::optional<Edits> headerEdits(std::string_view text, const std::string& route, const std::string& name)
{
    const RouteEditor editor(text, route);
    if (editor.steps.empty() || !isName(name))
        return std::nullopt;
    const std::string rule = unusedRuleName(editor.parsed.grammar, name);
    Edits edits{ruleInsertion(editor.parsed, editor.steps.front()->line, rule, "<string>")};
    for (const auto& step : editor.steps)
        edits.push_back(directiveInsertion(editor.source, step->line, "@header " + name + ": ${" + rule + "}"));
    return editor.proven(
        edits, [&](const Step& after) { return std::ranges::count(after.headers, name, &HeaderTemplate::name) > 0; });
}

std::optional<Edits> appendingEdits(std::string_view text, std::string_view lines)
{
    const SourceText source(text);
    Edits edits{source.lineAfter(source.lineCount(), (text.ends_with('\n') ? "" : "\n") + std::string(lines))};
    if (errorsIn(parseTextAlone(source.edited(edits))) > errorsIn(parseTextAlone(text)))
        return std::nullopt;
    return edits;
}

Replacement ruleInsertion(const ParsedGrammar& parsed, int line, const std::string& name, const std::string& value)
{
    const SourceText source(parsed.grammar.sources.text);
    int after = 0;
    for (const auto& [other, rule] : parsed.grammar.rules) {
        if (rule.line <= line && source.indentOf(rule.line).empty())
            after = std::max(after, rule.line);
    }
    if (after == 0) {
        after = line - 1;
        const auto startsBlock = [&](int number) {
            return !source.line(number).empty() && !contains(" \t#", source.line(number).substr(0, 1));
        };
        while (after > 0 && (!startsBlock(after + 1) || source.line(after).starts_with('#')))
            --after;
    }
    return source.lineAfter(after, "$" + name + " = " + value);
}

std::string unusedRuleName(const Grammar& grammar, std::string_view wanted)
{
    return unusedName(wanted, [&](const std::string& name) { return grammar.rules.contains(name); });
}

Replacement captureInsertion(const ParsedGrammar& parsed, int line, const std::string& capture)
{
    const SourceText source(parsed.grammar.sources.text);
    const auto request = withoutComment(parsed, source, line);
    const Span end = source.spanOf(line, request.substr(request.size()));
    const bool commentIsClose = source.textOf({line, end.column, 2}) == " #";
    return {end, " <<" + capture + (commentIsClose ? " " : "")};
}

Replacement directiveInsertion(const SourceText& source, int line, const std::string& directive)
{
    const std::vector<int> known = directiveLines(source, line);
    if (known.empty())
        return source.lineAfter(line, std::string(source.indentOf(line)) + "  " + directive);
    return source.lineAfter(known.back(), std::string(source.indentOf(known.back())) + directive);
}

Edits commentEdits(std::string_view text, int firstLine, int lastLine)
{
    const SourceText source(text);
    std::vector<int> lines;
    size_t indent = std::string_view::npos;
    bool allComments = true;
    for (int line = firstLine; line <= lastLine; ++line) {
        if (trimmed(source.line(line)).empty())
            continue;
        lines.push_back(line);
        indent = std::min(indent, source.indentOf(line).size());
        allComments &= trimmed(source.line(line)).starts_with('#');
    }
    Edits edits;
    for (const int line : lines) {
        const size_t at = allComments ? source.indentOf(line).size() : indent;
        const int signLength = source.line(line).substr(at).starts_with("# ") ? 2 : 1;
        edits.push_back({{line, static_cast<int>(at) + 1, allComments ? signLength : 0}, allComments ? "" : "# "});
    }
    return edits;
}

} // namespace basquin
