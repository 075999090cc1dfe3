#include "grammar/Slots.h"

#include "common/Text.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr std::string_view noHost = "example.invalid";

// "id" for the text before a value in ?id=…, &id=… or "id": "…
std::string fieldBefore(std::string_view text)
{
    if (text.ends_with('/'))
        return {};
    text = text.substr(0, text.find_last_not_of("=\": ") + 1);
    return std::string(text.substr(text.find_last_of("?&\"") + 1));
}

bool isInTarget(const Step& step, const Part& part)
{
    return &part >= step.target.data() && &part < step.target.data() + step.target.size();
}

// An invented value that starts the target or is inserted raw could lead to another route.
void addRulesThatChooseRoute(const Step& step, std::set<std::string>& rules)
{
    if (step.target.front().kind == Part::Kind::Rule)
        rules.insert(step.target.front().text);
    step.forEachPart([&](const Part& part) {
        if (part.kind == Part::Kind::Rule && part.raw)
            rules.insert(part.text);
    });
}

// The values inside a piece of a body that is inserted raw, such as a nested JSON object, are encoded as any other.
void addSlotsInside(const Recipe& recipe, const Step& step, const std::string& rule, std::vector<Slot>& found)
{
    const Template* parts = recipe.valueOf(rule);
    for (size_t i = 0; parts && i < parts->size(); ++i) {
        const Part& part = (*parts)[i];
        if (part.kind == Part::Kind::Rule && (part.raw || parts->size() == 1))
            addSlotsInside(recipe, step, part.text, found);
        else if (part.kind == Part::Kind::Rule)
            found.push_back({&step, part.text, i > 0 ? fieldBefore((*parts)[i - 1].text) : ""});
    }
}

void addSlotsOf(const Recipe& recipe, const Step& step, std::vector<Slot>& found)
{
    const Part* previous = nullptr;
    bool inPath = true;
    std::ptrdiff_t slashes = 0;
    step.forEachPart([&](const Part& part) {
        inPath &= isInTarget(step, part);
        if (part.kind == Part::Kind::Rule && part.raw && !isInTarget(step, part)) {
            addSlotsInside(recipe, step, part.text, found);
        } else if (part.kind == Part::Kind::Rule) {
            const std::string before = previous ? fieldBefore(previous->text) : "";
            const auto inSegment = slashes > 1 ? Slot::Place::Segment : Slot::Place::FirstSegment;
            found.push_back({&step, part.text, isLearnedRule(part.text) ? part.text.substr(1) : before,
                             inPath ? inSegment : Slot::Place::Field});
        } else if (part.kind == Part::Kind::Literal) {
            slashes += std::ranges::count(part.text, '/');
            inPath &= !contains(part.text, "?");
        }
        previous = &part;
    });
}

// Nothing if a host is left that cannot be replaced.
std::optional<std::string> withoutHosts(std::string value)
{
    static const Regex inUrl(R"((?:^[/\\]|:/)[/\\][^/?#\\]*)");
    static const Regex inAddress(R"(@[\w-]+(?:\.[\w-]+)+)");
    static const Regex other(R"((?i)\d{1,3}(?:\.\d{1,3}){3}|[\w-]\.(?:com|org|net|io|edu|gov|info|local|internal)\b)"
                             R"(|://.*://|@.*\..*@.*\.)");
    if (const auto found = inUrl.find(value))
        value.replace(value.find(*found), found->size(),
                      (found->starts_with(':') ? "://" : "//") + std::string(noHost));
    if (const auto found = inAddress.find(value))
        value.replace(value.find(*found), found->size(), "@" + std::string(noHost));
    return other.find(value) ? std::nullopt : std::optional(std::move(value));
}

} // namespace

bool isLearnedRule(std::string_view rule)
{
    return rule.starts_with('?') || rule.starts_with(':');
}

std::set<std::string> rulesOfLogin(const Recipe& recipe)
{
    return recipe.login ? recipe.rulesUsedBy(recipe.login->steps) : std::set<std::string>();
}

std::optional<std::string> textOfRule(const Recipe& recipe, const std::string& rule)
{
    const Template* parts = recipe.valueOf(rule);
    if (!parts)
        return std::nullopt;
    std::string text;
    for (const Part& part : *parts) {
        const auto piece = part.kind == Part::Kind::Literal ? part.text
            : part.kind == Part::Kind::Rule                 ? textOfRule(recipe, part.text)
                                                            : std::nullopt;
        if (!piece)
            return std::nullopt;
        text += *piece;
    }
    return text;
}

std::vector<Slot> freeSlotsOf(const Recipe& recipe)
{
    auto fixed = rulesOfLogin(recipe);
    std::vector<Slot> all;
    for (const auto& step : recipe.steps) {
        addRulesThatChooseRoute(*step, fixed);
        addSlotsOf(recipe, *step, all);
    }
    std::erase_if(all, [&](const Slot& slot) { return fixed.contains(slot.rule) || !textOfRule(recipe, slot.rule); });
    for (Slot& slot : all) {
        for (const Slot& other : all)
            slot.place = other.rule == slot.rule ? std::max(slot.place, other.place) : slot.place;
    }
    return all;
}

bool namesHost(std::string_view field)
{
    static const Regex host(R"((?i)(?:host|hostname|server|domain|proxy|smtp|endpoint|[-_]ip|^ip|ip_?addr(?:ess)?)$)");
    return host.find(field).has_value();
}

bool putInvented(Recipe& recipe, const Slot& slot, std::string value)
{
    static const Regex leavesSegment(R"(^\.{0,2}$|[/\\\x00])");
    auto safe = namesHost(slot.field) && !value.empty() ? std::string(noHost) : withoutHosts(std::move(value));
    if (!safe || (slot.place != Slot::Place::Field && leavesSegment.find(*safe)))
        return false;
    std::erase_if(recipe.bindings, [&](const Binding& binding) { return binding.rule == slot.rule; });
    recipe.bindings.push_back({slot.rule, literal(std::move(*safe)), true});
    return true;
}

} // namespace basquin
