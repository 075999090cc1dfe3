#pragma once

#include "model/CampaignState.h"
#include "model/Unit.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace basquin {

// In the order that faults are shown in: what can take a server down, then costs, then errors. Each has the row of
// kindTable in the same place.
enum class Kind {
    TargetDown,
    Deadlock,
    Spin,
    Race,
    ResourceLeak,
    Hang,
    QueueGrowth,
    ThreadLeak,
    ExecutorLeak,
    Retention,
    DescriptorLeak,
    ClassLeak,
    Heap,
    GrowingCost,
    RepeatedQuery,
    LogFlood,
    Contention,
    Latency,
    LatencySpread,
    ColdStart,
    ServerError,
    SilentRejection,
    RedirectLoop
};

struct KindInfo {
    enum class Confirmation {
        Evidence, // seeing it once is proof
        Replay, // one firing shows it again
        LeftRunning, // firings in a row each leave something alive
        Growth // batches of firings make a gauge climb
    };
    // What makes findings on several routes one fault. Where that is not known, each route is one.
    enum class Grouping {
        ByRoute,
        ByCause,
        BySite, // the application's method that has most of its profile
        AllInOne
    };
    enum Trait : unsigned {
        NeedsValve = 1U << 0,
        CostsResponses = 1U << 1, // requests may fail because of it
        HarmsTarget = 1U << 2, // its route is not replayed without need
        Minimisable = 1U << 3,
        LoadJudgesRoute = 1U << 4, // under load it is a route's figure, and no one input's
        NotInExplore = 1U << 5,
        NotInLoad = 1U << 6,
        NotInProcess = 1U << 7
    };

    Kind kind;
    std::string_view name;
    Unit unit;
    Confirmation confirmation;
    Grouping grouping;
    unsigned traits;
    std::string_view advice;
};

