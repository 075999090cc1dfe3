#pragma once

#include "detect/Inspection.h"

namespace basquin {

// Whether a suspect may be fired again now. Replays get a share of exploring, so that a slow application's first pass
// is not held up by them; what is left over waits for later, or for triage if there is one.
inline bool hasTimeForEarlyReplay(const Inspection& inspection)
{
    constexpr double share = 0.06;
    constexpr double freeSeconds = 2;
    const auto& spent = inspection.record.summary.secondsSpent;
    const double ofTriage = secondsOf(inspection.settings.triage - inspection.record.triageLeft); // early hunts
    return inspection.settings.mayReplayEarly
        && (!spent || inspection.settings.triage == Duration()
            || spent->checking - ofTriage < freeSeconds + share * spent->serving);
}

} // namespace basquin
