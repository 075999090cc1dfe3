#pragma once

#include "detect/Detector.h"

namespace basquin {

using Detectors = std::vector<std::unique_ptr<Detector>>;
using DetectorFactory = std::function<Detectors(Inspection&)>;

// Every detector, in the order in which triage gives them their time.
Detectors standardDetectors(Inspection& inspection);

// One replica's detectors. Drivers tell it what happened, and it passes that on to each.
class DetectorSet {
public:
    DetectorSet(CampaignRecord& record, Target& target, std::vector<InputSource> inputs,
                const DetectorFactory& factory = standardDetectors);

    Inspection inspection;

    template <typename... Parameters, typename... Arguments>
    void each(void (Detector::*step)(Parameters...), const Arguments&... arguments)
    {
        for (const auto& detector : m_detectors)
            ((*detector).*step)(arguments...);
    }
    // A firing that met a dead target shows nothing but that.
    void observeFiring(const Firing& firing);
    void observeStatus(const TargetStatus& status);
    // Asks for the status now. False if none came.
    bool takeStatus();

    // Null if no detector judges it.
    Detector* detectorOf(Kind kind) const;
    // Why the kind cannot be judged here, whatever happens.
    std::optional<Check> obstacleTo(Kind kind) const;

private:
    Detectors m_detectors;
};

using DetectorSets = std::vector<std::unique_ptr<DetectorSet>>;

// As they stand before the first request: off, or incomplete.
Checks initialChecks(const DetectorSets& replicas);
// What the detectors have earned. A kind is checked only if it is on every replica.
Checks concludedChecks(const DetectorSets& replicas);

} // namespace basquin
