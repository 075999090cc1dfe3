#pragma once

#include "import/Recording.h"
#include "import/Schemas.h"

// The values that a schema allows for one field. Place::Text means text within XML. `before` is left to the caller.
namespace basquin::importing {

// An array gives one of its items.
Field schemaField(Schemas& schemas, Field::Place place, std::string_view name, const Json& schema,
                  const std::vector<const Json*>& examples);
Field constantField(Field::Place place, std::string_view name, const std::string& value);
// Also spells it for the field's place.
void setValue(Field& field, std::string value);

} // namespace basquin::importing
