#include "import/GrammarEscaping.h"

#include "common/Regex.h"
#include "import/NameHeuristics.h"

#include <QList>
#include <QString>

#include <algorithm>

namespace basquin::importing {
namespace {

// Characters that an editor would change or hide, and text that the parser would warn of.
bool isAwkward(std::string_view text)
{
    static const Regex awkward(R"([\p{Cc}\x{2028}\x{2029}\x{202A}-\x{202E}\x{2066}-\x{2069}\x{FEFF}])"
                               R"(|<(?:int|string|long|empty|nonce)>|\$[A-Za-z]\w*(?:[^\w=]|$))");
    return awkward.find(text).has_value();
}

std::string withReferencesEscaped(std::string_view text)
{
    std::string spelled(text);
    replaceAll(spelled, "${", "$${");
    return spelled;
}

std::string_view classOf(char c)
{
    return isDigit(c) ? "[0-9]" : !isLetter(c) ? "" : c <= 'Z' ? "[A-Z]" : "[a-z]";
}

std::vector<std::string_view> runsOf(std::string_view value)
{
    std::vector<std::string_view> runs;
    for (size_t start = 0, end = 0; start < value.size(); start = end) {
        while (end < value.size() && classOf(value[end]) == classOf(value[start]))
            ++end;
        runs.push_back(value.substr(start, end - start));
    }
    return runs;
}

std::string repeated(std::string_view characters, const std::vector<std::string_view>& samples)
{
    const auto [least, most] = std::ranges::minmax(samples, {}, &std::string_view::size);
    const std::string range = least.size() == most.size() ? "" : "," + std::to_string(most.size());
    return std::string(characters) + (most.size() == 1 ? "" : "{" + std::to_string(least.size()) + range + "}");
}

std::optional<std::string> inferRuns(const std::vector<std::string>& values)
{
    constexpr size_t mostRuns = 12;
    std::vector<std::vector<std::string_view>> columns(runsOf(values.front()).size());
    for (const std::string& value : values) {
        const auto runs = runsOf(value);
        if (runs.size() != columns.size() || runs.size() > mostRuns)
            return std::nullopt;
        for (size_t i = 0; i < runs.size(); ++i)
            columns[i].push_back(runs[i]);
    }
    std::string structure;
    for (const auto& column : columns) {
        const auto characters = classOf(column.front().front());
        const bool constant = std::ranges::count(column, column.front()) == std::ssize(column);
        if (constant && characters != "[0-9]")
            structure += spellAsStructure(column.front());
        else if (!characters.empty()
                 && std::ranges::all_of(column, [&](auto run) { return classOf(run[0]) == characters; }))
            structure += repeated(characters, column);
        else
            return std::nullopt;
    }
    return structure;
}

} // namespace

std::string spellAlternative(std::string_view value)
{
    if (value.empty())
        return "<empty>";
    if (isAwkward(value) || contains(value, "\\") || trimmed(value) != value)
        return "~" + spellAsStructure(value);
    std::string spelled = withReferencesEscaped(value);
    replaceAll(spelled, "|", "\\|");
    replaceAll(spelled, "#", "\\#");
    return (contains("@~<", value.substr(0, 1)) ? "\\" : "") + spelled;
}

std::string spellAsStructure(std::string_view text)
{
    // The dot keeps Qt from dropping a U+FEFF at the start as a byte order mark.
    const auto characters = QString::fromStdString("." + std::string(text)).toUcs4().mid(1);
    std::string spelled;
    for (qsizetype i = 0; i < characters.size(); ++i) {
        const char32_t character = characters[i];
        const std::string one = QStringView(QChar::fromUcs4(character)).toUtf8().toStdString();
        if (const size_t control = std::string_view("\n\r\t").find(one); control != std::string_view::npos)
            spelled += {'\\', "nrt"[control]};
        else if (character == ' ' && (i == 0 || i + 1 == characters.size()))
            spelled += "\\s";
        else if (isAwkward(one))
            spelled += "\\u" + QString::number(character, 16).rightJustified(4, '0').toStdString();
        else
            spelled += (contains("\\[](){}?|#+*", one) ? "\\" : "") + one;
    }
    return spelled;
}

std::optional<std::string> spellOnLine(std::string_view text, bool first, bool last)
{
    const bool badStart = first && (text.starts_with(' ') || text.starts_with('#') || text.starts_with("<<"));
    const bool badEnd = text.ends_with(last ? ' ' : '$');
    if (badStart || badEnd || isAwkward(text) || contains(text, " #") || contains(text, " <<"))
        return std::nullopt;
    return withReferencesEscaped(text);
}

std::string patternOfSegmentAfter(std::string_view word)
{
    return spellAsPattern(word) + "/([^/?;]+)";
}

std::string nameOfIdAfter(std::string_view word)
{
    return std::string(word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0))) + " id";
}

std::string spellAsPattern(std::string_view text)
{
    std::string pattern;
    for (const char c : text) {
        if (contains(" \t\r\n", {&c, 1}))
            pattern += pattern.ends_with("\\s+") ? "" : "\\s+";
        else
            pattern.append(contains("\\.[](){}?|+*^$", {&c, 1}) ? "\\" : "").append(1, c);
    }
    return pattern;
}

std::optional<std::string> inferStructure(const std::vector<std::string>& values)
{
    const auto allMatch = [&values](const Regex& regex) {
        return std::ranges::all_of(values, [&](const std::string& value) { return regex.matchesWhole(value); });
    };
    static const Regex uuid("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    static const Regex hex("[0-9a-f]{8,}");
    static const Regex alphanumeric("[A-Za-z0-9]+");
    static const Regex date(R"(\d{4}-\d\d-\d\d)");
    static const Regex code("[!-~]{1,64}");
    if (values.empty() || !allMatch(code) || !std::ranges::all_of(values, hasDigit))
        return std::nullopt;
    if (allMatch(uuid))
        return "~[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";
    if (allMatch(date))
        return "~(19|20)[0-9]{2}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])";
    if (looksRandom(values.front()) && allMatch(alphanumeric))
        return "~" + repeated(allMatch(hex) ? "[0-9a-f]" : "[A-Za-z0-9]", {values.begin(), values.end()});
    const auto structure = inferRuns(values);
    return structure ? std::optional("~" + *structure) : std::nullopt;
}

} // namespace basquin::importing
