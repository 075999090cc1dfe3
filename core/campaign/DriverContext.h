#pragma once

#include "campaign/Publisher.h"
#include "campaign/Retest.h"
#include "detect/DetectorSet.h"

namespace basquin {

// What every driver works with.
struct DriverContext {
    const CampaignSettings& settings;
    CampaignControl& control;
    CampaignRecord& record;
    Publisher& publisher;
    DetectorFactory detectors;
    Retest retest;

    // One set for each target, with the retest's leaks as further inputs. It fills in the summary's first checks.
    DetectorSets watch(const std::vector<Target*>& targets, std::vector<InputSource> inputs);
    // Triage, and then the checks that it has earned.
    Ending conclude(const DetectorSets& replicas, double toleratedFailureShare);
};

// As runCampaign, but with these detectors, and on these targets if any are given.
Result<CampaignResult> runCampaignOn(const std::vector<Target*>& targets, const DetectorFactory& detectors,
                                     const CampaignSettings& whole, CampaignControl& control,
                                     const SnapshotListener& listener);

} // namespace basquin
