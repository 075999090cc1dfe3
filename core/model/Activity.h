#pragma once

#include "model/Stack.h"

#include <optional>

// What a request does below its own code. The members have the protocol's names.
namespace basquin {

// All the runs of one statement shape in one request, or its calls to one destination.
struct Operation {
    std::string type; // "query", "batch" or "call"
    std::string text;
    int64_t count = 0;
    int64_t amount = 0; // rows, or bytes
    int64_t ns = 0;

    bool isCall() const { return type == "call"; }
};

struct RequestTimeline {
    struct Event {
        std::string type; // also "wait", "join", "log" or "trace"
        std::string text;
        int64_t startNs = 0;
        int64_t ns = 0;
        int64_t amount = 0;
        std::optional<size_t> stack; // its place in `stacks`
    };

    std::vector<Event> events;
    std::vector<Stack> stacks;
    int64_t dropped = 0;

    // Empty if it has none.
    const Stack& stackOf(const Event& event) const;
    // With only the frames that a reader needs, to be kept with a finding.
    RequestTimeline trimmed() const;
};

// The events of one kind, text and stack, at the place of the first.
struct TimelineLine {
    std::string start;
    std::string what; // "query ×10"
    std::string text;
    std::string figures; // "1.2 ms, 13 rows"
    std::string frame;
    const Stack* stack = nullptr; // in the timeline
    std::vector<std::pair<double, double>> spans; // each event's start and length, as shares of all the events' time
};
std::vector<TimelineLine> linesOf(const RequestTimeline& timeline);
// All of them as plain text.
std::string timelineText(const RequestTimeline& timeline);

// A select without its long list of columns.
std::string briefSql(const std::string& shape, size_t maxBytes = 300);
// "×10, 13 rows, 1.2 ms"
std::string figuresText(const Operation& operation);

} // namespace basquin
