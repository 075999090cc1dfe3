#include "model/Failure.h"

#include <array>

namespace basquin {

std::string_view nameOf(Failure failure)
{
    constexpr auto names =
        std::to_array<std::string_view>({"refused", "unreachable", "timeout", "reset", "truncated", "malformed",
                                         "too-large", "tls", "driver-limit", "cancelled"});
    return names.at(static_cast<size_t>(failure));
}

} // namespace basquin
