#pragma once

#include "common/Result.h"

#include <map>
#include <optional>
#include <set>
#include <string_view>

namespace basquin {

// What somebody decided about a finding. It lasts from campaign to campaign.
struct Review {
    enum class State { New, Confirmed, AcceptedRisk, Fixed };

    State state = State::New;
    std::string note;
    // Only so that the file reads well.
    std::string kind;
    std::string route;

    bool operator==(const Review&) const = default;
};

// By finding id.
using Baseline = std::map<std::string, Review>;

// "new", "confirmed", "accepted-risk" or "fixed".
std::string_view nameOf(Review::State state);

// A file that does not exist yet is empty.
Result<Baseline> readBaseline(const std::string& path);
// The file is replaced whole or not at all, and the same reviews always give the same text.
[[nodiscard]] std::optional<Problem> writeBaseline(const std::string& path, const Baseline& baseline);

// For Policy::known: those confirmed or accepted as a risk. A new finding, or a fixed one that is back, fails the run.
std::set<std::string> knownIds(const Baseline& baseline);

} // namespace basquin
