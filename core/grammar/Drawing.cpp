#include "grammar/Drawing.h"

#include "grammar/Generators.h"

namespace basquin {
namespace {

void bind(const Grammar& grammar, Recipe& recipe, const Part& part, Random& random)
{
    if (part.kind != Part::Kind::Rule || recipe.valueOf(part.text))
        return;
    const auto rule = grammar.rules.find(part.text);
    const Template value = rule == grammar.rules.end() ? Template{} : drawValue(rule->second, random);
    recipe.bindings.push_back({part.text, value});
    for (const Part& inner : value)
        bind(grammar, recipe, inner, random);
}

} // namespace

Template drawValue(const Rule& rule, Random& random)
{
    const Alternative& alternative = random.pick(rule.alternatives);
    if (const auto* parts = std::get_if<Template>(&alternative))
        return *parts;
    if (const auto* values = std::get_if<ValueList>(&alternative))
        return literal(random.pick(**values));
    if (const auto* structure = std::get_if<Structure>(&alternative)) {
        std::string text;
        structure->generate(random, text);
        return literal(std::move(text));
    }
    switch (std::get<Generator>(alternative)) {
    case Generator::Integer:
        return literal(generateInteger(random));
    case Generator::String:
        return literal(generateString(random));
    default:
        return literal(generateLongString(random));
    }
}

void bindMissing(const Grammar& grammar, Recipe& recipe, Random& random)
{
    const auto bindPart = [&](const Part& part) { bind(grammar, recipe, part, random); };
    for (size_t i = 0, known = recipe.bindings.size(); i < known; ++i) {
        for (size_t j = 0; j < recipe.bindings[i].value.size(); ++j) {
            if (recipe.bindings[i].value[j].kind == Part::Kind::Rule)
                bindPart(Part(recipe.bindings[i].value[j])); // a copy, since binding moves the bindings
        }
    }
    if (recipe.login) {
        for (const auto& step : recipe.login->steps)
            step->forEachPart(bindPart);
    }
    for (const auto& step : recipe.steps)
        step->forEachPart(bindPart);
}

Recipe drawRecipe(const Grammar& grammar, const Entry& entry, Random& random)
{
    Recipe recipe{entry.name, entry.steps, grammar.login, {}};
    bindMissing(grammar, recipe, random);
    return recipe;
}

Recipe Sampler::next()
{
    const Entry& entry = inFirstPass() ? m_grammar.entries[m_drawn] : m_random.pick(m_grammar.entries);
    ++m_drawn;
    return drawRecipe(m_grammar, entry, m_random);
}

} // namespace basquin
