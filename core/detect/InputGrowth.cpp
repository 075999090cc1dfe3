#include "detect/InputGrowth.h"

#include "grammar/Slots.h"

#include <cmath>

namespace basquin {
namespace {

using Count = CostReading::Count;

enum class Shape { Number, Repeated, RunThenMismatch, List, LettersThenMismatch };
constexpr std::array allShapes{Shape::Number, Shape::Repeated, Shape::RunThenMismatch, Shape::List,
                               Shape::LettersThenMismatch};

constexpr int64_t largestSize = 1024;
constexpr double leastExponent = 1.6;
// Between them lies no polynomial that a program has.
constexpr double leastExponentOfAnExplosion = 5;
constexpr int64_t enoughSteps = 2'000'000;
constexpr double longestMs = 250;
constexpr int64_t mostStatements = 2000;

// A smaller rise harms nobody, and for allocation may be noise.
int64_t leastRiseOf(Count count)
{
    return count == Count::Statements ? 100 : count == Count::Steps ? 20'000 : 256 * 1024;
}

std::optional<std::string> scaledValue(const std::string& value, Shape shape, int64_t size)
{
    const auto length = static_cast<size_t>(size);
    if (parseInteger(value).has_value() != (shape == Shape::Number))
        return std::nullopt;
    const auto timesIn = [&](char character) {
        return isLetter(character) || isDigit(character) ? std::ranges::count(value, character) : 0;
    };
    const char commonest = value.empty() || timesIn(std::ranges::max(value, {}, timesIn)) == 0
        ? 'a'
        : std::ranges::max(value, {}, timesIn);
    const size_t separator = value.find_first_of(",; |");
    std::string text;
    switch (shape) {
    case Shape::Number:
        return std::to_string(size);
    case Shape::RunThenMismatch:
        return std::string(length, commonest) + "!";
    case Shape::LettersThenMismatch:
        return commonest == 'a' ? std::nullopt : std::optional(std::string(length, 'a') + "!");
    case Shape::Repeated:
        while (text.size() < length)
            text += value.empty() ? "a" : value;
        return std::string(leading(text, length));
    default: // items that differ, since a search for duplicates ends at the first
        for (int64_t item = size; item > 0; --item)
            text += std::to_string(item)
                + (item == 1                            ? ""
                       : separator == std::string::npos ? ","
                                                        : value.substr(separator, 1));
        return text;
    }
}

// One value in one shape, at rising sizes.
class Ladder {
public:
    Ladder(Inspection& inspection, const InputSource& source, const Recipe& base, Slot slot, Shape shape)
        : m_inspection(inspection)
        , m_source(source)
        , m_base(base)
        , m_slot(std::move(slot))
        , m_shape(shape)
    {
    }

    bool exists() const { return recipeAt(1).has_value(); }
    bool isSuspect() const { return m_suspect; }

    std::optional<Finding> climb()
    {
        if (!read(4) || !read(8) || !read(16))
            return std::nullopt;
        m_suspect = exponentOf(Count::Steps) > leastExponent || exponentOf(Count::Statements) > leastExponent;
        if (m_suspect && climbInSmallSteps())
            return findingOf(Count::Steps, true);
        for (int64_t size = 32; size <= largestSize; size *= 2) {
            const bool skips = !m_suspect && (size < 256 || size == 512);
            if (!skips && (!holdsInOneOfTwoReadings([&] { return isSafe(size); }) || !read(size)))
                break;
        }
        return judge();
    }

private:
    std::optional<Recipe> recipeAt(int64_t size) const
    {
        Recipe recipe = m_base;
        const auto value = scaledValue(textOfRule(recipe, m_slot.rule).value_or(""), m_shape, size);
        return value && putInvented(recipe, m_slot, *value) && m_source.maySend(recipe) ? std::optional(recipe)
                                                                                        : std::nullopt;
    }

    // It replaces an earlier reading of that size.
    bool read(int64_t size)
    {
        const auto recipe = recipeAt(size);
        auto reading = recipe ? readCost(m_inspection, *recipe, size) : std::nullopt;
        if (!reading || reading->leftSomething)
            return false;
        std::erase_if(m_readings, [size](const CostReading& each) { return each.size == size; });
        m_readings.insert(std::ranges::upper_bound(m_readings, size, {}, &CostReading::size), std::move(*reading));
        return true;
    }

