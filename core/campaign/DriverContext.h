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

// What a larger job does once the campaign's folder is open, and before its verdict. Either may be empty.
struct CampaignFrame {
    std::function<void(DriverContext&)> before;
    std::function<void(DriverContext&, const Ending&)> after;
};

RunOptions runOptionsOf(const CampaignSettings& settings);

// As runCampaign, but with these detectors, and on these targets if any are given.
Result<CampaignResult> runCampaignOn(const std::vector<Target*>& targets, const DetectorFactory& detectors,
                                     const CampaignSettings& whole, CampaignControl& control,
                                     const SnapshotListener& listener, const CampaignFrame& frame = {});

} // namespace basquin
