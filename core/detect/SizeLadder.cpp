#include "detect/SizeLadder.h"

#include <cmath>

namespace basquin {
namespace {

using Count = CostReading::Count;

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

std::optional<std::string> scaledValue(const std::string& value, ScaledShape shape, int64_t size)
{
    const auto length = static_cast<size_t>(size);
    if (parseInteger(value).has_value() != (shape == ScaledShape::Number))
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
    case ScaledShape::Number:
        return std::to_string(size);
    case ScaledShape::RunThenMismatch:
        return std::string(length, commonest) + "!";
    case ScaledShape::LettersThenMismatch:
        return commonest == 'a' ? std::nullopt : std::optional(std::string(length, 'a') + "!");
    case ScaledShape::Repeated:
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

std::optional<Recipe> scaledRecipe(const InputSource& source, Recipe recipe, const Slot& slot, ScaledShape shape,
                                   int64_t size)
{
    const auto value = scaledValue(textOfRule(recipe, slot.rule).value_or(""), shape, size);
    return value && putInvented(recipe, slot, *value) && source.maySend(recipe) ? std::optional(recipe) : std::nullopt;
}

// One value in one shape, at rising sizes.
class Ladder {
public:
    Ladder(Inspection& inspection, const InputSource& source, const Recipe& base, Slot slot, ScaledShape shape)
        : m_inspection(inspection)
        , m_source(source)
        , m_base(base)
        , m_slot(std::move(slot))
        , m_shape(shape)
    {
    }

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
    std::optional<Recipe> recipeAt(int64_t size) const { return scaledRecipe(m_source, m_base, m_slot, m_shape, size); }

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
        const std::string size = (m_shape == ScaledShape::Number     ? "value of "
                                      : m_shape == ScaledShape::List ? "items in "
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
    ScaledShape m_shape;
    std::vector<CostReading> m_readings; // by size
    bool m_suspect = false;
};

} // namespace

bool canScale(const InputSource& source, const Recipe& base, const Slot& slot, ScaledShape shape)
{
    return scaledRecipe(source, base, slot, shape, 1).has_value();
}

LadderResult climbSizes(Inspection& inspection, const InputSource& source, const Recipe& base, const Slot& slot,
                        ScaledShape shape)
{
    Ladder ladder(inspection, source, base, slot, shape);
    auto finding = ladder.climb();
    return {std::move(finding), ladder.isSuspect()};
}

} // namespace basquin
