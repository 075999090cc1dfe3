#pragma once

#include "http/Conversation.h"
#include "model/Tally.h"

namespace basquin {

// One request's part in a tally.
struct Observation {
    const Step& step;
    const Recipe& recipe;
    const Response& response;
    const Conversation::Outcome& outcome;
    const SecretMasker& secrets;
    std::optional<Duration> latency;
};

void countRequest(Tally& campaign, int routeNumber, const Observation& seen);

} // namespace basquin
