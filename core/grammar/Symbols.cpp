#include "grammar/Symbols.h"

#include "common/Text.h"
#include "grammar/ParseContext.h"

#include <algorithm>
#include <set>

namespace basquin {
namespace {

std::optional<Symbol> symbolOf(const SourceText& source, const Token& token)
{
    static const std::map<Token::Kind, Symbol::Kind> kinds{{Token::Kind::Rule, Symbol::Kind::Rule},
                                                           {Token::Kind::Capture, Symbol::Kind::Capture},
                                                           {Token::Kind::File, Symbol::Kind::File},
                                                           {Token::Kind::Environment, Symbol::Kind::Environment}};
    const auto kind = kinds.find(token.kind);
    if (kind == kinds.end())
        return std::nullopt;
    auto name = source.textOf(token.span);
    const bool isReference = name.starts_with("${");
    if (isReference) {
        const size_t braces = token.kind == Token::Kind::Capture ? 2 : 1;
        name = trimmed(name.substr(1 + braces, name.size() - 1 - 2 * braces));
        name.remove_prefix(name.rfind(':') + 1); // raw: and env:
    } else {
        name = token.kind == Token::Kind::Capture ? splitOnce(name.substr(2), '=').first : trimmed(name.substr(1));
    }
    return Symbol{kind->second, std::string(name), source.spanOf(token.span.line, name), token.span,
                  !isReference && token.kind != Token::Kind::File};
}

// The unindented line that this one stands under, or itself.
int headOf(const SourceText& source, int line)
{
    const auto isBlankOrComment = [&](int number) {
        return trimmed(source.line(number)).empty() || trimmed(source.line(number)).starts_with('#');
    };
    if (source.indentOf(line).empty())
        return line;
    while (line > 1 && (!source.indentOf(line).empty() || isBlankOrComment(line)))
        --line;
    return line;
}

} // namespace

std::vector<Symbol> symbolsOf(const ParsedGrammar& parsed)
{
    const SourceText source(parsed.grammar.sources.text);
    std::vector<Symbol> symbols;
    for (const Token& token : parsed.tokens) {
        if (auto symbol = symbolOf(source, token))
            symbols.push_back(std::move(*symbol));
    }
    return symbols;
}

std::optional<Symbol> symbolAt(const ParsedGrammar& parsed, int line, int column)
{
    const SourceText source(parsed.grammar.sources.text);
    std::optional<Symbol> found;
    for (const Token& token : parsed.tokens) {
        const Span& span = token.span;
        if (span.line != line || column < span.column || column > span.column + span.length)
            continue;
        if (auto symbol = symbolOf(source, token))
            found = std::move(symbol); // between two, the one that starts there
    }
    return found;
}

Steps stepsBefore(const ParsedGrammar& parsed, int line)
{
    const SourceText source(parsed.grammar.sources.text);
    const int head = headOf(source, line);
    const std::string opening = lowered(source.line(head));
    if (opening.starts_with("@header"))
        return stepsByLine(parsed.grammar);
    Steps steps = parsed.grammar.login && !opening.starts_with("@login") ? parsed.grammar.login->steps : Steps{};
    // A directive is part of the request above it.
    const bool isDirective = trimmed(source.line(line)).starts_with('@');
    Steps own;
    std::ranges::copy_if(stepsByLine(parsed.grammar), std::back_inserter(own),
                         [&](const auto& step) { return step->line > head && step->line < line; });
    steps.insert(steps.end(), own.begin(), own.end() - (isDirective && !own.empty() ? 1 : 0));
    return steps;
}

std::optional<Span> definitionOf(const ParsedGrammar& parsed, const Symbol& use)
{
    if (use.defines)
        return use.span;
    int captureLine = 0;
    for (const auto& step : use.kind == Symbol::Kind::Capture ? stepsBefore(parsed, use.span.line) : Steps{}) {
        if (std::ranges::count(step->captures, use.name, &Capture::name) > 0)
            captureLine = step->line;
    }
    for (const Symbol& symbol : symbolsOf(parsed)) {
        if (symbol.defines && symbol.kind == use.kind && symbol.name == use.name
            && (use.kind == Symbol::Kind::Rule || symbol.span.line == captureLine))
            return symbol.span;
    }
    return std::nullopt;
}

Result<Edits> renamingEdits(const ParsedGrammar& parsed, const std::string& rule, const std::string& newName)
{
    if (!isName(newName))
        return Problem{ExitCode::BadInput, "'" + newName + "' is not a name; use letters, digits, _, - and ."};
    if (const auto other = parsed.grammar.rules.find(newName); other != parsed.grammar.rules.end() && newName != rule)
        return Problem{ExitCode::BadInput,
                       "$" + newName + " is already defined on line " + std::to_string(other->second.line)};
    Edits edits;
    for (const Symbol& symbol : symbolsOf(parsed)) {
        if (symbol.kind == Symbol::Kind::Rule && symbol.name == rule)
            edits.push_back({symbol.span, newName});
    }
    return edits;
}

std::vector<Heading> headingsOf(const ParsedGrammar& parsed)
{
    const SourceText source(parsed.grammar.sources.text);
    std::vector<Heading> headings;
    std::set<std::string> files;
    for (const Symbol& symbol : symbolsOf(parsed)) {
        if (symbol.kind == Symbol::Kind::Rule && symbol.defines)
            headings.push_back({Heading::Kind::Rule, "$" + symbol.name, symbol.span.line});
        else if (symbol.kind == Symbol::Kind::File && files.insert(symbol.name).second)
            headings.push_back({Heading::Kind::File, symbol.name, symbol.span.line});
    }
    const auto add = [&](const Steps& steps, const std::string& name) {
        const bool alone = name == steps.front()->route;
        if (!alone)
            headings.push_back({Heading::Kind::Block, name, headOf(source, steps.front()->line)});
        for (const auto& step : steps) {
            if (!step->route.empty())
                headings.push_back({alone ? Heading::Kind::Route : Heading::Kind::Step, step->route, step->line});
        }
    };
    if (parsed.grammar.login && !parsed.grammar.login->steps.empty())
        add(parsed.grammar.login->steps, "@login");
    for (const Entry& entry : parsed.grammar.entries)
        add(entry.steps, entry.name);
    std::ranges::stable_sort(headings, {}, &Heading::line);
    return headings;
}

} // namespace basquin
