#pragma once

#include "common/Text.h"

#include <span>

// curl's command line, as its manual gives it.
namespace basquin::importing {

// Each option with its value, and each URL as --url. Empty when the last option lacks its value.
std::optional<Pairs> curlOptionsOf(std::span<const std::string> words);
// Whether the option only concerns the connection, the output or what a campaign settles by itself.
bool leavesRequestAlone(std::string_view option);

// The URLs that {a,b} and [1-9] stand for, up to one more than `most`. What curl would refuse stays as it is.
std::vector<std::string> expandUrlGlobs(std::string_view url, size_t most);

} // namespace basquin::importing
