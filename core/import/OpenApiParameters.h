#pragma once

#include "import/SchemaValues.h"

// Spells a parameter as its schema, "style" and "explode" say.
namespace basquin::importing {

// As one value, for a path or a header. `before` holds what the style puts in front.
Field parameterField(Schemas& schemas, Field::Place place, std::string_view name, const Json& parameter);
// As the pairs of a query or a form: one for each member of an object, or for each item that an array needs.
std::vector<Field> pairFields(Schemas& schemas, Field::Place place, std::string_view name, const Json& parameter);

} // namespace basquin::importing
