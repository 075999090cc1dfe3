#include "detect/FreshDraws.h"

#include <memory>
#include <unordered_set>

namespace basquin {
namespace {

constexpr int candidates = 24;
// So that the common values, which the campaign has sent, do not count as new.
constexpr int drawsTakenAsSent = 256;
constexpr size_t maxRemembered = 1 << 18;

size_t hashOf(const Binding& binding)
{
    std::string text = binding.rule;
    for (const Part& part : binding.value)
        text += '\n' + part.text;
    return std::hash<std::string>()(text);
}

} // namespace

RecipeSource withFreshValues(RecipeSource draw)
{
    return [draw = std::move(draw), seen = std::make_shared<std::unordered_set<size_t>>()] {
        const auto remember = [&](const Recipe& recipe) {
            for (const Binding& binding : recipe.bindings)
                seen->insert(hashOf(binding));
        };
        if (seen->size() > maxRemembered)
            seen->clear();
        for (int i = seen->empty() ? 0 : drawsTakenAsSent; i < drawsTakenAsSent; ++i)
            remember(draw());
        seen->insert(0);

        Recipe best;
        ptrdiff_t bestScore = 0;
        for (int i = 0; i < candidates; ++i) {
            Recipe recipe = draw();
            const auto fresh = std::ranges::count_if(
                recipe.bindings, [&](const Binding& each) { return !each.strays && !seen->contains(hashOf(each)); });
            const ptrdiff_t score = 2 * fresh - (std::ranges::any_of(recipe.bindings, &Binding::strays) ? 3 : 0);
            const bool isWhollyFresh = fresh == std::ssize(recipe.bindings);
            if (i == 0 || score > bestScore)
                std::tie(best, bestScore) = std::pair(std::move(recipe), score);
            if (isWhollyFresh)
                break;
        }
        remember(best);
        return best;
    };
}

RecipeSource withSomeFreshValues(const RecipeSource& draw)
{
    return [draw, fresh = withFreshValues(draw), turn = std::make_shared<int64_t>()] {
        return ++*turn % 3 == 0 ? draw() : fresh();
    };
}

} // namespace basquin