inline constexpr auto kindTable = [] {
    using enum KindInfo::Confirmation;
    using enum KindInfo::Grouping;
    using enum KindInfo::Trait;
    return std::to_array<KindInfo>({
        {Kind::TargetDown, "target-down", Unit::None, Evidence, ByRoute, CostsResponses | HarmsTarget,
         "Read the target's log and the last requests: look for an exit, a crash or exhausted memory or threads."},
        {Kind::Deadlock, "deadlock", Unit::None, Evidence, ByCause, NeedsValve | CostsResponses | HarmsTarget,
         "Take these locks in one order everywhere, or hold only one at a time."},
        {Kind::Spin, "spin", Unit::Milliseconds, Evidence, ByCause, NeedsValve | CostsResponses | HarmsTarget,
         "Give the loop an end, or make it wait."},
        {Kind::Race, "race", Unit::None, Evidence, ByCause, NeedsValve | LoadJudgesRoute | NotInExplore | NotInProcess,
         "Use a thread-safe class, give each thread its own object, or hold one lock for every call, reads too."},
        // Not minimised, since each try loses one more.
        {Kind::ResourceLeak, "resource-leak", Unit::Count, LeftRunning, ByCause,
         NeedsValve | HarmsTarget | NotInProcess,
         "Give it back on every path, errors and early returns too: with try-with-resources, or in a finally block."},
        // Not minimised, since each try costs a time-out.
        {Kind::Hang, "hang", Unit::Milliseconds, Replay, ByCause, CostsResponses | HarmsTarget,
         "Put a time limit on the wait, and find what should have ended it."},
        {Kind::QueueGrowth, "queue-growth", Unit::Count, LeftRunning, ByCause, NeedsValve | HarmsTarget | NotInProcess,
         "Give the queue a capacity, and have a request wait, run the task itself or answer 503 when it is full."},
        {Kind::ThreadLeak, "thread-leak", Unit::Count, LeftRunning, ByCause, NeedsValve | HarmsTarget | Minimisable,
         "End the thread when its work is done, or hand the work to one shared, bounded pool."},
        {Kind::ExecutorLeak, "executor-leak", Unit::Count, LeftRunning, ByCause, NeedsValve | HarmsTarget | Minimisable,
         "Create it once and share it, or shut it down in a finally block."},
        {Kind::Retention, "retention", Unit::Bytes, Growth, BySite, NeedsValve,
         "Bound whatever collects these objects, or remove them when the request ends."},
        {Kind::DescriptorLeak, "descriptor-leak", Unit::Count, Growth, BySite, NeedsValve,
         "Close the file or socket on every path, with try-with-resources."},
        {Kind::ClassLeak, "class-leak", Unit::Count, Growth, BySite, NeedsValve,
         "Reuse the generated class or its loader, or drop the last reference to it."},
        {Kind::Heap, "heap", Unit::Bytes, Replay, BySite, Minimisable,
         "Stream or page the data, and cap the size that a request can ask for."},
        {Kind::GrowingCost, "growing-cost", Unit::Count, Evidence, ByCause, NeedsValve | NotInLoad | NotInProcess,
         "Page or cap what it reads and the size that a request can ask for, or do the work in one pass."},
        {Kind::RepeatedQuery, "repeated-query", Unit::Count, Replay, ByCause, NeedsValve | Minimisable | NotInProcess,
         "Fetch what the rows need in one go: with a join, an IN list, a batch size or a bulk call."},
        {Kind::LogFlood, "log-flood", Unit::Bytes, Replay, ByCause, NeedsValve | Minimisable | NotInProcess,
         "Log an expected failure in one line without its trace, and the rest at a lower level or at a limited rate."},
        {Kind::Contention, "contention", Unit::Share, Evidence, ByCause,
         NeedsValve | LoadJudgesRoute | NotInExplore | NotInProcess,
         "Hold it for less time, above all not across a query or a call; or split the lock, or enlarge the pool."},
        {Kind::Latency, "latency", Unit::Milliseconds, Replay, BySite, Minimisable | LoadJudgesRoute,
         "Bound the work that one input can ask for, or move it off the request."},
        {Kind::LatencySpread, "latency-spread", Unit::Milliseconds, Evidence, ByRoute,
         LoadJudgesRoute | NotInExplore | NotInProcess,
         "Compare the worst input with the usual ones; if they are alike, look for a contended lock or pool."},
        {Kind::ColdStart, "cold-start", Unit::Milliseconds, Evidence, AllInOne, 0,
         "Do this work at start-up, before the instance takes traffic."},
        {Kind::ServerError, "server-error", Unit::None, Replay, ByCause, Minimisable,
         "Handle the exception where it is thrown, or remove its cause."},
        // Not minimised, since a write without its fields is refused too, for another reason.
        {Kind::SilentRejection, "silent-rejection", Unit::None, Replay, ByRoute, LoadJudgesRoute | NotInProcess,
         "See where the refused writes were sent: a stale token, a lost login and a conflict each have their page."},
        // Load reads redirects, and does not follow them.
        {Kind::RedirectLoop, "redirect-loop", Unit::None, Replay, ByRoute, Minimisable | NotInLoad | NotInProcess,
         "Find the condition that both pages disagree on."},
    });
}();

constexpr auto allKinds()
{
    std::array<Kind, kindTable.size()> kinds{};
    for (size_t i = 0; i < kinds.size(); ++i)
        kinds.at(i) = static_cast<Kind>(i);
    return kinds;
}
static_assert(std::ranges::equal(kindTable, allKinds(), {}, &KindInfo::kind), "the rows are not in the order of Kind");

constexpr const KindInfo& infoOf(Kind kind)
{
    return kindTable.at(static_cast<size_t>(kind));
}

constexpr std::string_view nameOf(Kind kind)
{
    return infoOf(kind).name;
}

constexpr std::optional<Kind> kindNamed(std::string_view name)
{
    const auto* const row = std::ranges::find(kindTable, name, &KindInfo::name);
    return row == kindTable.end() ? std::nullopt : std::optional(row->kind);
}

constexpr bool hasTrait(Kind kind, KindInfo::Trait trait)
{
    return (infoOf(kind).traits & trait) != 0;
}

constexpr bool isGrowth(Kind kind)
{
    return infoOf(kind).confirmation == KindInfo::Confirmation::Growth;
}

// Something piles up with each firing.
constexpr bool isLeak(Kind kind)
{
    return isGrowth(kind) || infoOf(kind).confirmation == KindInfo::Confirmation::LeftRunning;
}

constexpr bool existsIn(CampaignMode mode, Kind kind)
{
    return !hasTrait(kind,
                     mode == CampaignMode::Explore    ? KindInfo::NotInExplore
                         : mode == CampaignMode::Load ? KindInfo::NotInLoad
                                                      : KindInfo::NotInProcess);
}

} // namespace basquin