    // One slow reading may have been another process's doing.
    bool holdsInOneOfTwoReadings(const std::function<bool()>& test)
    {
        return test() || (m_suspect && m_readings.back().ms <= longestMs && read(m_readings.back().size) && test());
    }

    // From the rises between the last three readings, so that a constant cost plays no part.
    double exponentOf(Count count) const
    {
        const auto last = m_readings.rbegin();
        const auto slope = [&](int back) {
            return static_cast<double>(last[back][count] - last[back + 1][count])
                / static_cast<double>(last[back].size - last[back + 1].size);
        };
        const double apart =
            static_cast<double>(last[0].size + last[1].size) / static_cast<double>(last[1].size + last[2].size);
        return slope(0) > 0 && slope(1) > 0 ? 1 + std::log(slope(0) / slope(1)) / std::log(apart) : 0;
    }

    // A number may be the megabytes to allocate, or the seconds to sleep.
    bool isSafe(int64_t size) const
    {
        const CostReading& last = m_readings.back();
        const CostReading& first = m_readings.front();
        const double times = std::pow(static_cast<double>(size) / static_cast<double>(last.size),
                                      m_suspect ? std::max(2.0, exponentOf(Count::Steps)) : 1);
        const auto then = [&](Count count) { return static_cast<double>(last[count] - first[count]) * times; };
        constexpr double noiseMs = 3;
        return then(Count::Steps) <= 4 * enoughSteps && then(Count::Statements) <= mostStatements
            && then(Count::Allocated) <= m_inspection.settings.policy.heapBudgetKb() * 1024
            && (last.ms - first.ms - noiseMs) * times <= longestMs;
    }

    // True if its cost explodes. If it is only a polynomial, the readings between the powers of two are dropped.
    bool climbInSmallSteps()
    {
        constexpr int64_t lastSize = 64;
        constexpr int64_t step = 4;
        for (int64_t size = 20; size <= lastSize && m_readings.back()[Count::Steps] < enoughSteps / 8; size += step) {
            if (!holdsInOneOfTwoReadings([this] { return m_readings.back().ms <= longestMs / 4; }) || !read(size))
                break;
        }
        if (exponentOf(Count::Steps) >= leastExponentOfAnExplosion && hasRisen(Count::Steps))
            return true;
        std::erase_if(m_readings, [](const CostReading& each) { return each.size > 16; });
        return false;
    }

    bool hasRisen(Count count) const
    {
        return m_readings.back()[count] - m_readings.front()[count] >= leastRiseOf(count);
    }

    // A step in the cost, as at a buffer's size, bends one stretch of the curve. A law bends two in a row.
    std::optional<Finding> judge()
    {
        const int64_t top = m_readings.back().size;
        for (const Count count : {Count::Statements, Count::Steps, Count::Allocated}) {
            if (!hasRisen(count) || exponentOf(count) < leastExponent || top < 32)
                continue;
            m_suspect = true;
            if (!read(top / 8) || !read(top / 4) || !read(top / 2) || !read(top))
                return std::nullopt;
            const CostReading last = m_readings.back();
            m_readings.pop_back();
            const bool bentBefore = exponentOf(count) >= leastExponent;
            m_readings.push_back(last);
            if (bentBefore && hasRisen(count) && exponentOf(count) >= leastExponent)
                return findingOf(count, false);
        }
        return std::nullopt;
    }

