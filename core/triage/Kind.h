#pragma once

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

const std::vector<Kind>& allKinds();
std::string_view nameOf(Kind kind);
std::optional<Kind> kindNamed(std::string_view name);
// The sort of fix that it calls for.
std::string_view adviceFor(Kind kind);

} // namespace basquin
