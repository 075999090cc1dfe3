#pragma once

#include "common/Result.h"
#include "model/Fault.h"
#include "model/KnownFaults.h"

#include <map>
#include <optional>
#include <set>
#include <string_view>

namespace basquin {

// What somebody decided about a finding, and so about its fault. It lasts from campaign to campaign.
struct Review {
    enum class State { New, Confirmed, AcceptedRisk, Fixed };

    State state = State::New;
    std::string note;
    std::string kind;
    std::string route;
    std::string fault; // its id; empty in an entry that was written without one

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

// Those confirmed or accepted as a risk. A new fault, or a fixed one that is back, fails the run.
KnownFaults knownFaultsOf(const Baseline& baseline);
// What the baseline says of each of these faults, by the fault's id.
std::map<std::string, Review> reviewsOf(const std::vector<Fault>& faults, const Baseline& baseline);
// Gives the finding its state and note as facts, which every export shows.
void addReview(Finding& finding, const Review& review);
void addReviews(std::vector<Finding>& findings, const Baseline& baseline);
// The entries that give the fault this state and note: one for each of its findings, and those that it has already.
Baseline entriesFor(const Fault& fault, Review review, const Baseline& baseline);

} // namespace basquin
