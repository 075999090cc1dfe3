#include "grammar/Completion.h"

#include "grammar/ParseContext.h"
#include "grammar/Renderer.h"
#include "grammar/Symbols.h"

#include <algorithm>

namespace basquin {
namespace {

using Choices = std::vector<Completion>;
constexpr size_t maxDetailBytes = 48;

Choices ruleChoices(const Grammar& grammar)
{
    const SourceText source(grammar.sources.text);
    Choices choices;
    for (const auto& [name, rule] : grammar.rules)
        choices.push_back({name + "}", elided(trimmed(splitOnce(source.line(rule.line), '=').second), maxDetailBytes)});
    choices.push_back({"env:", "An environment variable"});
    choices.push_back({"raw:", "Without encoding"});
    return choices;
}

Choices captureChoices(const ParsedGrammar& parsed, int line)
{
    std::map<std::string, std::string> sources;
    for (const auto& step : stepsBefore(parsed, line)) {
        for (const Capture& capture : step->captures)
            sources[capture.name] = capture.source;
    }
    Choices choices;
    for (const auto& [name, source] : sources)
        choices.push_back({name + "}}", elided(source, maxDetailBytes)});
    choices.push_back({"@nonce}}", "New on every firing"});
    return choices;
}

Choices variableChoices(const Grammar& grammar)
{
    Choices choices;
    for (const std::string& name : environmentNames(grammar))
        choices.push_back({name + "}", ""});
    return choices;
}

Choices generatorChoices()
{
    return {{"<int>", "An integer, often a boundary"},
            {"<string>", "A short word"},
            {"<long>", "256 to 2,048 characters"},
            {"<empty>", "The empty string"},
            {"<nonce>", "New on every firing"}};
}

Choices captureKindChoices()
{
    return {{"input:", "An input's value"},
            {"inputpair:", "An input by patterns for its name and value"},
            {"header:", "A response header"},
            {"cookie:", "A cookie"},
            {"json:", "The value at a JSON pointer"},
            {"regex:", "The first group of a pattern"},
            {"attr:", "SELECTOR@ATTRIBUTE"},
            {"form:", "All the fields of a form"},
            {"location:", "The first group of a pattern in Location"}};
}

Choices directiveChoices(bool indented)
{
    if (!indented)
        return {{"@sequence ", "Steps that share cookies and values"},
                {"@login", "Steps that run first in each cookie jar"},
                {"@header ", "A header for every request"}};
    return {{"@accept ", "How a write that landed is answered"},
            {"@refuse ", "How a refused write is answered"},
            {"@header ", "A header for this request"},
            {"@json", "The body is JSON"},
            {"@multipart", "The body is multipart"},
            {"@file ", "field=name type contents"},
            {"@logged-out ", "How a lost login shows"}};
}

Completions matching(std::string_view typed, Choices choices)
{
    std::erase_if(choices, [&](const Completion& choice) {
        return choice.text.size() <= typed.size() || !equalsIgnoringCase(choice.text.substr(0, typed.size()), typed);
    });
    return {std::string(typed), std::move(choices)};
}

Completions alternativeCompletions(std::string_view alternative, const FolderLister& list)
{
    if (alternative.starts_with('<'))
        return matching(alternative, generatorChoices());
    if (!alternative.starts_with('@'))
        return {};
    const size_t nameStart = std::max<size_t>(alternative.rfind('/') + 1, 1);
    Choices files;
    for (std::string& name : list(std::string(alternative.substr(1, nameStart - 1))))
        files.push_back({std::move(name), ""});
    return matching(alternative.substr(nameStart), std::move(files));
}

} // namespace

Completions completionsFor(const ParsedGrammar& parsed, int line, std::string_view start, const FolderLister& list)
{
    const auto text = start.substr(std::min(start.find_first_not_of(" \t"), start.size()));
    if (text.starts_with('#') || contains(text, "  # "))
        return {};
    if (const size_t at = text.rfind("${");
        at != std::string_view::npos && !contains(text.substr(at), "}") && !text.substr(0, at).ends_with('$')) {
        const bool isCapture = text.substr(at).starts_with("${{");
        auto name = text.substr(at + (isCapture ? 3 : 2));
        name.remove_prefix(name.starts_with("raw:") ? 4 : 0);
        if (name.starts_with("env:"))
            return matching(name.substr(4), variableChoices(parsed.grammar));
        return matching(name, isCapture ? captureChoices(parsed, line) : ruleChoices(parsed.grammar));
    }
    if (text.starts_with('@'))
        return matching(text, directiveChoices(text.size() < start.size()));
    if (text.starts_with('$') && !text.starts_with("${")) {
        const auto alternatives = splitOnce(text, '=').second;
        return alternativeCompletions(trimmed(alternatives.substr(alternatives.rfind('|') + 1)), list);
    }
    if (const size_t at = text.rfind(" <<"); at != std::string_view::npos && contains(text.substr(at), "="))
        return matching(splitOnce(text.substr(at), '=').second, captureKindChoices());
    return {};
}

} // namespace basquin
