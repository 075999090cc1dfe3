#pragma once

#include "common/Clock.h"
#include "model/Contention.h"

namespace basquin {

// A request that went wrong under load, kept as evidence. Only the first few of each sort are.
struct Incident {
    enum class Type { ServerError, Timeout, Unfinished, Refused, Failed, LoginFailed };

    Type type = Type::Failed;
    int route = -1;
    int status = 0;
    std::string requestId;
    Duration age{};
    Recipe recipe;
    std::string text; // the masked response, or what went wrong
};

// What detectors get of a load run beside its tally, since they do not see each request.
struct LoadFigures {
    std::vector<Incident> incidents;
    // The valves' own counts, by replica. Empty without a valve.
    std::map<std::string, std::vector<ErrorCount>> errors;
    bool errorsDropped = false; // a valve had more causes than it keeps
    bool errorsStale = false; // they will not catch up with the responses
    bool final = false;
    // Nobody asked for a warm-up, so an error that only it met must not go unreported.
    bool warmUpErrorsCount = false;

    // The rest is set at the end. With a search for the limit, they are of the step that shows it.
    std::optional<LoadProfile> profile;
    std::vector<Contention> contention;
    std::optional<bool> limitHeld; // whether any step of such a search held the budgets
};

} // namespace basquin
