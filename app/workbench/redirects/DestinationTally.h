#pragma once

#include "model/Summary.h"
#include "widgets/OrderedModel.h"

namespace basquin::ui {

// Redirects by what they meant.
struct DestinationTally : RedirectCounts {
    bool guessed = false;

    void add(const DestinationSummary& destination);
    int64_t total() const { return accepted + refused + unknown; }
    // "guess: refused", or "12 accepted, 3 unknown".
    Cell meaning() const;
    Cell bar(int64_t longest) const;
};

} // namespace basquin::ui
