#pragma once

#include "common/Result.h"

#include <cstdint>
#include <vector>

namespace basquin {

struct LocalTomcat {
    int64_t pid = 0;
    std::string name; // its CATALINA_BASE, jar or main class; the rest of a command line may hold secrets
};

// The JVMs on this machine that run a Tomcat, and that this user may attach to. Listing them touches none.
std::vector<LocalTomcat> listLocalTomcats();

// Puts the valve into one, with no restart, and returns its applications' URLs.
Result<std::vector<std::string>> attachValve(int64_t pid, const std::vector<std::string>& includes);
[[nodiscard]] std::optional<Problem> detachValve(int64_t pid);

constexpr const char* lateAttachLimits =
    "The valve was attached to a running JVM. There is no coverage unless the JVM was started with JaCoCo, no cold "
    "start shows, and a spin on a pool thread that is older than the valve may not be traced to its route. Start the "
    "JVM with basquin-agent.jar for those.";

} // namespace basquin
