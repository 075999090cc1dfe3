#include "grammar/Encoding.h"

namespace basquin {
namespace {

constexpr std::string_view hexDigits = "0123456789ABCDEF";

void appendEscape(std::string& out, char c)
{
    const auto byte = static_cast<unsigned char>(c);
    out += {'%', hexDigits[byte >> 4], hexDigits[byte & 15]};
}

bool isHexDigit(char c)
{
    return isDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f');
}

bool startsEscape(std::string_view text, size_t at)
{
    return at + 2 < text.size() && text[at] == '%' && isHexDigit(text[at + 1]) && isHexDigit(text[at + 2]);
}

bool isIllegal(char c, Place place)
{
    const auto byte = static_cast<unsigned char>(c);
    if (place == Place::Header)
        return (byte < 0x20 && c != '\t') || byte == 0x7F;
    if (byte <= 0x20 || byte >= 0x7F)
        return true;
    switch (c) {
    case '"':
    case '#':
    case '<':
    case '>':
    case '[':
    case '\\':
    case ']':
    case '^':
    case '`':
    case '{':
    case '|':
    case '}':
        return place == Place::Target;
    default:
        return false;
    }
}

} // namespace

void appendPercentEncoded(std::string& out, std::string_view text)
{
    for (const char c : text) {
        if (isLetter(c) || isDigit(c) || c == '-' || c == '.' || c == '_' || c == '~')
            out += c;
        else
            appendEscape(out, c);
    }
}

std::string percentEncoded(std::string_view text)
{
    std::string out;
    appendPercentEncoded(out, text);
    return out;
}

std::string percentDecoded(std::string_view text, bool plusIsSpace)
{
    const auto digit = [](char c) { return isDigit(c) ? c - '0' : (c | 0x20) - 'a' + 10; };
    std::string out;
    for (size_t i = 0; i < text.size(); ++i) {
        if (startsEscape(text, i)) {
            out += static_cast<char>(digit(text[i + 1]) * 16 + digit(text[i + 2]));
            i += 2;
        } else {
            out += plusIsSpace && text[i] == '+' ? ' ' : text[i];
        }
    }
    return out;
}

void appendLegal(std::string& out, std::string_view text, Place place, bool escapeStrayPercent)
{
    for (size_t i = 0; i < text.size(); ++i) {
        if (isIllegal(text[i], place) || (escapeStrayPercent && text[i] == '%' && !startsEscape(text, i)))
            appendEscape(out, text[i]);
        else
            out += text[i];
    }
}

void appendJsonEscaped(std::string& out, std::string_view text)
{
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20)
            out += {'\\', 'u', '0', '0', hexDigits[byte >> 4], hexDigits[byte & 15]};
        else if (c == '"' || c == '\\')
            out += {'\\', c};
        else
            out += c;
    }
}

void appendXmlEscaped(std::string& out, std::string_view text)
{
    for (const char c : text) {
        if (contains("<>&\"'\r\n\t", {&c, 1}))
            out += "&#" + std::to_string(c) + ";";
        else
            out += c;
    }
}

Pairs formFields(std::string_view form)
{
    Pairs fields;
    for (const auto field : split(form, '&')) {
        const auto [name, value] = splitOnce(field, '=');
        if (!field.empty())
            fields.emplace_back(percentDecoded(name, true), percentDecoded(value, true));
    }
    return fields;
}

} // namespace basquin
