#pragma once

#include <string>
#include <string_view>

namespace basquin {

struct Inflated {
    enum class Outcome { Whole, TooLarge, Damaged };

    Outcome outcome = Outcome::Whole;
    std::string bytes; // as far as it got
};

// Undoes gzip, zlib or bare deflate. It stops soon after the limit, so a small input cannot fill the memory.
Inflated inflated(std::string_view compressed, size_t maxBytes);

} // namespace basquin
