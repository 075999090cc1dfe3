#pragma once

#include "target/ValveTarget.h"

namespace basquin {

// One JVM, and the way to it.
struct Replica {
    ValveAddress address; // with no token if it has no valve, and no run yet
    std::string name; // as its valve calls itself, else its address
    std::string noValveReason;
    std::vector<std::string> silentAddresses; // of the same host name
};

// The JVMs at these URLs: every address of each name, and whatever a balancer there leads to. Each comes once.
Result<std::vector<Replica>> findReplicas(const std::vector<std::string>& urls, const TargetSettings& settings,
                                          const std::string& token, ValveTarget::Valve valve, Duration timeout,
                                          const Client::Interrupt& interrupt);

} // namespace basquin
