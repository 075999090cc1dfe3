#pragma once

#include "target/Prober.h"

namespace basquin {

bool haveSameRoutes(const Steps& one, const Steps& other);

// Decides whether an input that goes beyond the grammar may be sent. It judges the finished recipe, so it holds for any
// chain of mutations, and for a corpus from another campaign.
class HarmGuard {
public:
    // With `ownDataOnly`, no write at all gets an invented value that may choose a row, or other steps.
    explicit HarmGuard(bool ownDataOnly = false)
        : m_ownDataOnly(ownDataOnly)
    {
    }

    // Notes the steps that turn out destructive only when they are sent, through a captured link, form or redirect.
    void observe(const Firing& firing);

    // A recipe with a destructive step is only sent as the grammar gives it, since any earlier step may choose what is
    // destroyed. One that overwrites may have invented contents, but the grammar's ids and its steps, `own`.
    bool allowsInvented(const Recipe& recipe, const Steps& own) const;

private:
    bool m_ownDataOnly;
    std::set<std::string> m_observedRoutes;
    std::set<std::string> m_destructiveRoutes;
};

} // namespace basquin
