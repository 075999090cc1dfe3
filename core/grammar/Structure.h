#pragma once

#include "common/Random.h"

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace basquin {

// The shape of a value, such as SKU-[0-9]{1,4}.
struct Structure {
    enum class Kind { Characters, Sequence, Choice };

    Kind kind = Kind::Sequence;
    std::vector<std::string> characters; // one of them, each a whole UTF-8 character
    std::vector<Structure> children;
    size_t minRepeats = 1;
    size_t maxRepeats = 1;

    void generate(Random& random, std::string& out) const;
    // A piece that yields nothing counts as a byte, so this bounds the work too. Nested repeats overflow any integer.
    double mostBytes() const;
};

struct StructureError {
    size_t offset = 0;
    std::string message;
};

constexpr size_t maxValueBytes = 1 << 20;

std::variant<Structure, StructureError> parseStructure(std::string_view text);

} // namespace basquin
