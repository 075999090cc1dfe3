#include "scan/MadeUpValues.h"

#include "common/Files.h"
#include "grammar/Patterns.h"
#include "grammar/Slots.h"
#include "import/GrammarEscaping.h"
#include "import/NameHeuristics.h"
#include "import/SchemaValues.h"

namespace basquin::scanning {
namespace {

constexpr auto nonce = "<nonce>";
constexpr auto strongNonce = "Aa1-${stamp}"; // a draft defines that rule
constexpr std::ptrdiff_t digitsOfADate = 8;
constexpr size_t shortestDistinctValue = 6;

// A JSON number has no quote before it. Elsewhere, a schema gives a number a small choice.
bool isNumberField(const Field& field)
{
    return field.place == Field::Place::Json
        ? !field.before.ends_with('"')
        : !field.choices.empty() && field.value.size() < 4 && parseInteger(field.value);
}

std::optional<std::string> declaredStructure(const Field& field)
{
    const bool has = !field.wider.empty() && field.wider.front().starts_with('~') && !isNumberField(field);
    return has ? std::optional(field.wider.front()) : std::nullopt;
}

std::optional<std::string> structureByName(const std::string& name)
{
    static const std::vector<std::pair<Regex, std::string>> structures{
        {Regex("(?i)e-?mail"), "~[a-z]{8}@example.invalid"},
        {Regex("(?i)(?:url|uri|link|website|homepage|callback|webhook)$"), "~https://example.invalid/[a-z]{6}"},
        {Regex("(?i)phone|mobile|fax|^tel$"), "~555[0-9]{7}"},
        {Regex("(?i)zip|postal|postcode"), "~[1-9][0-9]{4}"},
        {Regex("^date|Date$|_date$|(?i:birthday|^dob$)"), "~202[0-3]-0[1-9]-1[0-9]"},
        {Regex("(?i)quantity|qty|amount|price|^(?:count|age|size|number|rating)$"), "~[1-9]"},
        {Regex("(?i)search|keyword|query|filter|^q$"), "~[a-z]"}};
    const auto known =
        std::ranges::find_if(structures, [&](const auto& each) { return each.first.find(name).has_value(); });
    return known == structures.end() ? std::nullopt : std::optional(known->second);
}

// Short words collide, and long ones are refused by columns that the constraints know nothing of.
std::string ofOrdinaryLength(const std::string& structure)
{
    static const Regex word(R"(^~\[a-z\]\{(\d+,\d+)\}$)");
    constexpr int64_t ordinary = 8;
    const std::string lengths = word.find(structure).value_or("");
    const auto least = parseInteger(splitOnce(lengths, ',').first);
    const auto most = parseInteger(splitOnce(lengths, ',').second);
    return least && most ? "~[a-z]{" + std::to_string(std::max(*least, std::min(ordinary, *most))) + "}" : structure;
}

std::string inTheFuture(const std::string& alternative)
{
    static const Regex date(R"(^~?20.*-.*-)");
    static const Regex afterYear(R"(^~?20(?:\[[^\]]*\]|[^-\[])*(-.*))");
    return date.find(alternative) ? "~20[4-9][0-9]" + afterYear.find(alternative).value_or("") : alternative;
}

} // namespace

MadeUpValues::MadeUpValues(uint64_t seed)
    : m_random(seed)
    , m_mark("n" + lowered(randomWord(6)))
{
}

void MadeUpValues::learn(const Call& described)
{
    for (const Field& field : described.fields) {
        if (const auto structure = declaredStructure(field))
            m_structures.try_emplace(field.name, *structure);
    }
}

std::vector<std::string> MadeUpValues::alternativesFor(const Field& field, int variant) const
{
    if (namesHost(field.name))
        return {"example.invalid"};
    if (field.secret || field.password || namesPassword(field.name))
        return {strongNonce};
    if (const auto structure = declaredStructure(field)) {
        // Where a pattern takes any number of digits, the example knows how many.
        const bool isLoose = parseInteger(field.value) && contains(*structure, ",8}");
        if (variant < 2 && !isLoose)
            return {ofOrdinaryLength(variant == 1 ? inTheFuture(*structure) : *structure)};
        return {importing::spellAlternative(field.value)};
    }
    static const std::map<std::string, std::string> namesOfSamples{{"someone@example.invalid", "email"},
                                                                   {"2024-01-31", "date"}};
    if (namesOfSamples.contains(field.value))
        return alternativesFor({.name = namesOfSamples.at(field.value), .wider = {"<string>"}}, variant);
    const bool isOpen =
        !field.wider.empty() && (field.value == "sample" || field.value.empty() || showsOurs(field.value));
    // A long number that a form suggests is somebody's card or telephone, and is not for a grammar.
    if (const auto digits = std::ranges::count_if(field.value, isDigit); !isOpen && field.choices.empty()
        && !field.wider.empty() && digits > digitsOfADate && !contains(field.value, ":"))
        return {"~[1-9][0-9]{" + std::to_string(digits - 1) + "}"};
    std::vector<std::string> alternatives;
    if (!isOpen) {
        for (const std::string& choice : field.choices.empty() ? std::vector{field.value} : field.choices) {
            if (!choice.empty() || alternatives.size() + 1 >= field.choices.size())
                alternatives.push_back(variant == 1 ? inTheFuture(importing::spellAlternative(choice))
                                                    : importing::spellAlternative(choice));
        }
        return alternatives.empty() ? std::vector<std::string>{"<empty>"} : alternatives;
    }
    const auto structure =
        m_structures.contains(field.name) ? m_structures.at(field.name) : structureByName(field.name);
    if (structure)
        return {variant == 1 ? inTheFuture(*structure) : *structure};
    if (variant >= 2)
        return {variant == 2 ? "~[1-9][0-9]{1,4}" : "~[a-z]{2}"};
    return {nonce, "~[a-z]{8}"};
}

bool MadeUpValues::fill(Call& call, int variant)
{
    const std::string word = m_mark + std::to_string(++m_count);
    bool differs = variant == 0;
    for (Field& field : call.fields) {
        if (field.fixed || field.from)
            continue;
        if (field.valid.empty()) {
            field.valid = alternativesFor(field, variant);
            differs |= field.valid != alternativesFor(field, 0);
        }
        const std::string& first = field.valid.front();
        const auto choice = std::ranges::find(field.choices, first, importing::spellAlternative);
        if (first == nonce) // one name for all of a chain's steps, as in one firing
            importing::setValue(field, field.place == Field::Place::Segment ? m_mark : word);
        else if (first == strongNonce)
            importing::setValue(field, "Aa1-" + word);
        else if (choice != field.choices.end() || first == "example.invalid")
            importing::setValue(field, choice == field.choices.end() ? first : *choice);
        else if (first.starts_with('~'))
            importing::setValue(field, sampleOfStructure(first.substr(1), m_random));
        field.secret = field.password = false;
        field.choices = {field.value};
        if (first.starts_with('~') && field.value.size() >= shortestDistinctValue)
            m_typed.insert(field.value);
    }
    return differs;
}

bool MadeUpValues::showsOurs(std::string_view text) const
{
    return contains(text, m_mark)
        || std::ranges::any_of(m_typed, [text](const std::string& value) { return contains(text, value); });
}

} // namespace basquin::scanning
