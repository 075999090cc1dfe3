#pragma once

#include "grammar/ParseContext.h"

namespace basquin {

// Reads "[METHOD ]target[ body][ <<captures]".
Step parseRequestLine(ParseContext& context, std::string_view text);

// The directives that stand under a request line.
const std::vector<std::string>& stepDirectives();
void parseStepDirective(ParseContext& context, Step& step, std::string_view word, std::string_view argument);

std::optional<HeaderTemplate> parseHeader(ParseContext& context, std::string_view text);
std::optional<Condition> parseCondition(ParseContext& context, std::string_view text);

// Call when the step has all its headers, whose Content-Type decides how values are encoded in its body.
void settleBodyKind(Step& step);

} // namespace basquin
