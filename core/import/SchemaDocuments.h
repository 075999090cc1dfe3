#pragma once

#include "import/SchemaValues.h"

#include <functional>

// Documents that fit a schema: a field for each leaf, and a last one for the text that closes the document.
namespace basquin::importing {

// Chooses among the optional properties, by their names and whether they are at the top level.
using Omits = std::function<bool(const std::string& name, bool topLevel)>;

std::vector<Field> jsonDocument(Schemas& schemas, const Json& schema, const Json& example, const Omits& omits);
std::vector<Field> xmlDocument(Schemas& schemas, const Json& schema, const Json& example, const Omits& omits);
// One such document as text, for where it is a single value. Its secrets are placeholders.
std::string textOfDocument(const std::vector<Field>& fields);

} // namespace basquin::importing
