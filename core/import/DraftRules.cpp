#include "import/DraftRules.h"

#include "import/GrammarEscaping.h"
#include "import/NameHeuristics.h"

#include <algorithm>

namespace basquin::importing {
namespace {

// Delimits a placeholder. Recorded text never holds it, since control characters are escaped.
constexpr char mark = '\x01';
constexpr size_t mostValues = 12;
constexpr size_t mostNames = 200; // of pages or of choices, where no structure can stand in for the rest
constexpr size_t widestAlignedName = 16;

bool allMatch(const std::vector<std::string>& values, const Regex& regex)
{
    return std::ranges::all_of(values, [&](const std::string& value) { return regex.matchesWhole(value); });
}

bool isFreeText(const Field& field)
{
    static const Regex name("(?i)text|comment|message|body|content|description|title|subject|note|review|summary");
    static const Regex prose(R"([^{}<>]*\pL[^{}<>]*)");
    return field.choices.empty() && prose.matchesWhole(field.value) && !namesId(field.name)
        && !contains(lowered(field.name), "type")
        && (name.find(field.name) || std::ranges::count(field.value, ' ') >= 3);
}

// Many applications refuse a text that was posted before, so a nonce makes each one new.
std::string withNonce(std::string text)
{
    std::ranges::replace_if(
        text, [](char c) { return c == '\\' || c == '$' || static_cast<unsigned char>(c) < ' '; }, ' ');
    const std::string spelled = spellAlternative(trimmed(leading(text, 80)));
    return (spelled.starts_with('~') || spelled == "<empty>" ? "Text" : spelled) + " ${stamp}";
}

} // namespace

std::vector<std::string> DraftRules::Entry::known() const
{
    if (!valid.empty())
        return valid;
    std::vector<std::string> alternatives;
    const size_t most = choices || (segment && !inferStructure(values)) ? mostNames : mostValues;
    for (size_t i = 0; i < std::min(values.size(), most); ++i)
        alternatives.push_back(spellAlternative(values[i]));
    if (freeText)
        alternatives.push_back(withNonce(values.front()));
    return alternatives;
}

std::vector<std::string> DraftRules::Entry::wider() const
{
    static const Regex integer(R"(-?\d{1,19})");
    static const Regex truth("true|false");
    if (choices || !declared.empty())
        return declared;
    std::vector<std::string> filled = values;
    std::erase(filled, "");
    if (!filled.empty() && allMatch(filled, truth))
        return filled.size() == 1 ? std::vector<std::string>{filled.front() == "true" ? "false" : "true"} : declared;
    const auto structure = inferStructure(filled);
    if (structure && allMatch(filled, integer))
        return {*structure, "<int>"};
    return {structure.value_or("<string>")};
}

size_t DraftRules::ruleFor(const Field& field, const std::vector<std::string>& values, bool inWrite,
                           std::string_view context, const std::set<size_t>& unlike)
{
    const std::string name = camelCase(field.name, field.place == Field::Place::Segment ? "id" : "value");
    const bool freeText = inWrite && isFreeText(field);
    const auto structure = inferStructure(values);
    const auto [first, last] = m_byField.equal_range(name);
    for (auto candidate = first; candidate != last; ++candidate) {
        Entry& entry = m_entries[candidate->second];
        // Ids of different things have the same shape, so numbers share a rule only if they share a value.
        const bool alike = std::ranges::find_first_of(entry.values, values) != entry.values.end()
            || (structure && isLetter(values.front().front()) && structure == inferStructure(entry.values));
        if (!field.valid.empty() && field.valid == entry.valid && !unlike.contains(candidate->second))
            return candidate->second;
        if (!alike || field.valid != entry.valid || unlike.contains(candidate->second) || entry.freeText != freeText
            || entry.declared != field.wider || (entry.choices && entry.values != values)
            || entry.choices == field.choices.empty())
            continue;
        for (const std::string& value : values) {
            if (entry.values.size() < mostNames && std::ranges::count(entry.values, value) == 0)
                entry.values.push_back(value);
        }
        return candidate->second;
    }
    const std::string qualified = camelCase(std::string(context) + " " + name, "value");
    const std::string own =
        claimName(m_names.contains(name) && camelCase(context, "") != name ? qualified : name, m_names);
    m_byField.emplace(name, m_entries.size());
    m_entries.push_back({own, claimName(camelCase("any " + own, ""), m_names), values, field.wider,
                         !field.choices.empty(), freeText, field.place == Field::Place::Segment});
    m_entries.back().valid = field.valid;
    return m_entries.size() - 1;
}

void DraftRules::reserveNamesOf(std::string_view lines)
{
    static const Regex name(R"(^\$([\w.-]+))");
    for (const auto line : split(lines, '\n'))
        m_names.insert(name.find(line).value_or(""));
}

std::string DraftRules::use(size_t rule, bool exact)
{
    (exact ? m_entries[rule].usedExactly : m_entries[rule].usedWidely) = true;
    return mark + std::to_string(2 * rule + (exact ? 0 : 1)) + mark;
}

std::string DraftRules::ruleForText(std::string_view text)
{
    const auto [known, added] = m_texts.try_emplace(std::string(text));
    if (added)
        known->second = claimName("verbatim", m_names);
    return known->second;
}

std::string DraftRules::definitions() const
{
    Pairs rules;
    for (const Entry& entry : m_entries) {
        std::vector<std::string> more = entry.usedWidely ? entry.wider() : std::vector<std::string>();
        std::erase_if(more, [known = entry.known()](const std::string& each) {
            return each == "<empty>" && std::ranges::count(known, each) > 0;
        });
        const std::string wider = joined(more, " | ");
        const bool inOne = !wider.empty() && !entry.isSplit();
        if (entry.usedExactly || entry.usedWidely)
            rules.emplace_back(entry.name, joined(entry.known(), " | ") + (inOne ? " | " + wider : ""));
        if (entry.isSplit())
            rules.emplace_back(entry.wideName, "${" + entry.name + "} | " + wider);
    }
    if (std::ranges::any_of(rules, [](const auto& rule) { return contains(rule.second, "${stamp}"); }))
        rules.emplace_back("stamp", "<nonce>");
    for (const auto& [text, name] : m_texts)
        rules.emplace_back(name, "~" + spellAsStructure(text));

    size_t width = 0;
    for (const auto& [name, alternatives] : rules)
        width = std::max(width, name.size() <= widestAlignedName ? name.size() : 0);
    std::string text;
    for (const auto& [name, alternatives] : rules)
        text += "$" + name + std::string(width - std::min(width, name.size()), ' ') + " = " + alternatives + "\n";
    return text;
}

std::string DraftRules::withNames(std::string_view text) const
{
    std::vector<std::string> names;
    for (const Entry& entry : m_entries)
        names.insert(names.end(), {entry.name, entry.isSplit() ? entry.wideName : entry.name});
    std::string named;
    bool isUse = false;
    for (const auto piece : split(text, mark)) {
        named += isUse ? names.at(static_cast<size_t>(*parseInteger(piece))) : piece;
        isUse = !isUse;
    }
    return named;
}

} // namespace basquin::importing
