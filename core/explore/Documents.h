#pragma once

#include <span>
#include <string_view>

namespace basquin {

// A short text in each common format, with most of its constructs. No chain of single changes leads from a word to one,
// and a parser that is given a word runs little of its code. They run no script and name no host.
std::span<const std::string_view> sampleDocuments();

} // namespace basquin
