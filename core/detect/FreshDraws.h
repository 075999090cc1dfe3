#pragma once

#include "model/Recipe.h"

#include <functional>

namespace basquin {

// Gives a recipe each time: the same one again, or fresh ones.
using RecipeSource = std::function<Recipe()>;

// Of several draws, the one with the most values that have not come before. A grammar mostly repeats itself, and a
// cache's keys or a metric's tags only grow with new values.
RecipeSource withFreshValues(RecipeSource draw);
// Every third one is an ordinary draw, since a new value often takes an error path.
RecipeSource withSomeFreshValues(const RecipeSource& draw);

} // namespace basquin
