#pragma once

#include "target/TargetSettings.h"

namespace basquin {

// "${env:NAME}", which is filled in when a JVM is started.
std::string placeholderFor(const std::string& variable);

// As a file or a command may hold it. The URL loses its credentials and its query, and a placeholder stands for each
// variable's value and for each JVM option's that looks like a secret.
TargetSettings withoutSecrets(TargetSettings target);
// What the environment must then supply.
std::vector<std::string> variablesNeededBy(const TargetSettings& target);

// As a screen may show them, with this in place of the same secrets.
constexpr std::string_view hiddenSecret = "••••••";
std::string maskedUrl(const std::string& url);
std::string maskedJvmOption(const std::string& option);
std::string maskedVariable(const std::string& assignment);

} // namespace basquin
