#pragma once

#include "target/TargetSettings.h"

namespace basquin {

// As a file may hold it. The URL loses its credentials and its query, and "${env:NAME}" takes the place of each
// variable's value and of each JVM option's that looks like a secret.
TargetSettings withoutSecrets(TargetSettings target);

} // namespace basquin
