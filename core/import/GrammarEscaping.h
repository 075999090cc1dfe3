#pragma once

#include "common/Text.h"

// Writes recorded text so that the parser reads back exactly that. It must be UTF-8.
namespace basquin::importing {

// As one alternative of a rule.
std::string spellAlternative(std::string_view value);
// As a structure that gives only this text, without the leading '~'. Anything can be spelled so.
std::string spellAsStructure(std::string_view text);
// As literal text on a request's or a directive's line; nothing when it cannot stand there.
std::optional<std::string> spellOnLine(std::string_view text, bool first, bool last);
// As an RE2 pattern in a capture.
std::string spellAsPattern(std::string_view text);
// The pattern for the segment of a URL that follows that word, and the name of the id there: "owner id" after "owners".
std::string patternOfSegmentAfter(std::string_view word);
std::string nameOfIdAfter(std::string_view word);

// A structure that gives each of the values and others like them, if they share a shape.
std::optional<std::string> inferStructure(const std::vector<std::string>& values);

} // namespace basquin::importing
