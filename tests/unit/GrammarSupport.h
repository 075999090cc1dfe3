#pragma once

#include "grammar/GrammarFile.h"
#include "grammar/Renderer.h"

#include <QStringList>

#include <stdexcept>

namespace basquin::test {

using ValueFiles = std::map<std::string, std::string>;

inline QString qt(const std::string& text)
{
    return QString::fromStdString(text);
}

inline QString diagnosticsOf(const ParsedGrammar& parsed)
{
    return qt(diagnosticsText("g", parsed.diagnostics));
}

// Throws on any error, which fails the test and shows the message.
inline Grammar grammarOf(const QString& text, const ValueFiles& files = {})
{
    ParsedGrammar parsed = parseGrammarSources({text.toStdString(), files});
    if (parsed.hasErrors())
        throw std::runtime_error(diagnosticsText("g", parsed.diagnostics));
    return std::move(parsed.grammar);
}

// The requests of the first recipes, one a line.
inline QString sampleOf(const Grammar& grammar, size_t recipes, uint64_t seed = 1)
{
    Sampler sampler(grammar, seed);
    QStringList lines;
    for (size_t i = 0; i < recipes; ++i) {
        for (const std::string& line : describe(sampler.next()))
            lines += qt(line);
    }
    return lines.join('\n');
}

// How often each value of $v comes up.
inline std::map<std::string, int> tally(const QString& alternatives, int draws, const ValueFiles& files = {})
{
    const Grammar grammar = grammarOf("$v = " + alternatives + "\n/x?v=${v}", files);
    Random random(1);
    std::map<std::string, int> counts;
    for (int i = 0; i < draws; ++i)
        ++counts[sourceOf(drawValue(grammar.rules.at("v"), random))];
    return counts;
}

// The grammar's first request, in which $v is bound to the value.
inline Request requestWith(const QString& lines, const std::string& value, const LiveValues& live = {})
{
    const Grammar grammar = grammarOf("$v = x\n" + lines);
    Recipe recipe{"", grammar.entries.front().steps, nullptr, {{"v", literal(value)}}};
    Random random(1);
    bindMissing(grammar, recipe, random);
    return render(*recipe.steps.front(), recipe, live).value();
}

} // namespace basquin::test
