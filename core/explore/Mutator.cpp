#include "explore/Mutator.h"

#include "explore/Documents.h"
#include "explore/InventedValues.h"
#include "explore/MissingFields.h"
#include "grammar/Encoding.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr size_t maxSteps = 24;
constexpr size_t maxLearnedPerStep = 6;
constexpr size_t maxHintedVariants = 64;
// A parameter that more pages read is their frame's, and does the same on each.
constexpr size_t mostPathsForAParameter = 8;
constexpr size_t mostShapes = 65'536;
// No application has it, so an operand that holds it has come from us.
constexpr const char* tracerWord = "wxqzk";

// A bad value in an edit is never seen if the step that creates the row has been refused for it.
void giveOwnRule(Recipe& recipe, Slot& slot)
{
    const auto place = std::ranges::find(recipe.steps, slot.step, [](const auto& step) { return step.get(); });
    const std::string own = slot.rule + "_step" + std::to_string(place - recipe.steps.begin() + 1);
    Step step = **place;
    if (isLearnedRule(slot.rule) || std::ranges::count(step.body, Part{Part::Kind::Rule, slot.rule}) == 0)
        return;
    std::ranges::replace(step.body, Part{Part::Kind::Rule, slot.rule}, Part{Part::Kind::Rule, own});
    *place = std::make_shared<const Step>(std::move(step));
    slot.step = place->get();
    slot.rule = own;
}

// A word at the start of a path may pick the servlet. Only the solver, which has seen it compared, changes it.
bool putGuessed(Recipe& recipe, const Slot& slot, std::string value)
{
    const bool keepsRoute = slot.place != Slot::Place::FirstSegment
        || (parseInteger(value) && parseInteger(textOfRule(recipe, slot.rule).value_or("")));
    return keepsRoute && putInvented(recipe, slot, std::move(value));
}

} // namespace

bool Mutator::redraw(Recipe& recipe)
{
    const auto ofLogin = rulesOfLogin(recipe);
    std::vector<Binding*> free;
    for (Binding& binding : recipe.bindings) {
        if (!ofLogin.contains(binding.rule) && m_grammar.rules.contains(binding.rule))
            free.push_back(&binding);
    }
    if (free.empty())
        return false;
    Binding& chosen = *m_random.pick(free);
    const Template before = chosen.value;
    for (int attempt = 0; attempt < 4 && chosen.value == before; ++attempt)
        chosen.value = drawValue(m_grammar.rules.find(chosen.rule)->second, m_random);
    chosen.strays = false;
    bindMissing(m_grammar, recipe, m_random);
    return true;
}

bool Mutator::guess(Recipe& recipe)
{
    const auto all = freeSlotsOf(recipe);
    if (all.empty())
        return false;
    // The last is often the one that was just learned.
    Slot slot = m_random.oneIn(3) ? all.back() : m_random.pick(all);
    const auto dates = movedInTime(textOfRule(recipe, slot.rule).value_or(""));
    const auto isEarlierUse = [&](const Slot& other) { return other.rule == slot.rule; };
    if (std::ranges::find_if(all, isEarlierUse)->step != slot.step && m_random.oneIn(2))
        giveOwnRule(recipe, slot);
    const bool movesDate = !dates.empty() && m_random.oneIn(2);
    return putGuessed(recipe, slot,
                      movesDate ? m_random.pick(dates) : guessValue(m_hints, slot.step->route, slot.field, m_random));
}

bool Mutator::push(Recipe& recipe, bool gently)
{
    const auto all = freeSlotsOf(recipe);
    if (all.empty())
        return false;
    const Slot& slot = m_random.pick(all);
    return putGuessed(recipe, slot, pushValue(textOfRule(recipe, slot.rule).value_or(""), gently, m_random));
}

bool Mutator::addLearned(Recipe& recipe)
{
    const size_t index = m_random.oneIn(2) ? recipe.steps.size() - 1 : m_random.below(recipe.steps.size());
    const std::string route = recipe.steps[index]->route;
    const TargetHints::OfRoute& known = m_hints.of(route);
    const bool header = !known.headers.empty() && (known.parameters.empty() || m_random.oneIn(4));
    if (!header && known.parameters.empty())
        return false;
    const std::string name = m_random.pick((header ? known.headers : known.parameters).texts());
    if (header && !m_hints.isWorthSending(name) && !m_random.oneIn(100))
        return false;
    return putLearned(recipe, index, name, header, guessValue(m_hints, route, name, m_random));
}

