#pragma once

#include "grammar/Recipe.h"

#include <functional>

namespace basquin {

// Drops steps, then parameters, then shrinks values, keeping each change after which the fault still shows.
Recipe minimise(Recipe recipe, const std::function<bool(const Recipe&)>& stillShows,
                const std::function<bool()>& mustStop);

// The fields of a query or a form body; a query's first piece is its path.
std::vector<Template> splitFields(const Template& parts, bool isTarget);
Template joinFields(const std::vector<Template>& fields, bool isTarget);

} // namespace basquin
