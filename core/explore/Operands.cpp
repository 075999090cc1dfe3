#include "explore/Operands.h"

#include "grammar/Patterns.h"

#include <QByteArray>

#include <algorithm>
#include <cmath>

namespace basquin {
namespace {

constexpr size_t longestMade = 2048;
constexpr int samplesOfAPattern = 3;
constexpr int valuesOfAColumn = 4;
constexpr size_t placesOfACharacter = 3;

bool isPrintable(Number code)
{
    return code >= ' ' && code <= '~';
}

// The same distance between each pair of characters, as in a simple cipher.
std::optional<std::string> shiftedBack(const std::string& value, const std::string& operand, std::string wanted)
{
    constexpr size_t shortest = 3;
    if (value.size() < shortest || operand.size() != value.size())
        return std::nullopt;
    const int shift = operand.front() - value.front();
    if (!std::ranges::equal(value, operand, [shift](char sent, char seen) { return seen - sent == shift; }))
        return std::nullopt;
    for (char& character : wanted)
        character = static_cast<char>(character - shift);
    return std::ranges::all_of(wanted, isPrintable) ? std::optional(wanted) : std::nullopt;
}

// The value that would make the operand, which seems to be made from this value, the wanted one.
std::optional<std::string> valueThatGives(const std::string& wanted, const std::string& operand,
                                          const std::string& value)
{
    if (equalsIgnoringCase(trimmed(operand), trimmed(value)))
        return wanted;
    const std::string sent = lowered(value);
    const std::string seen = lowered(operand);
    if (const size_t at = sent.find(seen); !seen.empty() && at != std::string::npos)
        return std::string(value).replace(at, seen.size(), wanted);
    if (const size_t at = seen.find(sent); sent.size() > 1 && at != std::string::npos) {
        const std::string after = operand.substr(at + sent.size());
        if (wanted.size() >= at + after.size() && wanted.starts_with(operand.substr(0, at)) && wanted.ends_with(after))
            return wanted.substr(at, wanted.size() - at - after.size());
        return std::nullopt;
    }
    if (sent.size() > 1 && std::equal(sent.rbegin(), sent.rend(), seen.begin(), seen.end()))
        return std::string(wanted.rbegin(), wanted.rend());
    return shiftedBack(value, operand, wanted);
}

std::vector<std::string> samplesOfPattern(const std::string& pattern, const std::string& subject, Random& random)
{
    const auto structure = Regex(pattern).matchesWhole(subject) ? std::nullopt : structureForPattern(pattern);
    std::vector<std::string> samples;
    for (int i = 0; structure && i < samplesOfAPattern; ++i)
        samples.push_back(sampleOfStructure(*structure, random));
    return samples;
}

// What the left operand would have to be.
std::vector<std::string> wantedLeft(const Hints::Comparison& comparison, const TargetHints& hints, Random& random)
{
    const auto& [site, test, left, right] = comparison;
    if (test == "pattern")
        return samplesOfPattern(right, left, random);
    if (test == "prefix" && !left.starts_with(right))
        return {right + left, right};
    if ((test == "suffix" && !left.ends_with(right)) || (test == "part" && !contains(left, right)))
        return {left + right, left + right + left};
    if (test == "equal")
        return {right};
    std::vector<std::string> wanted;
    for (const auto item :
         test == "one-of" || test == "lookup" ? split(right, '\n') : std::vector<std::string_view>()) {
        const auto& stored = hints.seenAs(std::string(item)).texts();
        if (test == "one-of")
            wanted.emplace_back(item);
        for (int i = 0; test == "lookup" && !stored.empty() && i < valuesOfAColumn; ++i)
            wanted.push_back(i == 0 ? stored.front() : random.pick(stored));
    }
    return wanted;
}

void addResized(const std::string& value, Number length, std::vector<std::string>& values)
{
    for (const Number each : {length, length + 1, length - 1}) {
        if (each < 0 || each > longestMade)
            continue;
        std::string resized(leading(value, static_cast<size_t>(each)));
        while (resized.size() < static_cast<size_t>(each)) // characters that differ are easier to tell apart later
            resized += parseInteger(value) ? static_cast<char>('1' + resized.size() % 9)
                                           : static_cast<char>('a' + resized.size() % 26);
        values.push_back(std::move(resized));
    }
}

void addWithCharacter(const std::string& value, char from, char to, std::vector<std::string>& values)
{
    size_t places = 0;
    for (size_t at = value.find(from); at != std::string::npos && places++ < placesOfACharacter;
         at = value.find(from, at + 1))
        values.emplace_back(value)[at] = to;
}

} // namespace

std::vector<std::string> valuesThatMeet(const Hints::Comparison& comparison, const std::string& value,
                                        const TargetHints& hints, Random& random)
{
    const auto& [site, test, left, right] = comparison;
    std::vector<std::string> values;
    const auto add = [&](const std::string& wanted, const std::string& operand) {
        if (auto made = wanted == operand ? std::nullopt : valueThatGives(wanted, operand, value))
            values.push_back(std::move(*made));
    };
    // A query's value may have wildcards around it, which the stored one would not get past.
    const std::string subject = test == "lookup" && contains(left, value) && value.size() > 1 ? value : left;
    if (test != "row" && valueThatGives(subject, subject, value)) {
        for (const std::string& wanted : wantedLeft(comparison, hints, random))
            add(wanted, subject);
    }
    if (test == "equal" || test == "prefix" || test == "suffix" || test == "part")
        add(left, right);
    return values;
}

std::vector<std::string> valuesAtTheEdge(const Hints::Comparison& comparison, const std::string& value)
{
    const auto left = numberIn(comparison.left);
    const auto right = numberIn(comparison.right);
    std::vector<std::string> values;
    if (!left || !right)
        return values;
    for (const auto& [own, other] : {std::pair(*left, *right), std::pair(*right, *left)}) {
        if (numberIn(value) == own)
            values.insert(values.end(), {numberText(other), numberText(other + 1), numberText(other - 1)});
        else if (own == static_cast<Number>(value.size()))
            addResized(value, other, values);
        else if (isPrintable(own) && isPrintable(other) && own != other)
            addWithCharacter(value, static_cast<char>(own), static_cast<char>(other), values);
    }
    return values;
}

std::optional<Number> numberIn(const std::string& text)
{
    static const Regex plain(R"(-?\d{1,19}(?:\.\d{1,30})?(?:[eE]-?\d{1,3})?)");
    if (const auto whole = parseInteger(text))
        return static_cast<Number>(*whole);
    const bool mayBe = !text.empty() && isDigit(text.back()); // most operands are words, and there are thousands
    return mayBe && plain.matchesWhole(text) ? std::optional<Number>(QByteArray::fromStdString(text).toDouble())
                                             : std::nullopt;
}

std::string numberText(Number number)
{
    constexpr int digitsOfADouble = 17;
    if (number == std::floor(number) && number >= static_cast<Number>(INT64_MIN)
        && number <= static_cast<Number>(INT64_MAX))
        return std::to_string(static_cast<int64_t>(number));
    return QByteArray::number(static_cast<double>(number), 'g', digitsOfADouble).toStdString();
}

} // namespace basquin
