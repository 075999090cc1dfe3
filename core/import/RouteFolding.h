#pragma once

#include "import/Recording.h"

namespace basquin::importing {

// Calls that differ only in their values, so that their fields correspond one to one, headers aside.
using Route = std::vector<const Call*>;

// Groups calls into routes. With `guessSegments`, path segments that look like ids become variables.
// The routes come in the order of their first calls.
std::vector<Route> foldRoutes(std::vector<Call>& calls, bool guessSegments);

} // namespace basquin::importing
