#pragma once

#include "grammar/ParseContext.h"

namespace basquin {

// Reads what follows "$name =".
Rule parseRule(ParseContext& context, const std::string& name, std::string_view alternatives);

} // namespace basquin
