#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace basquin {

// A text with some encoding undone, which knows where in the original each of its bytes came from.
struct DecodedText {
    struct Range {
        uint32_t begin = 0;
        uint32_t end = 0;
    };

    std::string bytes; // '\0' separates stretches that were decoded apart
    std::vector<Range> origins; // one for each byte

    static DecodedText of(std::string_view original);

    // Undoes one layer of percent, HTML, JSON and Unicode escapes, in any mix, and puts letters outside ASCII in lower
    // case. ASCII keeps its case, since Base64 needs it.
    DecodedText unescaped() const;
    // Each run of Base64 characters, standard or URL-safe, read from its `skip`th character on (0 to 3).
    DecodedText fromBase64(size_t skip) const;
    // Each run of hex digits, read from its `skip`th digit on (0 or 1).
    DecodedText fromHex(size_t skip) const;
};

// False when unescaped() could change nothing.
bool mayHoldEscapes(std::string_view text);

} // namespace basquin
