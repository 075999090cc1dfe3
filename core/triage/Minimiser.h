#pragma once

#include "model/Recipe.h"

#include <functional>

namespace basquin {

// Drops steps, then parameters, then shrinks values, keeping each change after which the fault still shows.
Recipe minimise(Recipe recipe, const std::function<bool(const Recipe&)>& stillShows,
                const std::function<bool()>& mustStop);

} // namespace basquin
