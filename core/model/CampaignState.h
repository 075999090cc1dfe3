#pragma once

#include <optional>
#include <string>

namespace basquin {

enum class CampaignMode { Explore, Load, InProcess };

// A campaign ends as Finished, Stopped or Failed. Its folder reads as Interrupted if its driver died first.
enum class CampaignState { Starting, Running, Paused, Triage, Finished, Stopped, Failed, Interrupted };

// As summary.json spells them.
std::string nameOf(CampaignMode mode);
std::string nameOf(CampaignState state);
std::optional<CampaignMode> modeNamed(std::string_view name);
std::optional<CampaignState> stateNamed(std::string_view name);

} // namespace basquin
