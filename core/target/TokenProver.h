#pragma once

#include "common/Clock.h"

#include <map>
#include <mutex>
#include <string>

namespace basquin {

// Makes the proofs that travel in the token's place, for the valves at one address. A proof is good for one run and
// about a minute and a half by a valve's clock; docs/protocol.md has its form. Any thread may call any method.
class TokenProver {
public:
    // Good for "hello" alone, so a server that only poses as a valve gains no access by asking for it. The clock is the
    // X-Basquin-Clock header of its refusal. Empty when that cannot be read.
    std::string greeting(const std::string& token, std::string_view clock);
    // Takes the X-Basquin-Clock header of a replica's reply, if the token has signed it.
    void learnClock(const std::string& token, std::string_view clock, const std::string& pod, Instant now);
    // Whether a valve has shown that it has the token.
    bool trusts() const;
    // Appends the header line, or nothing until a valve has shown that it has the token.
    void appendHeader(std::string& headers, const std::string& token, const std::string& run, Instant now);

private:
    // These two need the mutex.
    std::string signature(const std::string& token, const std::string& text);
    std::string stamp(const std::string& token, int64_t seconds, const std::string& run);

    mutable std::mutex m_mutex;
    std::string m_key;
    std::map<std::string, int64_t> m_secondsAheadByPod; // of our steady clock
    std::string m_header;
    std::string m_headerRun;
    Instant m_renewAt = Instant::min();
};

} // namespace basquin
