#pragma once

#include "model/Step.h"

#include <cstdint>
#include <set>

namespace basquin {

// A rule's value. It may name other rules, a nonce or the environment, which are filled in at each firing.
struct Binding {
    std::string rule;
    Template value;
    bool strays = false; // the search made it up; the rule could not have given it

    bool operator==(const Binding&) const = default;
};

// All that is needed to fire an input again, and no captured value or secret.
struct Recipe {
    std::string entry;
    Steps steps;
    std::shared_ptr<const Login> login;
    std::vector<Binding> bindings;
    // Set in a copy whose typed secrets are concealed. Such a copy is only for showing.
    std::optional<uint64_t> fingerprintAsSent;

    const Template* valueOf(std::string_view rule) const;
    // For a route of its login, the login's own requests up to there; else itself.
    Recipe leadingTo(const std::string& route) const;
    // The rules that the steps draw on, directly or through other rules.
    std::set<std::string> rulesUsedBy(const Steps& someSteps) const;
    std::set<std::string> rulesUsedBy(const Template& parts) const;

    // The same for two recipes whose steps send the same, whatever their rules are called. It is stored, so its
    // definition must not change.
    uint64_t fingerprint() const;
    // Whether its route says all that it sends.
    bool isConstant() const;
};

// One firing of those that led up to a finding.
struct JournalEntry {
    Recipe recipe;
    bool afresh = true; // with an empty cookie jar
};

} // namespace basquin
