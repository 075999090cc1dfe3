#pragma once

#include <string_view>

namespace basquin {

// Why a request got no whole response.
enum class Failure {
    Refused,
    Unreachable,
    Timeout,
    Reset,
    Truncated,
    Malformed,
    TooLarge,
    Tls,
    DriverLimit,
    Cancelled
};

std::string_view nameOf(Failure failure);

} // namespace basquin
