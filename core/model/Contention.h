#pragma once

#include "model/LoadProfile.h"
#include "model/Tally.h"

namespace basquin {

// A bottleneck that cost requests much of their time.
struct Contention {
    Bottleneck bottleneck;
    double share = 0; // of all requests' time
    std::map<int, double> shareByRoute;
    double longestMeanWaitMs = 0; // of one route's requests
};

// Fewer looks at the threads say nothing.
constexpr int leastSamplesOfLoad = 20;

// The costliest first. The tally is of the same stretch, and the profile of one of the replicas. `queuedInDriver` says
// that requests waited for a user to send them.
std::vector<Contention> contentionIn(const LoadProfile& profile, const Tally& tally, int replicas, bool queuedInDriver);
// Other processes held the load down for most of it, and still requests queued for something whose holder was idle.
bool starvationMayHideContention(const LoadProfile& profile, const Tally& tally);
// The part of the machine's time that was busy; 0 if that is not known.
double busyShareOf(const LoadProfile& profile);
// The application's method that holds it, or else that asks for it.
std::string siteOf(const Bottleneck& bottleneck);
// "Requests spent 84% of their time waiting for …".
std::string contentionText(const Contention& contention);

} // namespace basquin
