#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Text is UTF-8 in std::string throughout the core.
namespace basquin {

using Pairs = std::vector<std::pair<std::string, std::string>>;

inline bool isBlank(char c)
{
    return c == ' ' || c == '\t';
}
inline bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}
inline bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
inline bool isNameCharacter(char c)
{
    return isLetter(c) || isDigit(c) || c == '_' || c == '-' || c == '.';
}
// Whether it is a later byte of a UTF-8 character.
inline bool continuesCharacter(char c)
{
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80;
}
inline bool hasDigit(std::string_view text)
{
    return text.find_first_of("0123456789") != std::string_view::npos;
}
inline bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
// What stands before and after the first separator; all and nothing when there is none.
std::pair<std::string_view, std::string_view> splitOnce(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& items, std::string_view separator);
std::string lowered(std::string_view text);
std::string uppered(std::string_view text);
bool equalsIgnoringCase(std::string_view one, std::string_view other);
void replaceAll(std::string& text, std::string_view from, std::string_view to);
// '*' stands for any run of characters.
bool matchesGlob(std::string_view text, std::string_view pattern);
std::optional<int64_t> parseInteger(std::string_view text);

size_t characterCount(std::string_view text);
// The longest start of the text within the size that ends on a whole character.
std::string_view leading(std::string_view text, size_t maxBytes);
std::string elided(std::string_view text, size_t maxBytes);
// Safe for a terminal: control characters are spelled out.
std::string printable(std::string_view text);

std::string fixed(double value, int decimals);
// With no zeros at the end of its fraction.
std::string upToDecimals(double value, int decimals);
std::string withThousands(int64_t value);
std::string bytesText(double bytes);
std::string millisecondsText(double milliseconds);
// "1 request", "2 requests".
std::string counted(int64_t count, std::string_view noun);

} // namespace basquin
