#include "grammar/Expansion.h"

#include "grammar/Renderer.h"
#include "grammar/SourceText.h"

#include <algorithm>

namespace basquin {
namespace {

// A rule that is in a cycle, too large or without alternatives cannot be drawn from. Each has an error on its line.
class Soundness {
public:
    explicit Soundness(const ParsedGrammar& parsed)
        : m_grammar(parsed.grammar)
    {
        for (const Diagnostic& diagnostic : parsed.diagnostics) {
            if (diagnostic.severity == Diagnostic::Severity::Error)
                m_brokenLines.insert(diagnostic.span.line);
        }
    }

    bool holdsFor(const Step& step)
    {
        bool sound = !m_brokenLines.contains(step.line);
        step.forEachPart([&](const Part& part) { sound = sound && holdsFor(part, 0); });
        return sound;
    }

private:
    bool holdsFor(const Part& part, int depth)
    {
        constexpr int mostLevels = 32;
        if (part.kind != Part::Kind::Rule || m_sound.contains(part.text))
            return true;
        const auto rule = m_grammar.rules.find(part.text);
        if (rule == m_grammar.rules.end() || depth >= mostLevels || m_brokenLines.contains(rule->second.line)
            || rule->second.alternatives.empty())
            return false;
        for (const Alternative& alternative : rule->second.alternatives) {
            const auto* parts = std::get_if<Template>(&alternative);
            if (parts && !std::ranges::all_of(*parts, [&](const Part& inner) { return holdsFor(inner, depth + 1); }))
                return false;
        }
        m_sound.insert(part.text);
        return true;
    }

    const Grammar& m_grammar;
    std::set<int> m_brokenLines;
    std::set<std::string> m_sound;
};

std::string valueOf(const Template& parts, const Recipe& recipe)
{
    std::string value;
    for (const Part& part : parts)
        value += part.kind == Part::Kind::Literal ? part.text
            : part.kind == Part::Kind::Rule       ? valueOf(*recipe.valueOf(part.text), recipe)
                                                  : sourceOf(part);
    return value;
}

std::vector<std::string> withHeaders(const Step& step, const Recipe& recipe)
{
    std::vector<std::string> lines{describe(step, recipe)};
    for (const HeaderTemplate& header : step.headers)
        lines.push_back(header.name + ": " + valueOf(header.value, recipe));
    return lines;
}

// The block that the line opens, or the request that it is or stands under.
Entry entryAt(const Grammar& grammar, const SourceText& source, int line)
{
    const std::string text = lowered(trimmed(source.line(line)));
    if (text.starts_with("@login") && grammar.login)
        return {"@login", grammar.login->steps};
    if (text.starts_with("@sequence")) {
        const auto entry = std::ranges::find_if(
            grammar.entries, [line](const Entry& candidate) { return candidate.steps.front()->line > line; });
        return entry == grammar.entries.end() || entry->name == entry->steps.front()->route ? Entry{} : *entry;
    }
    const bool isDirective =
        text.starts_with('@') && !text.starts_with("@logged-out") && !source.indentOf(line).empty();
    Entry entry;
    for (const auto& step : stepsByLine(grammar)) {
        if (step->line == line || (isDirective && step->line < line))
            entry.steps = {step};
    }
    return entry;
}

} // namespace

Expansion expansionOf(const ParsedGrammar& parsed, int line, uint64_t seed, size_t mostExamples)
{
    const Grammar& grammar = parsed.grammar;
    Entry entry = entryAt(grammar, SourceText(grammar.sources.text), line);
    const auto rule = std::ranges::find(grammar.rules, line, [](const auto& named) { return named.second.line; });
    if (rule != grammar.rules.end()) {
        Step user;
        user.target = {{Part::Kind::Rule, rule->first}};
        entry = {"$" + rule->first, {std::make_shared<const Step>(std::move(user))}};
    }
    Expansion expansion{entry.name, {}};
    Soundness soundness(parsed);
    if (entry.steps.empty()
        || !std::ranges::all_of(entry.steps, [&](const auto& step) { return soundness.holdsFor(*step); }))
        return expansion;

    Random random(seed);
    for (size_t draws = 0; draws < 4 * mostExamples && expansion.examples.size() < mostExamples; ++draws) {
        Recipe recipe{entry.name, entry.steps, nullptr, {}};
        bindMissing(grammar, recipe, random);
        auto example = rule != grammar.rules.end() ? std::vector{valueOf(entry.steps.front()->target, recipe)}
            : entry.name.empty()                   ? withHeaders(*entry.steps.front(), recipe)
                                                   : describe(recipe);
        if (std::ranges::count(expansion.examples, example) == 0)
            expansion.examples.push_back(std::move(example));
    }
    return expansion;
}

} // namespace basquin
