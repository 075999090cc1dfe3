#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace basquin {

// The destination with every value that holds a digit replaced by '*'.
std::string withoutIds(std::string_view destination);

// Where one route's redirects went. The number of keys is bounded, and what does not fit is counted under `other`.
class Destinations {
public:
    static constexpr size_t maxKeys = 32;
    static constexpr std::string_view other = "(other)";

    struct Counts {
        int64_t redirects = 0;
        int64_t accepted = 0;
        int64_t refused = 0;
        bool guessed = false;
        // One request that went there, redacted.
        std::string sampleRequest;
        std::string sampleLocation;
    };

    // Keys that differ only in their ids share one, once there are more than a few of them.
    Counts& at(const std::string& destination);
    // The same, but null where that would take a new key.
    Counts* find(const std::string& destination);
    void merge(const Destinations& more);
    // Keeps the keys.
    void resetCounts();
    const std::map<std::string, Counts>& all() const { return m_counts; }

private:
    static void add(Counts& to, const Counts& more);

    std::map<std::string, Counts> m_counts;
};

} // namespace basquin
