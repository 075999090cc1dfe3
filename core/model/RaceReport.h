#pragma once

#include "model/Stack.h"

// The hunt for races as the valve is asked for it and reports it.
namespace basquin {

struct RaceHuntOptions {
    std::vector<std::string> packages;
    int holds = 1;
    // For a replay: where the race was, and on what class of object.
    std::string method;
    std::string type;
    int64_t forMs = 0; // after which the valve takes the hooks out by itself; 0 for never
};

struct Race {
    struct Party {
        int route = -1;
        std::string requestId;
        std::string thread;
        std::string site;
        std::string call;
        bool writes = false;
        Stack stack;
    };

    std::string type;
    std::string field;
    std::string path;
    Party held;
    Party other;
};

struct RaceReport {
    // A call that writes to an object which several requests share.
    struct Suspect {
        std::string site;
        int route = -1;
        std::string requestId;
        bool held = false;
        bool open = false; // it has holds left for when its route is in focus
    };

    std::vector<Race> races;
    std::vector<Suspect> suspects;
    int classes = 0;
    int unwoven = 0;
    bool onlyRead = false; // a replay's method read the object, and never wrote to it
};

} // namespace basquin
