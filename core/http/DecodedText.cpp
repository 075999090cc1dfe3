#include "http/DecodedText.h"

#include "common/Text.h"

#include <QString>
#include <gumbo.h>

#include <algorithm>
#include <charconv>

namespace basquin {
namespace {

// What an escape at the start of a text stands for. Its length is 0 when there is none.
struct Escape {
    size_t length = 0;
    std::string bytes;
};

std::string lowerCaseUtf8(char32_t character)
{
    const char32_t lower = character < 0x80 ? character : QChar::toLower(character);
    return QString::fromUcs4(&lower, 1).toStdString();
}

std::optional<char32_t> numberIn(std::string_view digits, int base)
{
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    if (error != std::errc() || end != digits.data() + digits.size() || number > QChar::LastValidCodePoint)
        return std::nullopt;
    return number;
}

std::optional<char32_t> hexAt(std::string_view text, size_t at, size_t digits)
{
    return at + digits <= text.size() ? numberIn(text.substr(at, digits), 16) : std::nullopt;
}

// \u00e9 or %u00e9, or two of them for a surrogate pair.
Escape utf16Escape(std::string_view text)
{
    const auto unit = hexAt(text, 2, 4);
    if (!unit)
        return {};
    if (const auto low = hexAt(text, 8, 4); low && QChar::isHighSurrogate(*unit) && QChar::isLowSurrogate(*low))
        return {12, lowerCaseUtf8(QChar::surrogateToUcs4(static_cast<char16_t>(*unit), static_cast<char16_t>(*low)))};
    return {6, lowerCaseUtf8(*unit)};
}

Escape backslashEscape(std::string_view text)
{
    if (const auto code = text[1] == 'x' ? hexAt(text, 2, 2) : std::nullopt)
        return {4, lowerCaseUtf8(*code)};
    if (const size_t control = std::string_view("nrtbf").find(text[1]); control != std::string_view::npos)
        return {2, {"\n\r\t\b\f"[control]}};
    return isLetter(text[1]) || isDigit(text[1]) ? Escape() : Escape{2, {text[1]}};
}

// HTML has two thousand names for characters, and the parser knows them.
std::string namedCharacter(std::string_view reference)
{
    for (const auto& [name, character] : {std::pair("&amp;", "&"), {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}}) {
        if (equalsIgnoringCase(reference, name))
            return character;
    }
    const std::string page = "<html a='" + std::string(reference) + "'>";
    GumboOutput* output = gumbo_parse(page.c_str());
    std::string character = gumbo_get_attribute(&output->root->v.element.attributes, "a")->value;
    gumbo_destroy_output(&kGumboDefaultOptions, output);
    return character;
}

Escape characterReference(std::string_view text)
{
    constexpr size_t longestReference = 12;
    const size_t end = text.substr(0, longestReference).find(';');
    if (end == std::string_view::npos || end < 3)
        return {};
    const auto name = text.substr(1, end - 1);
    if (name.starts_with('#')) {
        const bool hex = name[1] == 'x' || name[1] == 'X';
        const auto code = numberIn(name.substr(hex ? 2 : 1), hex ? 16 : 10);
        return code ? Escape{end + 1, lowerCaseUtf8(*code)} : Escape();
    }
    if (!std::ranges::all_of(name, isLetter))
        return {};
    std::string character = namedCharacter(text.substr(0, end + 1));
    return character.size() < name.size() + 2 ? Escape{end + 1, std::move(character)} : Escape();
}

// A character outside ASCII, in lower case. A stray byte is read as Latin-1.
Escape wideCharacter(std::string_view text)
{
    const auto lead = static_cast<unsigned char>(text[0]);
    const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || text.size() < length || !std::ranges::all_of(text.substr(1, length - 1), continuesCharacter))
        return {1, lowerCaseUtf8(lead)};
    char32_t character = lead & (0x7FU >> length);
    for (const char c : text.substr(1, length - 1))
        character = character << 6 | (static_cast<unsigned char>(c) & 0x3FU);
    return {length, lowerCaseUtf8(character)};
}

Escape escapeAt(std::string_view text)
{
    if (static_cast<unsigned char>(text[0]) >= 0x80)
        return wideCharacter(text);
    if (text.size() < 2)
        return {};
    if ((text[0] == '\\' || text[0] == '%') && (text[1] == 'u' || text[1] == 'U'))
        return utf16Escape(text);
    if (const auto byte = text[0] == '%' ? hexAt(text, 1, 2) : std::nullopt)
        return {3, {static_cast<char>(*byte)}};
    return text[0] == '\\' ? backslashEscape(text) : text[0] == '&' ? characterReference(text) : Escape();
}

int base64Value(char c)
{
    if (isLetter(c))
        return c >= 'a' ? c - 'a' + 26 : c - 'A';
    return isDigit(c) ? c - '0' + 52 : c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

int hexValue(char c)
{
    return isDigit(c) ? c - '0' : (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

// Reads each run of digits as a stream of bits.
DecodedText decodeRuns(const DecodedText& text, size_t skip, int (*valueOf)(char), unsigned bitsPerDigit)
{
    DecodedText decoded;
    size_t inRun = 0;
    unsigned bits = 0;
    unsigned bitCount = 0;
    for (size_t i = 0; i < text.bytes.size(); ++i) {
        const int value = valueOf(text.bytes[i]);
        if (value < 0) {
            if (std::exchange(inRun, 0) > skip + 1) {
                decoded.bytes += '\0';
                decoded.origins.push_back(text.origins[i]);
            }
            bitCount = 0;
        } else if (++inRun > skip) {
            bits = bits << bitsPerDigit | static_cast<unsigned>(value);
            bitCount += bitsPerDigit;
            if (bitCount >= 8) {
                bitCount -= 8;
                decoded.bytes += static_cast<char>(bits >> bitCount);
                decoded.origins.push_back({text.origins[i - 1].begin, text.origins[i].end});
            }
        }
    }
    return decoded;
}

} // namespace

DecodedText DecodedText::of(std::string_view original)
{
    DecodedText text{std::string(original), std::vector<Range>(original.size())};
    for (uint32_t i = 0; i < original.size(); ++i)
        text.origins[i] = {i, i + 1};
    return text;
}

DecodedText DecodedText::unescaped() const
{
    DecodedText decoded;
    for (size_t i = 0; i < bytes.size();) {
        Escape escape = escapeAt(std::string_view(bytes).substr(i));
        if (escape.length == 0)
            escape = {1, {bytes[i]}};
        decoded.bytes += escape.bytes;
        decoded.origins.resize(decoded.bytes.size(), {origins[i].begin, origins[i + escape.length - 1].end});
        i += escape.length;
    }
    return decoded;
}

DecodedText DecodedText::fromBase64(size_t skip) const
{
    return decodeRuns(*this, skip, base64Value, 6);
}

DecodedText DecodedText::fromHex(size_t skip) const
{
    return decodeRuns(*this, skip, hexValue, 4);
}

bool mayHoldEscapes(std::string_view text)
{
    return std::ranges::any_of(
        text, [](char c) { return c == '%' || c == '\\' || c == '&' || static_cast<unsigned char>(c) >= 0x80; });
}

} // namespace basquin
