#include "grammar/Generators.h"

#include <array>
#include <string_view>

namespace basquin {
namespace {

constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

std::string word(Random& random, size_t length)
{
    std::string text;
    while (text.size() < length)
        text += random.pick(alphabet);
    return text;
}

} // namespace

std::string generateInteger(Random& random)
{
    constexpr auto boundaries = std::to_array<std::string_view>(
        {"0", "1", "-1", "2", "10", "100", "127", "128", "255", "256", "1000", "32767", "65535", "65536", "2147483647",
         "-2147483648", "2147483648", "9223372036854775807", "-9223372036854775808"});
    if (random.oneIn(2))
        return std::string(random.pick(boundaries));
    const size_t bound = size_t{1} << random.between(3, 20);
    const size_t magnitude = random.below(bound);
    return (magnitude > 0 && random.oneIn(8) ? "-" : "") + std::to_string(magnitude);
}

std::string generateString(Random& random)
{
    constexpr auto special = std::to_array<std::string_view>(
        {"'", "\"", "<", ">", "&", "%", "+", " ",  "=",  "#",  "?",   "/",  "\\", ";", "*", "_",    "(", ")",
         "[", "{",  "}", "|", "$", ",", ".", "..", "--", "%s", "{0}", "\n", "\t", "é", "ß", "日本", "😀"});
    if (!random.oneIn(4))
        return word(random, random.between(1, 12));
    std::string text;
    for (size_t pieces = random.between(1, 3); pieces > 0; --pieces) {
        text += word(random, random.below(5));
        text += random.pick(special);
    }
    return text + word(random, random.below(3));
}

std::string generateLongString(Random& random)
{
    const size_t length = random.between(256, longestLongString);
    return random.oneIn(2) ? word(random, length) : std::string(length, random.pick(alphabet));
}

} // namespace basquin
