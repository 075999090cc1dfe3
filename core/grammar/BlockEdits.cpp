#include "grammar/BlockEdits.h"

#include "common/Text.h"
#include "grammar/LineEdits.h"

#include <algorithm>

namespace basquin {

namespace {

auto errorCountOf(std::string_view text)
{
    return std::ranges::count(parseTextAlone(text).diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity);
}

std::shared_ptr<const Step> nearestStep(const Grammar& grammar, const std::string& route, int line)
{
    Steps steps = grammar.allSteps();
    std::erase_if(steps, [&](const auto& step) { return step->route != route; });
    return steps.empty()
        ? nullptr
        : std::ranges::min(steps, {}, [line](const auto& step) { return std::abs(step->line - line); });
}

// The last word of its path.
std::string sequenceNameFor(const Grammar& grammar, const std::string& route)
{
    static const Regex lastWord(R"(^\S+ [^?\s]*/([A-Za-z][\w-]*))");
    const std::string stem = lastWord.find(route).value_or("steps");
    std::string name = stem;
    for (int number = 2; std::ranges::count(grammar.entries, name, &Entry::name) > 0; ++number)
        name = stem + std::to_string(number);
    return name;
}

Edits indentedUnder(const SourceText& source, int first, int last, const std::string& heading)
{
    Edits edits{{{first, 1, 0}, heading + "\n"}};
    for (int line = first; line <= last; ++line) {
        if (!trimmed(source.line(line)).empty())
            edits.push_back({{line, 1, 0}, "  "});
    }
    return edits;
}

} // namespace

std::optional<Edits> sequenceEdits(std::string_view text, int firstLine, int lastLine)
{
    const SourceText source(text);
    const Grammar grammar = parseTextAlone(text).grammar;
    const int last = source.blockAround(lastLine).second;
    std::string route;
    for (int line = firstLine; line <= last; ++line) {
        if (source.line(line).starts_with('@') || !source.indentOf(firstLine).empty())
            return std::nullopt;
    }
    for (const auto& step : stepsByLine(grammar))
        route = step->line <= last ? step->route : route;
    return indentedUnder(source, firstLine, last, "@sequence " + sequenceNameFor(grammar, route));
}

Result<Edits> loginEdits(std::string_view text, const std::string& route, int line)
{
    const SourceText source(text);
    const Grammar grammar = parseTextAlone(text).grammar;
    if (grammar.login)
        return Problem{ExitCode::BadInput, "the grammar has a login already; remove that one first"};
    const Problem changed{ExitCode::BadInput, "that request has changed in the editor; try it again first"};
    const auto step = nearestStep(grammar, route, line);
    if (!step)
        return changed;
    const auto [first, last] = source.blockAround(step->line);
    Edits edits = first == step->line ? indentedUnder(source, first, last, "@login")
                                      : Edits{{source.spanOf(first, source.line(first)), "@login"}};
    if (grammar.entries.size() == 1) // a login alone is no grammar
        edits.push_back(source.lineAfter(last, "\n/"));
    const ParsedGrammar after = parseTextAlone(source.edited(edits));
    if (!after.grammar.login || errorCountOf(after.grammar.sources.text) > errorCountOf(text))
        return changed;
    return edits;
}

std::optional<Edits> nextStepEdits(std::string_view text, const std::string& route, int line, NextStep next)
{
    const SourceText source(text);
    ParsedGrammar parsed = parseTextAlone(text);
    const auto step = nearestStep(parsed.grammar, route, line);
    if (!step)
        return std::nullopt;
    const Steps all = stepsByLine(parsed.grammar);
    Edits edits;
    const std::string wanted = next.request;
    for (const auto& [name, alternatives] : next.rules) {
        Grammar taken = parsed.grammar;
        for (const auto& other : next.rules) {
            if (other.first != name)
                taken.rules[other.first];
        }
        const std::string unused = unusedRuleName(taken, name);
        replaceAll(next.request, "=${" + name + "}", "=${" + unused + "}");
        edits.push_back(ruleInsertion(parsed, step->line, unused, alternatives));
        parsed.grammar.rules[unused].line = INT32_MAX;
    }
    for (const auto& [name, from] : next.captures) {
        std::string unused = name;
        const auto binds = [&](const auto& each) {
            return std::ranges::count(each->captures, unused, &Capture::name) > 0;
        };
        for (int number = 2; std::ranges::any_of(all, binds); ++number)
            unused = name + std::to_string(number);
        replaceAll(next.request, "${{" + name + "}}", "${{" + unused + "}}");
        edits.push_back(captureInsertion(parsed, step->line, unused + "=" + from));
    }

    auto [first, last] = source.blockAround(step->line);
    if (const auto following = std::next(std::ranges::find(all, step)); following != all.end())
        last = std::min(last, (*following)->line - 1);
    const bool alone = first == step->line;
    if (alone)
        std::ranges::copy(
            indentedUnder(source, first, last,
                          "@sequence " + sequenceNameFor(parsed.grammar, contains(wanted, " /") ? wanted : route)),
            std::back_inserter(edits));
    const std::string indent(alone ? "  " : source.indentOf(step->line));
    std::string lines = indent + next.request;
    for (const std::string& directive : next.directives)
        lines += "\n" + indent + "  " + directive;
    edits.push_back(source.lineAfter(last, lines));

    const std::string after = source.edited(edits);
    if (stepsByLine(parseTextAlone(after).grammar).size() != all.size() + 1 || errorCountOf(after) > errorCountOf(text))
        return std::nullopt;
    return edits;
}

} // namespace basquin
