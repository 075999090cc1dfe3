#include "project/SettingMembers.h"

#include "project/ProjectSecrets.h"

namespace basquin::members {
namespace {

std::vector<std::string> itemsOf(const Json& list)
{
    return {list.begin(), list.end()};
}

Policy::Mode policyModeNamed(const Json& name)
{
    return static_cast<Policy::Mode>(std::ranges::find(modeNames(), name.get<std::string>()) - modeNames().begin());
}

} // namespace

Json valueOf(const Duration& time)
{
    return secondsOf(time);
}

Json valueOf(const std::optional<Duration>& time)
{
    return time ? valueOf(*time) : Json();
}

Json valueOf(const Pairs& variables)
{
    Json list;
    for (const auto& [name, value] : variables)
        list.push_back(value == placeholderFor(name) ? name : name + "=" + value);
    return list;
}

Json valueOf(const std::optional<Shard>& shard)
{
    return shard ? Json(std::to_string(shard->index) + "/" + std::to_string(shard->count)) : Json();
}

void assign(Duration& time, const Json& value)
{
    time = std::chrono::round<Duration>(std::chrono::duration<double>(value.get<double>()));
}

void assign(std::optional<Duration>& time, const Json& value)
{
    time.reset();
    if (!value.is_null())
        assign(time.emplace(), value);
}

void assign(Pairs& variables, const Json& value)
{
    variables.clear();
    for (const std::string& item : itemsOf(value))
        variables.emplace_back(splitOnce(contains(item, "=") ? item : item + "=" + placeholderFor(item), '='));
}

void assign(std::optional<Shard>& shard, const Json& value)
{
    shard = value.is_null() ? std::nullopt : parseShard(value.get<std::string>());
}

Setting::Member urls()
{
    return {[](const CampaignSettings& settings) { return valueOf(settings.target.urls()); },
            [](CampaignSettings& settings, const Json& value) {
                TargetSettings& target = settings.target;
                target.url.clear();
                target.moreUrls.clear();
                for (const std::string& url : itemsOf(value))
                    (target.url.empty() ? target.url : target.moreUrls.emplace_back()) = url;
            }};
}

Setting::Member maxBodyMb()
{
    return {[](const CampaignSettings& settings) { return Json(settings.maxBodyBytes >> 20); },
            [](CampaignSettings& settings, const Json& value) { settings.maxBodyBytes = value.get<size_t>() << 20; }};
}

const std::vector<std::string>& modeNames()
{
    static const std::vector<std::string> names{"soft", "hard", "off"}; // in the order of Policy::Mode
    return names;
}

Setting::Member modeOf(Kind kind)
{
    return {[kind](const CampaignSettings& settings) {
                return Json(modeNames().at(static_cast<size_t>(settings.policy.modeOf(kind))));
            },
            [kind](CampaignSettings& settings, const Json& value) {
                settings.policy.modes[kind] = policyModeNamed(value);
            }};
}

Setting::Member kindsIn(Policy::Mode mode)
{
    return {[mode](const CampaignSettings& settings) {
                Json names;
                for (const Kind kind : allKinds()) {
                    if (settings.policy.modeOf(kind) == mode)
                        names.push_back(nameOf(kind));
                }
                return names;
            },
            [mode](CampaignSettings& settings, const Json& value) {
                for (const std::string& name : itemsOf(value)) {
                    for (const Kind kind : allKinds()) {
                        if (name == "all" || name == nameOf(kind))
                            settings.policy.modes[kind] = mode;
                    }
                }
            }};
}

Setting::Member budgetMode()
{
    return shorthand({{}, [](CampaignSettings& settings, const Json& value) {
                          for (const Kind kind : {Kind::Latency, Kind::Heap, Kind::ThreadLeak, Kind::ExecutorLeak})
                              settings.policy.modes[kind] = policyModeNamed(value);
                      }});
}

Setting::Member shorthand(Setting::Member member)
{
    member.get = [](const CampaignSettings&) { return Json(); };
    return member;
}

std::optional<Shard> parseShard(const std::string& text)
{
    const int64_t index = parseInteger(splitOnce(text, '/').first).value_or(-1);
    const int64_t count = parseInteger(splitOnce(text, '/').second).value_or(0);
    if (index < 0 || index >= count || count > 1000)
        return std::nullopt;
    return Shard{static_cast<int>(index), static_cast<int>(count)};
}

} // namespace basquin::members
