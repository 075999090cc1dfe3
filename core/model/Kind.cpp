#include "model/Kind.h"

#include <algorithm>

namespace basquin {
namespace {

struct Description {
    std::string_view name;
    std::string_view advice;
};

constexpr auto descriptions = std::to_array<Description>({
    {"target-down",
     "Read the target's log and the last requests: look for an exit, a crash or exhausted memory or threads."},
    {"deadlock", "Take these locks in one order everywhere, or hold only one at a time."},
    {"spin",
     "Give the loop an end, or make it wait. A loop inside a collection means that it is shared without a lock."},
    {"hang", "Put a time limit on the wait, and find what should have ended it."},
    {"thread-leak", "End the thread when its work is done, or hand the work to one shared, bounded pool."},
    {"executor-leak", "Create it once and share it, or shut it down in a finally block."},
    {"retention", "Bound whatever collects these objects, or remove them when the request ends."},
    {"descriptor-leak", "Close the file or socket on every path, with try-with-resources."},
    {"class-leak", "Reuse the generated class or its loader, or drop the last reference to it."},
    {"server-error", "Check the input before it reaches this code, and answer 4xx when it is bad."},
    {"silent-rejection",
     "See where the refused writes were sent: a stale token, a lost login and a conflict each have their page."},
    {"redirect-loop", "Find the condition that both pages disagree on."},
    {"latency", "Bound the work that one input can ask for, or move it off the request."},
    {"heap", "Stream or page the data, and cap the size that a request can ask for."},
    {"latency-spread",
     "Compare the worst input with the usual ones; if they are alike, look for a contended lock or pool."},
    {"cold-start", "Do this work at start-up, before the instance takes traffic."},
});

} // namespace

const std::vector<Kind>& allKinds()
{
    static const std::vector<Kind> kinds = [] {
        std::vector<Kind> all;
        for (size_t i = 0; i < descriptions.size(); ++i)
            all.push_back(static_cast<Kind>(i));
        return all;
    }();
    return kinds;
}

std::string_view nameOf(Kind kind)
{
    return descriptions.at(static_cast<size_t>(kind)).name;
}

std::optional<Kind> kindNamed(std::string_view name)
{
    for (const Kind kind : allKinds()) {
        if (nameOf(kind) == name)
            return kind;
    }
    return std::nullopt;
}

std::string_view adviceFor(Kind kind)
{
    return descriptions.at(static_cast<size_t>(kind)).advice;
}

bool isStall(Kind kind)
{
    return kind == Kind::Deadlock || kind == Kind::Spin || kind == Kind::Hang;
}

bool isLeftRunning(Kind kind)
{
    return kind == Kind::ThreadLeak || kind == Kind::ExecutorLeak;
}

bool isGrowth(Kind kind)
{
    return std::ranges::count(growthKinds, kind) > 0;
}

bool canCostResponses(Kind kind)
{
    return kind == Kind::TargetDown || isStall(kind);
}

bool isDangerous(Kind kind)
{
    return canCostResponses(kind) || isLeftRunning(kind);
}

bool isMinimisable(Kind kind)
{
    return isLeftRunning(kind) || kind == Kind::Latency || kind == Kind::Heap || kind == Kind::ServerError
        || kind == Kind::RedirectLoop;
}

bool isCheckedIn(CampaignMode mode, Kind kind)
{
    if (kind == Kind::LatencySpread)
        return mode == CampaignMode::Load;
    if (kind == Kind::RedirectLoop) // load reads redirects, and does not follow them
        return mode == CampaignMode::Explore;
    return kind != Kind::SilentRejection || mode != CampaignMode::InProcess;
}

} // namespace basquin
