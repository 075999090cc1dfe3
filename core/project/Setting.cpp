#include "project/Setting.h"

namespace basquin {

bool Setting::isKeptFor(CampaignMode mode) const
{
    return !key.empty() && !key.starts_with(mode == CampaignMode::Load ? "explore." : "load.");
}

std::string Setting::helpFor(Use use, const CampaignSettings& initial) const
{
    const std::string& text = details.helpIn.contains(use) ? details.helpIn.at(use) : help;
    const auto usual = type.isNumber() ? type.textsOf(member.get(initial)) : std::vector<std::string>();
    if (!usual.empty())
        return text + " (default " + usual.front() + ")";
    return details.unset.empty() ? text : text + " (default: " + details.unset + ")";
}

Result<Json> Setting::parse(const std::vector<std::string>& texts) const
{
    Json value;
    for (const std::string& text : texts) {
        if (const std::string complaint = details.check ? details.check(text) : ""; !complaint.empty())
            return Problem{ExitCode::BadInput, complaint};
        const auto item = type.parse(text);
        if (!item)
            return item.problem();
        (type.isList ? value.emplace_back() : value) = *item;
    }
    return value;
}

std::optional<Problem> Setting::take(CampaignSettings& settings, const std::string& word) const
{
    std::vector<std::string> texts = type.isList ? type.textsOf(member.get(settings)) : std::vector<std::string>();
    texts.emplace_back();
    for (const char c : word) {
        if (type.separators.find(c) == std::string::npos)
            texts.back() += c;
        else
            texts.emplace_back();
    }
    const auto value = parse(texts);
    if (!value)
        return value.problem();
    member.set(settings, *value);
    return std::nullopt;
}

Setting::Use useOf(CampaignMode mode)
{
    if (mode == CampaignMode::InProcess)
        return Setting::InProcess;
    return mode == CampaignMode::Load ? Setting::Load : Setting::Explore;
}

std::string headingOf(Setting::Section section)
{
    switch (section) {
    case Setting::Section::Input:
        break;
    case Setting::Section::Server:
        return "A running target";
    case Setting::Section::Launch:
        return "A target to launch";
    case Setting::Section::Budgets:
        return "Budgets";
    case Setting::Section::Kinds:
        return "Kinds of finding";
    case Setting::Section::Campaign:
        return "Campaign";
    case Setting::Section::Search:
        return "Search";
    case Setting::Section::Traffic:
        return "Load";
    case Setting::Section::Fleet:
        return "Fleet";
    case Setting::Section::Jacoco:
        return "Coverage from a stock JaCoCo agent";
    }
    return "Options";
}

} // namespace basquin
