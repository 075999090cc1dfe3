#include "model/Recipe.h"

#include <algorithm>

namespace basquin {
namespace {

void collectRules(const Recipe& recipe, const Part& part, std::set<std::string>& rules)
{
    const Template* value = part.kind == Part::Kind::Rule ? recipe.valueOf(part.text) : nullptr;
    if (value && rules.insert(part.text).second) {
        for (const Part& inner : *value)
            collectRules(recipe, inner, rules);
    }
}

// FNV-1a.
void mixText(uint64_t& hash, std::string_view text)
{
    for (const char c : text)
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
}

void mixPart(uint64_t& hash, const Recipe& recipe, const Part& part)
{
    if (const Template* value = part.kind == Part::Kind::Rule ? recipe.valueOf(part.text) : nullptr) {
        for (const Part& inner : *value)
            mixPart(hash, recipe, inner);
        return;
    }
    mixText(hash, part.kind == Part::Kind::Literal ? "" : "\x01");
    mixText(hash, part.text);
}

} // namespace

const Template* Recipe::valueOf(std::string_view rule) const
{
    for (const Binding& binding : bindings) {
        if (binding.rule == rule)
            return &binding.value;
    }
    return nullptr;
}

std::set<std::string> Recipe::rulesUsedBy(const Template& parts) const
{
    std::set<std::string> rules;
    for (const Part& part : parts)
        collectRules(*this, part, rules);
    return rules;
}

Recipe Recipe::leadingTo(const std::string& route) const
{
    const auto isIt = [&](const auto& step) { return step->route == route; };
    if (!login || std::ranges::any_of(steps, isIt) || std::ranges::none_of(login->steps, isIt))
        return *this;
    return {"@login", {login->steps.begin(), std::ranges::find_if(login->steps, isIt) + 1}, nullptr, bindings};
}

std::set<std::string> Recipe::rulesUsedBy(const Steps& someSteps) const
{
    std::set<std::string> rules;
    for (const auto& step : someSteps)
        step->forEachPart([&](const Part& part) { collectRules(*this, part, rules); });
    return rules;
}

uint64_t Recipe::fingerprint() const
{
    if (fingerprintAsSent)
        return *fingerprintAsSent;
    uint64_t hash = 0xcbf29ce484222325;
    for (const auto& step : steps) {
        mixText(hash, "\n");
        mixText(hash, step->method);
        for (const HeaderTemplate& header : step->headers)
            mixText(hash, header.name);
        step->forEachPart([&](const Part& part) { mixPart(hash, *this, part); });
    }
    return hash;
}

bool Recipe::isConstant() const
{
    return rulesUsedBy(steps).empty();
}

} // namespace basquin
