#include "detect/InputGrowth.h"

#include "detect/SizeLadder.h"

namespace basquin {
namespace {

struct ScalableValue {
    const InputSource* source = nullptr;
    Recipe recipe;
    Slot slot;
    bool scaled = false;
};

// Each rule of an input, as its costliest recipes have it, and as the one that got furthest does.
std::vector<ScalableValue> scalableValuesOf(const InputSource& source)
{
    std::vector<Recipe> recipes = source.costliest();
    const std::vector<Recipe> kept = source.kept();
    recipes.insert(recipes.end(), kept.rbegin(), kept.rend());
    std::vector<ScalableValue> values;
    std::set<std::pair<std::string, bool>> taken; // rules, as numbers and as texts
    const auto addFrom = [&](const Recipe& recipe, bool madeUp) {
        for (const Slot& slot : freeSlotsOf(recipe)) {
            const bool isNumber = parseInteger(textOfRule(recipe, slot.rule).value_or("")).has_value();
            if (std::ranges::find(recipe.bindings, slot.rule, &Binding::rule)->strays == madeUp
                && slot.place != Slot::Place::FirstSegment && !slot.rule.starts_with(':')
                && taken.emplace(slot.rule, isNumber).second)
                values.push_back({&source, recipe, slot});
        }
    };
    // The grammar's own value comes first, since a made-up one does not show what separates the items of a list.
    for (const bool madeUp : {false, true}) {
        for (const Recipe& recipe : recipes)
            addFrom(recipe, madeUp);
    }
    return values;
}

std::vector<ScalableValue> scalableValuesOf(const std::vector<const InputSource*>& sources)
{
    std::vector<ScalableValue> values;
    for (const InputSource* source : sources)
        std::ranges::move(scalableValuesOf(*source), std::back_inserter(values));
    std::ranges::stable_partition(values, [](const ScalableValue& each) { return !each.slot.step->isWrite(); });
    return values;
}

} // namespace

InputGrowthResult huntInputGrowth(Inspection& inspection, const std::vector<const InputSource*>& sources, Instant end)
{
    InputGrowthResult result;
    std::vector<ScalableValue> values = scalableValuesOf(sources);
    std::set<std::pair<std::string, std::string>> done; // routes and rules, with the shape or once they grow
    for (const ScaledShape shape : allScaledShapes) {
        for (ScalableValue& value : values) {
            const std::string& route = value.slot.step->route;
            if (inspection.target.now() >= end || inspection.mustStop() || done.contains({route, value.slot.rule}))
                continue;
            value.scaled = true;
            if (!canScale(*value.source, value.recipe, value.slot, shape)
                || !done.emplace(route, value.slot.rule + " " + std::to_string(static_cast<int>(shape))).second)
                continue;
            if (auto [finding, isSuspect] = climbSizes(inspection, *value.source, value.recipe, value.slot, shape);
                finding) {
                done.emplace(route, value.slot.rule);
                result.findings.push_back(std::move(*finding));
            } else {
                result.cutShort |= isSuspect && inspection.mustStop();
            }
        }
        if (shape == ScaledShape::Number) { // which says nothing of the values that are texts
            for (ScalableValue& value : values)
                value.scaled &= parseInteger(textOfRule(value.recipe, value.slot.rule).value_or("")).has_value();
        }
    }
    result.values = std::ssize(values);
    result.scaled = std::ranges::count_if(values, [&](const ScalableValue& value) {
        return value.scaled || done.contains({value.slot.step->route, value.slot.rule});
    });
    return result;
}

std::optional<bool> stillGrowsWithInput(Inspection& inspection, const Finding& finding)
{
    const auto* const count =
        std::ranges::find(CostReading::allCounts, finding.growthAxes.value_or(Pairs::value_type()).second, nounOf);
    if (!finding.partner || finding.growth.size() < 2 || count == CostReading::allCounts.end())
        return std::nullopt;
    const auto& [smallSize, smallCost] = finding.growth[finding.growth.size() - 2];
    readCost(inspection, *finding.partner, smallSize); // the first request loads classes
    const auto small = readCost(inspection, *finding.partner, smallSize);
    const auto large = readCost(inspection, finding.recipe, finding.growth.back().first);
    if (!small || !large)
        return std::nullopt;
    return 2 * ((*large)[*count] - (*small)[*count]) >= finding.growth.back().second - smallCost;
}

} // namespace basquin
