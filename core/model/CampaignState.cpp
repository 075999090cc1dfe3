#include "model/CampaignState.h"

#include <algorithm>
#include <array>
#include <span>

namespace basquin {
namespace {

constexpr auto campaignModeNames = std::to_array<std::string_view>({"explore", "load", "in-process"});
constexpr auto campaignStateNames = std::to_array<std::string_view>(
    {"starting", "running", "paused", "triage", "finished", "stopped", "failed", "interrupted"});

template <typename Enum>
std::optional<Enum> enumNamed(std::span<const std::string_view> names, std::string_view name)
{
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

} // namespace

std::string nameOf(CampaignMode mode)
{
    return std::string(campaignModeNames.at(static_cast<size_t>(mode)));
}

std::string nameOf(CampaignState state)
{
    return std::string(campaignStateNames.at(static_cast<size_t>(state)));
}

std::optional<CampaignMode> modeNamed(std::string_view name)
{
    return enumNamed<CampaignMode>(campaignModeNames, name);
}

std::optional<CampaignState> stateNamed(std::string_view name)
{
    return enumNamed<CampaignState>(campaignStateNames, name);
}

} // namespace basquin
