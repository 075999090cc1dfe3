#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace basquin {

// Turns "Basic user:password" in an Authorization header into what is sent, and returns the Base64. Any other header
// stays as it is, also one that is Base64 already, since that never holds a colon.
std::optional<std::string> encodeBasicCredentials(std::string_view name, std::string& value);

} // namespace basquin
