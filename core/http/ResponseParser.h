#pragma once

#include "http/Response.h"

#include <memory>

namespace basquin {

// Turns the bytes of a connection into one response at a time.
class ResponseParser {
public:
    struct Expectation {
        bool head = false; // the response has no body, whatever its headers say
        bool keepBody = true; // an error's body is kept in any case
        size_t maxBodyBytes = 64 << 20; // before and after decompression
    };

    ResponseParser();
    ~ResponseParser();

    void begin(const Expectation& expectation);
    // Returns how many bytes it has used; offer the rest again with whatever follows.
    size_t feed(std::string_view bytes);
    void endOfStream();

    // Whether the headers of an event stream have come. It is done after its first event, or with leaveStream().
    bool inEventStream() const;
    void leaveStream();

    bool done() const;
    bool keepAlive() const;
    Response& response();

private:
    class Impl;
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace basquin