    Finding findingOf(Count count, bool explodes) const
    {
        const CostReading& last = m_readings.back();
        const CostReading& before = m_readings[m_readings.size() - 2];
        const std::string name = m_slot.field.empty() ? "${" + m_slot.rule + "}" : m_slot.field;
        const std::string size = (m_shape == Shape::Number     ? "value of "
                                      : m_shape == Shape::List ? "items in "
                                                               : "length of ")
            + name;
        Finding finding = growingCostOf(m_inspection, recipeAt(last.size).value_or(m_base), m_readings, count, size);
        finding.partner = recipeAt(before.size);
        const double exponent = exponentOf(count);
        const auto lastRise = static_cast<double>(last[count] - m_readings.front()[count]);
        const double factor =
            std::pow(lastRise / static_cast<double>(std::max<int64_t>(1, before[count] - m_readings.front()[count])),
                     1 / static_cast<double>(last.size - before.size));
        const std::string law = explodes ? upToDecimals(factor, 2) + "^n" : "n^" + upToDecimals(exponent, 1);
        finding.summary = "Its cost grows " + (explodes ? "exponentially" : "as " + law) + " with the " + size + ": "
            + costText(count, static_cast<double>(last[count])) + " at " + withThousands(last.size) + ".";
        finding.setFact(lawFact, std::string(nounOf(count)) + " ∝ " + law + ", where n is the " + size);
        addBreakingSize(m_inspection, finding, [&](double times) {
            const auto now = static_cast<double>(last.size);
            return explodes ? now + std::log(times) / std::log(factor) : now * std::pow(times, 1 / exponent);
        });
        return finding;
    }

    Inspection& m_inspection;
    const InputSource& m_source;
    const Recipe& m_base;
    Slot m_slot;
    Shape m_shape;
    std::vector<CostReading> m_readings; // by size
    bool m_suspect = false;
};

struct ScalableValue {
    const InputSource* source = nullptr;
    Recipe recipe;
    Slot slot;
    bool scaled = false;
};

// Each rule of an input, as its costliest recipes have it, and as the one that got furthest does.
void addScalableValues(const InputSource& source, bool madeUp, std::set<std::pair<std::string, bool>>& taken,
                       std::vector<ScalableValue>& values)
{
    std::vector<Recipe> recipes = source.costliest();
    const std::vector<Recipe> kept = source.kept();
    recipes.insert(recipes.end(), kept.rbegin(), kept.rend());
    for (const Recipe& recipe : recipes) {
        for (const Slot& slot : freeSlotsOf(recipe)) {
            const bool isNumber = parseInteger(textOfRule(recipe, slot.rule).value_or("")).has_value();
            if (std::ranges::find(recipe.bindings, slot.rule, &Binding::rule)->strays == madeUp
                && slot.place != Slot::Place::FirstSegment && !slot.rule.starts_with(':')
                && taken.emplace(slot.rule, isNumber).second)
                values.push_back({&source, recipe, slot});
        }
    }
}

std::vector<ScalableValue> scalableValuesOf(const std::vector<const InputSource*>& sources)
{
    std::vector<ScalableValue> values;
    for (const InputSource* source : sources) {
        std::set<std::pair<std::string, bool>> taken; // rules, as numbers and as texts
        // The grammar's own value comes first, since a made-up one does not show what separates the items of a list.
        for (const bool madeUp : {false, true})
            addScalableValues(*source, madeUp, taken, values);
    }
    std::ranges::stable_partition(values, [](const ScalableValue& each) { return !each.slot.step->isWrite(); });
    return values;
}

} // namespace

InputGrowthResult huntInputGrowth(Inspection& inspection, const std::vector<const InputSource*>& sources, Instant end)
{
    InputGrowthResult result;
    std::vector<ScalableValue> values = scalableValuesOf(sources);
    std::set<std::pair<std::string, std::string>> done; // routes and rules, with the shape or once they grow
    for (const Shape shape : allShapes) {
        for (ScalableValue& value : values) {
            Ladder ladder(inspection, *value.source, value.recipe, value.slot, shape);
            const std::string& route = value.slot.step->route;
            if (inspection.target.now() >= end || inspection.mustStop() || done.contains({route, value.slot.rule}))
                continue;
            value.scaled = true;
            if (!ladder.exists()
                || !done.emplace(route, value.slot.rule + " " + std::to_string(static_cast<int>(shape))).second)
                continue;
            if (auto finding = ladder.climb()) {
                done.emplace(route, value.slot.rule);
                result.findings.push_back(std::move(*finding));
            } else {
                result.cutShort |= ladder.isSuspect() && inspection.mustStop();
            }
        }
        if (shape == Shape::Number) { // which says nothing of the values that are texts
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
