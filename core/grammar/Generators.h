#pragma once

#include "common/Random.h"

#include <string>

namespace basquin {

constexpr size_t longestShortValue = 32; // in bytes, of <int> and <string>
constexpr size_t longestLongString = 2048;

// <int>: often a boundary.
std::string generateInteger(Random& random);
// <string>: a short word, sometimes with characters that mean something to a parser.
std::string generateString(Random& random);
// <long>: a string of 256 to 2,048 characters, which still fits Tomcat's request line.
std::string generateLongString(Random& random);

} // namespace basquin
