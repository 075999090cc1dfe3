#pragma once

#include <string_view>

// What a scan makes of the words in a path or on a button. In doubt, it leaves a thing alone.
namespace basquin::scanning {

// Shutdown, heap dumps, consoles and the like. The path is below the context.
bool isManagement(std::string_view path);
bool namesLogin(std::string_view text);
// It changes what is stored, and does not only add to it.
bool readsAsAlteration(std::string_view text);
// What a form shows there belongs to the visit, as a cart does.
bool namesWorkInProgress(std::string_view text);
// A line in a cart, a comment or a review hangs on a row, and leaves that row as it is.
bool addsBesideRow(std::string_view text);

} // namespace basquin::scanning
