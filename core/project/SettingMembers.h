#pragma once

#include "project/Setting.h"

// For the table: how a setting's value goes into and out of CampaignSettings.
namespace basquin::members {

// An empty text or list is a value that was not given.
template <typename T>
Json valueOf(const T& member)
{
    if constexpr (requires { member.empty(); })
        return member.empty() ? Json() : Json(member);
    else
        return member;
}
Json valueOf(const Duration& time);
Json valueOf(const std::optional<Duration>& time);
Json valueOf(const Pairs& variables);
Json valueOf(const std::optional<Shard>& shard);

template <typename T>
void assign(T& member, const Json& value)
{
    member = value.is_null() ? T() : value.get<T>();
}
void assign(Duration& time, const Json& value);
void assign(std::optional<Duration>& time, const Json& value);
void assign(Pairs& variables, const Json& value);
void assign(std::optional<Shard>& shard, const Json& value);

Setting::Member urls();
Setting::Member maxBodyMb();
// "soft", "hard" or "off".
Setting::Member modeOf(Kind kind);
const std::vector<std::string>& modeNames();
// The names of the kinds that have this mode.
Setting::Member kindsIn(Policy::Mode mode);
// Sets the mode of all the kinds that have a budget.
Setting::Member budgetMode();
// For a flag that only sets what other rows show.
Setting::Member shorthand(Setting::Member member);

std::optional<Shard> parseShard(const std::string& text);

} // namespace basquin::members

// The member of CampaignSettings at that path, as in BASQUIN_MEMBER(policy.heapKb).
#define BASQUIN_MEMBER(path)                                                                                           \
    Setting::Member                                                                                                    \
    {                                                                                                                  \
        +[](const CampaignSettings& settings) { return members::valueOf(settings.path); },                             \
            +[](CampaignSettings& settings, const Json& value) { members::assign(settings.path, value); }              \
    }
