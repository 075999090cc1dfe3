#pragma once

#include "common/Text.h"

#include <ctime>

namespace basquin {

// The cookies of one visitor to one origin. Domain and Secure play no part, since requests never leave that origin.
class CookieJar {
public:
    // Returns the value that was set.
    std::string_view store(std::string_view setCookie, std::string_view requestTarget);
    // The Cookie header for a request; empty when there is nothing to send.
    std::string headerFor(std::string_view requestTarget) const;
    const std::string* valueOf(std::string_view name) const;
    std::vector<std::string_view> values() const;
    void clear() { m_cookies.clear(); }

private:
    struct Cookie {
        std::string name;
        std::string value;
        std::string path;
        std::optional<time_t> expires;
    };
    std::vector<Cookie> m_cookies; // longer paths first, as they are sent
};

} // namespace basquin
