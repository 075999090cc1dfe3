#include "http/Response.h"

#include <array>

namespace basquin {

std::string_view nameOf(Failure failure)
{
    constexpr auto names =
        std::to_array<std::string_view>({"refused", "unreachable", "timeout", "reset", "truncated", "malformed",
                                         "too-large", "tls", "driver-limit", "cancelled"});
    return names.at(static_cast<size_t>(failure));
}

const std::string* Response::header(std::string_view name) const
{
    for (const auto& [candidate, value] : headers) {
        if (equalsIgnoringCase(candidate, name))
            return &value;
    }
    return nullptr;
}

const std::string* Response::location() const
{
    const bool redirect = (status >= 301 && status <= 303) || status == 307 || status == 308;
    return redirect && !failure ? header("Location") : nullptr;
}

} // namespace basquin
