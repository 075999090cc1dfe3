#include "explore/HarmGuard.h"

#include "explore/MissingFields.h"
#include "grammar/Destructive.h"
#include "grammar/Encoding.h"
#include "grammar/SecretNames.h"

#include <algorithm>

namespace basquin {
namespace {

// A token is random text, which spells a short word now and then.
bool wasDestructive(const Exchange& exchange)
{
    constexpr size_t longestCommand = 40;
    const auto [path, query] = splitOnce(exchange.request.target, '?');
    const Pairs fields = formFields(std::string(query) + "&"
                                    + (exchange.step->bodyKind == Step::Body::Form ? exchange.request.body : ""));
    return readsAsDestructive(splitOnce(path, ';').first) || std::ranges::any_of(fields, [](const auto& field) {
               const bool isRandom = namesToken(field.first) || field.second.size() > longestCommand;
               return readsAsDestructive(field.first, isRandom ? "" : field.second);
           });
}

bool sendsCapture(const Step& step)
{
    bool found = false;
    step.forEachPart([&](const Part& part) { found |= part.kind == Part::Kind::Capture; });
    return found;
}

// A POST that is sent twice touches no row that it would not touch once.
bool touchesSameRows(const Steps& steps, const Steps& own)
{
    if (haveSameRoutes(steps, own))
        return true;
    const auto isRepeat = [](const auto& a, const auto& b) { return a->method == "POST" && a->route == b->route; };
    Steps once;
    std::ranges::unique_copy(steps, std::back_inserter(once), isRepeat);
    return haveSameRoutes(once, own);
}

// The parts that are, or are inside, the value of a key. `before` is the text so far.
void addKeysIn(const Template& parts, const Recipe& recipe, std::string& before, Template& keys)
{
    for (const Part& part : parts) {
        const bool isRule = part.kind == Part::Kind::Rule && !standsForMissingField(part.text);
        const bool isKey = isRule && (before.empty() || endsInKey(before));
        if (isKey)
            keys.push_back(part);
        if (const Template* inside = isRule && part.raw && !isKey ? recipe.valueOf(part.text) : nullptr)
            addKeysIn(*inside, recipe, before, keys);
        else
            before += outlineOf(part);
    }
}

Template keysIn(const Template& parts, const Recipe& recipe)
{
    std::string before;
    Template keys;
    addKeysIn(parts, recipe, before, keys);
    return keys;
}

// All but the contents that an overwriting step stores.
std::set<std::string> rulesThatChooseRows(const Recipe& recipe, bool ofAnyWrite)
{
    Steps choosing;
    for (const auto& step : recipe.steps) {
        Step rest = *step;
        if (ofAnyWrite ? step->isWrite() : overwrites(*step, recipe))
            rest.body = keysIn(step->body, recipe);
        choosing.push_back(std::make_shared<const Step>(std::move(rest)));
    }
    return recipe.rulesUsedBy(choosing);
}

// An application may take no key for every row.
bool blanksKeyOfAWrite(const Recipe& recipe)
{
    const auto isBlanked = [](const Binding& binding) { return binding.strays && binding.value == literal(""); };
    if (std::ranges::none_of(recipe.bindings, isBlanked))
        return false;
    std::set<std::string> rules;
    for (const auto& step : recipe.steps) {
        if (!step->isWrite())
            continue;
        rules.merge(recipe.rulesUsedBy(keysIn(step->target, recipe)));
        rules.merge(recipe.rulesUsedBy(keysIn(step->body, recipe)));
    }
    return std::ranges::any_of(recipe.bindings,
                               [&](const Binding& each) { return isBlanked(each) && rules.contains(each.rule); });
}

} // namespace

bool haveSameRoutes(const Steps& one, const Steps& other)
{
    return std::ranges::equal(one, other, [](const auto& a, const auto& b) { return a->route == b->route; });
}

void HarmGuard::observe(const Firing& firing)
{
    for (const Exchange& exchange : firing.exchanges) {
        if (!exchange.inLogin && !m_observedRoutes.contains(exchange.step->route)
            && (exchange.hop > 0 || sendsCapture(*exchange.step)) && wasDestructive(exchange))
            m_destructiveRoutes.insert(exchange.step->route);
    }
    for (const Exchange& exchange : firing.exchanges)
        m_observedRoutes.insert(exchange.step->route);
}

bool HarmGuard::allowsInvented(const Recipe& recipe, const Steps& own) const
{
    const auto anyStep = [&](auto test) { return std::ranges::any_of(recipe.steps, test); };
    if (anyStep([&](const auto& step) { return m_destructiveRoutes.contains(step->route); })
        || readsAsDestructive(recipe) || blanksKeyOfAWrite(recipe))
        return false;
    const auto changes = [&](const auto& step) {
        return overwrites(*step, recipe) || (m_ownDataOnly && (step->isWrite() || readsAsChange(step->route)));
    };
    if (!anyStep(changes))
        return true;
    const auto choosing = rulesThatChooseRows(recipe, m_ownDataOnly);
    return touchesSameRows(recipe.steps, own) && std::ranges::none_of(recipe.bindings, [&](const Binding& binding) {
               return binding.strays && choosing.contains(binding.rule);
           });
}

} // namespace basquin
