#pragma once

#include "common/Result.h"

namespace basquin {

// BASQUIN_TOKEN, else the owner-only file that BASQUIN_TOKEN_FILE names, else ~/.config/basquin/token. The valve looks
// in the same places. Empty when there is none.
Result<std::string> readToken();
// Makes the file if there is no token yet.
Result<std::string> readOrCreateToken();

} // namespace basquin
