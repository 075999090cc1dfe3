#pragma once

#include "scan/Visitor.h"

namespace basquin::scanning {

struct DiscoveryOptions {
    uint64_t seed = 1;
    bool mayWrite = true;
    std::shared_ptr<const Grammar> withLogin; // may be null
    Environment environment; // overrides the process's
};

struct Discovered {
    GrammarSources grammar;
    std::vector<std::string> warnings; // of what the scan will not reach
};

// Drafts a grammar from the routes that the application describes, the pages that it shows and what its writes answer.
Result<Discovered> discover(Target& target, const Visitor::Limits& limits, const DiscoveryOptions& options);

} // namespace basquin::scanning
