#pragma once

#include "common/Clock.h"
#include "http/Conversation.h"
#include "model/TargetStatus.h"

namespace basquin {

// One request, a redirect hop counting as one, and all that came of it.
struct Exchange {
    const Step* step = nullptr; // owned by the firing's recipe
    int route = -1;
    int hop = 0;
    bool inLogin = false;
    std::string id;
    Request request;
    Response response;
    Conversation::Outcome outcome;
    Duration roundTrip{};
    std::optional<Measurement> cost;
    bool rejected = false; // Tomcat refused it as malformed before the valve could see whose it was
    std::optional<Stall> stall; // why it never ended

    // The in-process runner repeats a suspect iteration by itself. `cost` is then that of the first time.
    struct Repeats {
        Measurement steady;
        int count = 0;
        int overBudget = 0;
    };
    std::optional<Repeats> repeats;
    bool leftStateBehind = false; // by the in-process target's own word
};

struct Firing {
    Recipe recipe;
    std::vector<Exchange> exchanges;
    std::vector<const Step*> skipped;
    std::optional<std::string> loginFailure;
    bool strays = false; // the grammar could not have given it

    bool failed() const { return !exchanges.empty() && (exchanges.back().response.failure || exchanges.back().stall); }
    bool cancelled() const { return !exchanges.empty() && exchanges.back().response.failure == Failure::Cancelled; }
};

} // namespace basquin
