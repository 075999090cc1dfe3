#pragma once

#include "support/Process.h"

namespace basquin::test {

// The page as Chromium has built it once its scripts have had their say, and in `err` its console.
Ended inChromium(const std::string& url);

} // namespace basquin::test
