#include "model/Recipe.h"

namespace basquin {
namespace {

void collectRules(const Recipe& recipe, const Part& part, std::set<std::string>& rules)
{
    const Template* value = part.kind == Part::Kind::Rule ? recipe.valueOf(part.text) : nullptr;
    if (value && rules.insert(part.text).second) {
        for (const Part& inner : *value)
            collectRules(recipe, inner, rules);
    }
}

} // namespace

const Template* Recipe::valueOf(std::string_view rule) const
{
    for (const Binding& binding : bindings) {
        if (binding.rule == rule)
            return &binding.value;
    }
    return nullptr;
}

std::set<std::string> Recipe::rulesUsedBy(const Steps& someSteps) const
{
    std::set<std::string> rules;
    for (const auto& step : someSteps)
        step->forEachPart([&](const Part& part) { collectRules(*this, part, rules); });
    return rules;
}

} // namespace basquin
