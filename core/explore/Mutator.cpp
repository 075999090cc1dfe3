#include "explore/Mutator.h"

namespace basquin {

Recipe Mutator::mutate(Recipe recipe)
{
    // The login's rules belong to the cookie jar.
    const auto ofLogin = recipe.login ? recipe.rulesUsedBy(recipe.login->steps) : std::set<std::string>();
    std::vector<Binding*> free;
    for (Binding& binding : recipe.bindings) {
        if (!ofLogin.contains(binding.rule) && m_grammar.rules.contains(binding.rule))
            free.push_back(&binding);
    }
    if (free.empty())
        return recipe;
    Binding& chosen = *m_random.pick(free);
    const Template before = chosen.value;
    for (int attempt = 0; attempt < 4 && chosen.value == before; ++attempt)
        chosen.value = drawValue(m_grammar.rules.find(chosen.rule)->second, m_random);
    bindMissing(m_grammar, recipe, m_random);
    return recipe;
}

} // namespace basquin
