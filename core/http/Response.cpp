#include "http/Response.h"

namespace basquin {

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
