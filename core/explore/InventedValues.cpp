#include "explore/InventedValues.h"

#include "explore/Documents.h"
#include "grammar/Generators.h"

#include <array>

namespace basquin {
namespace {

// Even with every byte percent-encoded, this fits Tomcat's request line.
constexpr size_t maxPushedBytes = 2048;
constexpr int64_t maxPushedNumber = INT64_MAX / 16;

std::string pushNumber(int64_t number, bool gently, Random& random)
{
    if (random.oneIn(8))
        return random.oneIn(2) ? "0" : "-1";
    number = std::max(-maxPushedNumber, std::min(number, maxPushedNumber));
    const int64_t factor = gently || random.oneIn(2) ? 2 : 10;
    if (number == 0 || random.oneIn(gently ? 2 : 4))
        return std::to_string(number + static_cast<int64_t>(random.between(1, 4)));
    return std::to_string(number * factor);
}

} // namespace

std::string guessValue(const TargetHints& hints, const std::string& route, const std::string& field, Random& random)
{
    const TargetHints::OfRoute& near = hints.of(route);
    const TargetHints::OfRoute& far = hints.anywhere();
    const BoundedTextSet& seen = hints.seenAs(field);
    // A set that is listed more often is picked more often.
    const std::array pools{&seen,           &seen,          &seen,         &near.compared,
                           &near.compared,  &near.compared, &near.numbers, &near.numbers,
                           &near.mentioned, &far.compared,  &far.numbers,  &hints.seenAs("id")};
    for (int attempt = 0; attempt < 3 && !random.oneIn(6); ++attempt) {
        const BoundedTextSet* pool = random.pick(pools);
        if (pool->empty())
            continue;
        const std::string& value = random.pick(pool->texts());
        if (hints.isSecret(value))
            continue;
        const auto number = pool == &near.numbers && random.oneIn(3) ? parseInteger(value) : std::nullopt;
        // A neighbour of the constant takes the other branch of a "less than".
        return number && *number > INT64_MIN && *number < INT64_MAX
            ? std::to_string(*number + (random.oneIn(2) ? 1 : -1))
            : value;
    }
    if (random.oneIn(6))
        return std::string(random.pick(sampleDocuments()));
    constexpr std::array common{"", "true", "false", "1", "0", "on"};
    return random.oneIn(2) ? random.pick(common) : random.oneIn(2) ? generateInteger(random) : generateString(random);
}

std::vector<std::string> movedInTime(const std::string& value)
{
    static const Regex date(R"(^(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})(?:[T ]\d|$))");
    static const Regex year(R"(\d{4})");
    const auto own = date.find(value) ? year.find(value) : std::nullopt;
    if (!own)
        return {};
    std::vector<std::string> dates;
    for (const char* leapYear : {"2096", "9996", "1904"}) // in which every day exists
        dates.push_back(std::string(value).replace(value.find(*own), own->size(), leapYear));
    return dates;
}

std::string pushValue(const std::string& value, bool gently, Random& random)
{
    if (const auto number = parseInteger(value); number && !random.oneIn(8))
        return pushNumber(*number, gently, random);
    if (value.empty())
        return random.oneIn(2) ? "1" : "a";

    const size_t from = leading(value, random.below(value.size())).size();
    size_t to = from + 1;
    while (leading(value, to).size() != to)
        ++to;
    std::string pushed = value;
    switch (random.below(gently ? 2 : 6)) {
    case 0: // a longer run of one character
    case 2:
        for (size_t copies = random.between(1, gently ? 2 : 8); copies > 0; --copies)
            pushed.insert(from, value, from, to - from);
        break;
    case 1: // a mismatch at the end, which makes a regular expression backtrack
        pushed += "! -,"[random.below(4)];
        break;
    case 3: // one run, and then the mismatch
        pushed.clear();
        for (size_t copies = std::max<size_t>(value.size(), random.between(8, 16)); copies > 0; --copies)
            pushed.append(value, from, to - from);
        pushed += '!';
        break;
    case 4:
        pushed += random.oneIn(2) ? value : (random.oneIn(2) ? " " : ",") + value;
        break;
    default:
        pushed.insert(0, value, 0, to);
    }
    return std::string(leading(pushed, maxPushedBytes));
}

} // namespace basquin
