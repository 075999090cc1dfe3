#pragma once

#include "common/Result.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace basquin {

// The one place that traffic may go to.
struct Origin {
    bool tls = false;
    std::string host; // an IPv6 address has no brackets
    uint16_t port = 80;
    std::string basePath; // "" or "/shop"; the grammar's paths go below it

    std::string authority() const;
    std::string url() const;
    bool isLoopback() const;

    // The request target that a link or a Location leads to, or nothing when it leaves this origin.
    std::optional<std::string> resolve(std::string_view reference, std::string_view currentTarget) const;
};

Result<Origin> parseOrigin(const std::string& url);

// Tomcat writes ";jsessionid=…" into URLs until its cookie comes back.
std::string withoutSessionId(std::string_view url);

} // namespace basquin
