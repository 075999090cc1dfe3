#pragma once

#include "model/CampaignState.h"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace basquin {

// The gravest first, which is the order that findings are shown in.
enum class Kind {
    TargetDown,
    Deadlock,
    Spin,
    Hang,
    ThreadLeak,
    ExecutorLeak,
    Retention,
    DescriptorLeak,
    ClassLeak,
    ServerError,
    SilentRejection,
    RedirectLoop,
    Latency,
    Heap,
    LatencySpread,
    ColdStart
};

inline constexpr std::array growthKinds{Kind::Retention, Kind::DescriptorLeak, Kind::ClassLeak};

const std::vector<Kind>& allKinds();
std::string_view nameOf(Kind kind);
std::optional<Kind> kindNamed(std::string_view name);
// The sort of fix that it calls for.
std::string_view adviceFor(Kind kind);

// A thread that does not get on.
bool isStall(Kind kind);
// A thread or an executor that is left running.
bool isLeftRunning(Kind kind);
// A gauge that rises with the requests.
bool isGrowth(Kind kind);
bool canCostResponses(Kind kind);
// A route that has shown one of these is not replayed without need.
bool isDangerous(Kind kind);
// A write without its fields is refused too, for another reason; and each try at a hang costs a time-out.
bool isMinimisable(Kind kind);
// Whether a campaign of that mode can find it at all.
bool isCheckedIn(CampaignMode mode, Kind kind);

} // namespace basquin
