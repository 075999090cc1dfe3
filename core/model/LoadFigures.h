#pragma once

#include "common/Clock.h"
#include "model/Recipe.h"
#include "model/TargetStatus.h"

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
};

} // namespace basquin
