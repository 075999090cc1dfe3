#pragma once

#include "model/Summary.h"
#include "target/Prober.h"

namespace basquin {

// Looks for a page that turns a stranger away and serves a member who has logged in. Of each recipe it sends only the
// first step, and only if that is a harmless read. Disproved means that such pages ask the member to log in too.
LoginProof proveLogin(Prober& stranger, Prober& member, const std::vector<Recipe>& recipes, const Waiting& waiting);

} // namespace basquin
