#pragma once

#include "grammar/Structure.h"

#include <optional>

namespace basquin {

// A structure's text, without its '~', whose values match a regular expression as Java, HTML and JSON Schema write it.
// Nothing if it has none, as with a back-reference. Look-arounds are dropped, so a value may then fail them.
std::optional<std::string> structureForPattern(std::string_view pattern);

// One value of a structure that is known to parse.
std::string sampleOfStructure(std::string_view text, Random& random);

} // namespace basquin
