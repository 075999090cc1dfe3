#pragma once

#include "model/Recipe.h"

namespace basquin {

// The recipe once for each field of that step's body: a member of JSON is null, and a field of a posted form is left
// out. What may choose a row always stays, since an application may take no key for every row.
std::vector<Recipe> withEachFieldMissing(const Recipe& recipe, size_t stepIndex);
// A rule stands in for the field, so that the recipe says that it strays, and in which step.
bool standsForMissingField(std::string_view rule);

} // namespace basquin
