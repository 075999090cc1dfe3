#pragma once

#include "common/Result.h"

#include <optional>
#include <vector>

namespace basquin {

// Copies the agent and the token into BASE/basquin, and has BASE/bin/setenv.sh start the JVM with it. Doing it again
// replaces what was done before.
[[nodiscard]] std::optional<Problem> instrumentBase(const std::string& base, const std::vector<std::string>& includes);
// Removes exactly what was added, and keeps what has been edited since.
[[nodiscard]] std::optional<Problem> restoreBase(const std::string& base);

} // namespace basquin