std::vector<Recipe> Mutator::newSlipsIn(const Recipe& recipe)
{
    std::vector<Recipe> slips;
    if (std::ranges::none_of(recipe.steps, &Step::isWrite) || m_slippedShapes.size() == mostShapes)
        return slips;
    // The rules that are bound decide which fields there are.
    std::string shape = recipe.entry;
    for (const Binding& binding : recipe.bindings)
        shape += binding.rule;
    if (!m_slippedShapes.insert(std::hash<std::string>()(shape)).second)
        return slips;
    for (ptrdiff_t index = 0; const auto& step : recipe.steps) {
        const ptrdiff_t place = index++;
        if (!step->isWrite())
            continue;
        const bool isNewRoute = m_slippedOn.emplace(step->route, "").second;
        if (isNewRoute)
            std::ranges::move(withEachFieldMissing(recipe, static_cast<size_t>(place)), std::back_inserter(slips));
        if (isNewRoute && step->method == "POST") {
            Steps& steps = slips.emplace_back(recipe).steps;
            steps.insert(steps.begin() + place, step);
        }
        const auto add = [&](Slot slot, std::string value) {
            Recipe slip = recipe;
            giveOwnRule(slip, slot);
            if (putInvented(slip, slot, std::move(value)))
                slips.push_back(std::move(slip));
        };
        for (const Slot& slot : freeSlotsOf(recipe)) {
            if (slot.step != step.get() || slot.place != Slot::Place::Field
                || !m_slippedOn.emplace(step->route, slot.rule).second)
                continue;
            add(slot, "");
            for (std::string& date : movedInTime(textOfRule(recipe, slot.rule).value_or("")))
                add(slot, std::move(date));
        }
    }
    return slips;
}

std::vector<Recipe> Mutator::newParametersIn(const Recipe& recipe)
{
    std::vector<Recipe> variants;
    for (size_t index = 0; index < recipe.steps.size(); ++index) {
        const std::string& route = recipe.steps[index]->route;
        for (const std::string& name : m_hints.of(route).parameters.texts()) {
            const auto add = [&](std::string_view value) {
                if (Recipe variant = recipe; putLearned(variant, index, name, false, std::string(value)))
                    variants.push_back(std::move(variant));
            };
            std::set<std::string>& paths = m_pathsByParameter[name];
            if (paths.size() < mostPathsForAParameter && paths.emplace(splitOnce(route, '?').first).second)
                add(tracerWord);
            else if (textOfRule(recipe, "?" + name) == tracerWord && recipe.bindings.back().rule == "?" + name)
                std::ranges::for_each(sampleDocuments(), add);
        }
    }
    return variants;
}

std::map<std::string, Recipe> Mutator::hintedVariants(const Recipe& recipe, size_t stepIndex) const
{
    const Step& step = *recipe.steps.at(stepIndex);
    const TargetHints::OfRoute& known = m_hints.of(step.route);
    std::map<std::string, Recipe> variants;
    const auto add = [&](const std::string& name, const std::string& value, auto change) {
        if (Recipe variant = recipe; variants.size() < maxHintedVariants && change(variant))
            variants.try_emplace(step.route + " " + name + "=" + value, std::move(variant));
    };
    const auto addLearnedNames = [&](const std::string& value) {
        for (const BoundedTextSet* names : {&known.parameters, &known.headers}) {
            for (const std::string& name : names->texts())
                add(name, value, [&](Recipe& variant) {
                    return putLearned(variant, stepIndex, name, names == &known.headers, value);
                });
        }
    };
    addLearnedNames("1");
    for (const std::string& value : known.destructive.texts()) {
        addLearnedNames(value);
        for (const Slot& slot : freeSlotsOf(recipe)) {
            if (slot.step == &step && !parseInteger(textOfRule(recipe, slot.rule).value_or("")))
                add(slot.field, value, [&](Recipe& variant) { return putGuessed(variant, slot, value); });
        }
    }
    return variants;
}

bool Mutator::putLearned(Recipe& recipe, size_t stepIndex, const std::string& name, bool header, std::string text)
{
    auto& place = recipe.steps[stepIndex];
    if (!header && place->target.front().kind != Part::Kind::Literal)
        return false; // a captured link may have a query already, or not
    const Part value{Part::Kind::Rule, (header ? ":" : "?") + name};

    size_t learned = 0;
    bool present = false;
    place->forEachPart([&](const Part& part) {
        learned += part.kind == Part::Kind::Rule && isLearnedRule(part.text) ? 1U : 0U;
        present |= part == value;
    });
    if (!present && learned >= maxLearnedPerStep)
        return false;
    if (!present) {
        Step step = *place;
        if (header) {
            step.headers.push_back({name, {value}});
        } else {
            step.target.push_back(
                {Part::Kind::Literal, (contains(sourceOf(step.target), "?") ? "&" : "?") + percentEncoded(name) + "="});
            step.target.push_back(value);
        }
        place = std::make_shared<const Step>(std::move(step));
    }
    return putInvented(recipe, {place.get(), value.text, name}, std::move(text));
}

bool Mutator::rearrange(Recipe& recipe, const Recipe& donor)
{
    Steps& steps = recipe.steps;
    const auto at = steps.begin() + static_cast<ptrdiff_t>(m_random.below(steps.size()));
    const size_t choice = m_random.below(3);
    if (choice == 0 && steps.size() > 1) {
        steps.erase(at);
    } else if (choice == 1 && steps.size() < maxSteps) {
        steps.insert(at, Steps::value_type(*at));
    } else if (choice == 2 && steps.size() + donor.steps.size() <= maxSteps) {
        steps.insert(at + 1, donor.steps.begin(), donor.steps.end());
        // Values that the two share stay this recipe's, so the donor's steps act on what it made.
        std::copy_if(donor.bindings.begin(), donor.bindings.end(), std::back_inserter(recipe.bindings),
                     [&](const Binding& binding) { return !recipe.valueOf(binding.rule); });
    } else {
        return false;
    }
    return true;
}

} // namespace basquin
