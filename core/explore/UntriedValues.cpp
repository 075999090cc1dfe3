#include "explore/UntriedValues.h"

#include "grammar/Slots.h"

namespace basquin {
namespace {

// The rest of a long file is left to chance.
constexpr size_t mostOfAFile = 200;

// A structure or a generator gives one.
std::vector<Template> listedValuesOf(const Rule& rule, Random& random)
{
    std::vector<Template> values;
    for (const Alternative& alternative : rule.alternatives) {
        const auto* file = std::get_if<ValueList>(&alternative);
        if (!file) {
            values.push_back(drawValue({.alternatives = {alternative}}, random));
            continue;
        }
        const size_t size = (*file)->size();
        for (size_t i = 0, count = std::min(size, mostOfAFile); i < count; ++i)
            values.push_back(literal((**file)[i * size / count]));
    }
    return values.size() > 1 ? values : std::vector<Template>();
}

} // namespace

std::optional<Recipe> UntriedValues::draw(const Grammar& grammar, const Entry& entry, Random& random)
{
    if (m_exhausted)
        return std::nullopt;
    Recipe recipe = drawRecipe(grammar, entry, random);
    const auto ofLogin = rulesOfLogin(recipe);
    auto used = recipe.rulesUsedBy(recipe.steps);
    m_exhausted = true;
    // A rule is bound before those that its value names.
    for (size_t i = 0; i < recipe.bindings.size(); ++i) {
        const auto rule = grammar.rules.find(recipe.bindings[i].rule);
        if (rule == grammar.rules.end() || ofLogin.contains(rule->first) || !used.contains(rule->first))
            continue;
        const auto [place, isNew] = m_left.try_emplace(rule->first);
        std::vector<Template>& left = place->second;
        if (isNew)
            left = listedValuesOf(rule->second, random);
        if (left.empty())
            continue;
        std::swap(left[random.below(left.size())], left.back());
        recipe.bindings[i].value = std::move(left.back());
        left.pop_back();
        bindMissing(grammar, recipe, random);
        used = recipe.rulesUsedBy(recipe.steps);
        m_exhausted = false;
    }
    return m_exhausted ? std::nullopt : std::optional(std::move(recipe));
}

} // namespace basquin
