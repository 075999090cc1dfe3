#pragma once

#include "http/Origin.h"

namespace basquin {

struct Proxy {
    std::string host;
    uint16_t port = 0;
    std::string tunnelRequest; // the whole CONNECT
};

// By HTTPS_PROXY and NO_PROXY, in either case. Empty when the origin is reached directly.
Result<std::optional<Proxy>> proxyFor(const Origin& origin);

} // namespace basquin
