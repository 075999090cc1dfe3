#pragma once

#include "import/Import.h"
#include "import/Recording.h"

namespace basquin::importing {

// Where the calls that are left went.
struct Site {
    std::string origin;
    std::string contextPath;
    std::vector<std::string> allOrigins; // the busiest first
    std::set<std::string> serverCookies;
};

// Leaves the calls that belong in a grammar, counts the rest, and takes the context path off their fields.
Site sift(Recording& recording, const ImportOptions& options);

} // namespace basquin::importing
