#pragma once

#include "import/Import.h"
#include "import/Recording.h"

namespace basquin::importing {

// The application that the remaining calls were sent to.
struct Site {
    std::string origin;
    std::string contextPath;
    std::vector<std::string> allOrigins; // the busiest first
    std::set<std::string> serverCookies;
};

// Removes and counts the calls that do not belong in a grammar, and takes the context path off the others.
Site filterCalls(Recording& recording, const ImportOptions& options);

} // namespace basquin::importing
