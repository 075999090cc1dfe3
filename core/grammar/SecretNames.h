#pragma once

#include <string_view>

// Whether the name of a field, a header or a cookie says that its value is secret.
namespace basquin {

bool namesPassword(std::string_view name);
// A password, a key or the like, which is secret whatever its value.
bool namesCredential(std::string_view name);
// A value that a server hands out to get it back.
bool namesToken(std::string_view name);

} // namespace basquin
