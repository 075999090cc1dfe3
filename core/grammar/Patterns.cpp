#include "grammar/Patterns.h"

#include "common/Regex.h"
#include "common/Text.h"

#include <algorithm>
#include <map>

namespace basquin {
namespace {

constexpr size_t longestPattern = 1000;
constexpr double longestValue = 4000;
constexpr int64_t openRepeats = 7;
constexpr int samplesChecked = 16;

// A few members of a named class, as they stand between brackets.
std::string_view membersOfClass(std::string_view name)
{
    static const std::map<std::string_view, std::string_view> members{
        {"d", "0-9"},  {"Digit", "0-9"}, {"N", "0-9"},       {"Nd", "0-9"},    {"XDigit", "0-9a-f"},
        {"Lu", "A-Z"}, {"Upper", "A-Z"}, {"s", "\\s"},       {"Space", "\\s"}, {"Blank", "\\s"},
        {"h", "\\s"},  {"Z", "\\s"},     {"Zs", "\\s"},      {"W", "!"},       {"Punct", "!"},
        {"P", "!"},    {"w", "a-z0-9"},  {"Alnum", "a-z0-9"}};
    return members.contains(name) ? members.at(name) : "a-z";
}

class PatternTranslator {
public:
    explicit PatternTranslator(std::string_view pattern)
        : m_rest(pattern)
    {
    }

    std::optional<std::string> translate()
    {
        std::string text;
        while (!m_rest.empty() && m_usable)
            text += takePiece();
        if (!m_usable)
            return std::nullopt;
        return m_hasBareBar ? "(" + text + ")" : text;
    }

private:
    std::optional<std::string> take(const Regex& regex)
    {
        auto found = regex.find(m_rest);
        m_rest.remove_prefix(found ? found->size() : 0);
        return found;
    }

    std::string takeCharacter()
    {
        size_t size = 1;
        while (size < m_rest.size() && continuesCharacter(m_rest[size]))
            ++size;
        const std::string character(m_rest.substr(0, size));
        m_rest.remove_prefix(character.size());
        return character;
    }

    static std::string spelled(const std::string& character)
    {
        if (character == " " || character == "#")
            return character == " " ? "\\s" : "\\x23";
        return contains("\\[](){}|?^-$", character) && !character.empty() ? "\\" + character : character;
    }

    // What follows a backslash. A class comes without brackets.
    std::pair<std::string, bool> takeEscape()
    {
        static const Regex named(R"(^(?:[pP]\{\w+\}|p[A-Z]))");
        static const Regex code("^(?:x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|[nrt])");
        static const Regex nameIn(R"(^p\{?(?:Is)?(\w+))");
        if (const auto name = take(named))
            return {std::string(membersOfClass(nameIn.find(*name).value_or(""))), true};
        if (const auto character = take(code))
            return {"\\" + *character, false};
        const std::string sign = takeCharacter();
        m_usable &= !sign.empty() && !isDigit(sign.front()) && sign != "k" && sign != "Q";
        if (!m_usable || contains("bBAzZG", sign))
            return {"", false};
        return isLetter(sign.front()) ? std::pair(std::string(membersOfClass(sign)), true)
                                      : std::pair(spelled(sign), false);
    }

    std::string takeClass()
    {
        static const Regex negation(R"(^\^)");
        static const Regex intersection(R"(^&&\[[^\]]*\])");
        std::string text = take(negation) ? "[^" : "[";
        for (bool first = true; !m_rest.empty(); first = false) {
            take(intersection);
            const std::string sign = takeCharacter();
            if (sign == "]" && !first)
                return text + "]";
            const bool isRange = sign == "-" && !first && !m_rest.starts_with(']') && !m_afterClass;
            const auto [members, isClass] =
                sign == "\\" ? takeEscape() : std::pair(isRange ? sign : spelled(sign), false);
            m_afterClass = isClass;
            text += members;
        }
        m_usable = false;
        return text;
    }

    std::string takeRepeats()
    {
        static const Regex repeats(R"(^(?:[*+?]|\{\d{1,4}(?:,\d{0,4})?\})[?+]?)");
        static const Regex bounds(R"(^\{[^}]*\})");
        const std::string text = take(repeats).value_or("");
        if (!text.starts_with('{'))
            return text.empty() ? "" : text.front() == '*' ? "{0,8}" : text.front() == '+' ? "{1,8}" : "?";
        std::string range = bounds.find(text).value_or("");
        const auto [least, most] = splitOnce(std::string_view(range).substr(1, range.size() - 2), ',');
        const int64_t enough = parseInteger(least).value_or(0) + openRepeats;
        if (!contains(range, ",") || parseInteger(most).value_or(INT64_MAX) <= 4 * enough)
            return range;
        return "{" + std::string(least) + "," + std::to_string(enough) + "}";
    }

    void skipGroup()
    {
        for (const int outside = m_depth++; m_depth > outside && !m_rest.empty() && m_usable;)
            takePiece();
    }

    std::string takePiece()
    {
        static const Regex flags(R"(^\(\?[a-zA-Z-]+\))");
        static const Regex lookAround(R"(^\(\?<?[=!])");
        static const Regex opening(R"(^\((?:\?(?:[a-zA-Z-]*:|>|P?<\w+>))?)");
        if (take(flags))
            return {};
        if (take(lookAround)) {
            skipGroup();
            return {};
        }
        if (take(opening)) {
            ++m_depth;
            return "(";
        }
        std::string sign = takeCharacter();
        if (sign == "^" || sign == "$")
            return {};
        if (sign == "|") {
            m_hasBareBar |= m_depth == 0;
            return sign;
        }
        m_depth -= sign == ")" ? 1 : 0;
        std::string atom = sign == ")" ? sign : sign == "." ? "[a-z]" : sign == "[" ? takeClass() : spelled(sign);
        if (sign == "\\") {
            const auto [members, isClass] = takeEscape();
            atom = isClass ? "[" + members + "]" : members;
        }
        return (atom == "\\-" ? "-" : atom) + takeRepeats();
    }

    std::string_view m_rest;
    int m_depth = 0;
    bool m_usable = true;
    bool m_hasBareBar = false;
    bool m_afterClass = false;
};

} // namespace

std::optional<std::string> structureForPattern(std::string_view pattern)
{
    auto text = pattern.size() <= longestPattern ? PatternTranslator(pattern).translate() : std::nullopt;
    if (!text || text->empty())
        return std::nullopt;
    const auto parsed = parseStructure(*text);
    const auto* structure = std::get_if<Structure>(&parsed);
    if (!structure || structure->mostBytes() > longestValue)
        return std::nullopt;
    const Regex check("(" + std::string(pattern) + ")");
    Random random(1);
    for (int i = 0; i < samplesChecked && check.error().empty(); ++i) {
        std::string sample;
        structure->generate(random, sample);
        if (!check.find(sample))
            return std::nullopt;
    }
    return text;
}

std::string sampleOfStructure(std::string_view text, Random& random)
{
    std::string sample;
    std::get<Structure>(parseStructure(text)).generate(random, sample);
    return sample;
}

} // namespace basquin
