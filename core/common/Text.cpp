#include "common/Text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace basquin {
namespace {

char lower(char c)
{
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> pieces;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        pieces.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return pieces;
}

std::pair<std::string_view, std::string_view> splitOnce(std::string_view text, char separator)
{
    const size_t at = std::min(text.find(separator), text.size());
    return {text.substr(0, at), text.substr(std::min(at + 1, text.size()))};
}

std::string joined(const std::vector<std::string>& items, std::string_view separator)
{
    std::string text;
    for (size_t i = 0; i < items.size(); ++i)
        text.append(i > 0 ? separator : "").append(items[i]);
    return text;
}

std::string lowered(std::string_view text)
{
    std::string result(text);
    std::transform(result.begin(), result.end(), result.begin(), lower);
    return result;
}

std::string uppered(std::string_view text)
{
    std::string result(text);
    for (char& c : result)
        c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c;
    return result;
}

bool equalsIgnoringCase(std::string_view one, std::string_view other)
{
    return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                      [](char a, char b) { return lower(a) == lower(b); });
}

void replaceAll(std::string& text, std::string_view from, std::string_view to)
{
    if (from.empty() || !contains(text, from))
        return;
    std::string result;
    size_t done = 0;
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
        result.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    text = std::move(result.append(text, done));
}

bool matchesGlob(std::string_view text, std::string_view pattern)
{
    const auto pieces = split(pattern, '*');
    if (pieces.size() == 1)
        return text == pattern;
    if (!text.starts_with(pieces.front()))
        return false;
    text.remove_prefix(pieces.front().size());
    for (size_t i = 1; i + 1 < pieces.size(); ++i) {
        const size_t at = text.find(pieces[i]);
        if (at == std::string_view::npos)
            return false;
        text.remove_prefix(at + pieces[i].size());
    }
    return text.ends_with(pieces.back());
}

std::optional<int64_t> parseInteger(std::string_view text)
{
    int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

size_t characterCount(std::string_view text)
{
    return text.size() - static_cast<size_t>(std::count_if(text.begin(), text.end(), continuesCharacter));
}

std::string_view leading(std::string_view text, size_t maxBytes)
{
    while (maxBytes > 0 && maxBytes < text.size() && continuesCharacter(text[maxBytes]))
        --maxBytes;
    return text.substr(0, maxBytes);
}

std::string elided(std::string_view text, size_t maxBytes)
{
    return std::string(leading(text, maxBytes)) + (text.size() > maxBytes ? "…" : "");
}

std::string printable(std::string_view text)
{
    constexpr std::string_view hex = "0123456789abcdef";
    std::string result;
    for (size_t i = 0; i < text.size(); ++i) {
        auto byte = static_cast<unsigned char>(text[i]);
        const auto following = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);
        const bool c1Control = byte == 0xC2 && following >= 0x80 && following < 0xA0;
        if (c1Control)
            byte = static_cast<unsigned char>(text[++i]);
        if (byte < 0x20 || byte == 0x7F || c1Control)
            result += {'\\', 'x', hex[byte >> 4], hex[byte & 15]};
        else
            result += text[i];
    }
    return result;
}

std::string fixed(double value, int decimals)
{
    std::array<char, 400> buffer{};
    return {buffer.begin(), std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::fixed, decimals).ptr};
}

std::string upToDecimals(double value, int decimals)
{
    std::string text = fixed(value, decimals);
    if (decimals > 0)
        text.erase(text.find_last_not_of('0') + 1);
    return text.substr(0, text.find_last_not_of('.') + 1);
}

std::string withThousands(int64_t value)
{
    std::string text = std::to_string(value);
    for (size_t at = text.size(); at > (value < 0 ? 4U : 3U);)
        text.insert(at -= 3, ",");
    return text;
}

std::string bytesText(double bytes)
{
    constexpr std::array units{" B", " KB", " MB", " GB"};
    size_t unit = 0;
    for (; std::abs(bytes) >= 1024 && unit + 1 < units.size(); ++unit)
        bytes /= 1024;
    return fixed(bytes, unit > 0 && std::abs(bytes) < 100 ? 1 : 0) + units.at(unit);
}

std::string millisecondsText(double milliseconds)
{
    if (milliseconds >= 1000)
        return fixed(milliseconds / 1000, 1) + " s";
    return fixed(milliseconds, milliseconds < 1 ? 2 : milliseconds < 100 ? 1 : 0) + " ms";
}

std::string counted(int64_t count, std::string_view noun)
{
    return withThousands(count) + " " + std::string(noun) + (count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

} // namespace basquin
