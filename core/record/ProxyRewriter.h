#pragma once

#include "grammar/Renderer.h"
#include "http/Origin.h"
#include "http/Response.h"

#include <mutex>

namespace basquin {

// Makes a browser see the target at the proxy's address, and the target see the browser at its own. Threads may
// share one.
class ProxyRewriter {
public:
    ProxyRewriter(const Origin& target, uint16_t proxyPort);

    const std::string& targetRoot() const { return m_targetRoot; }
    const std::string& proxyRoot() const { return m_proxyRoot; }

    // Empty unless another site has made the browser send it, or it names another host.
    std::string whyRefused(const Request& request) const;
    Request toTarget(Request request);
    Response toBrowser(Response response);

private:
    std::string ownCookies(std::string_view header);

    std::string m_targetRoot;
    std::string m_proxyRoot;
    std::mutex m_mutex;
    // A browser sends the cookies of every port of a host, so those that it came with belong to other programs.
    std::optional<std::set<std::string, std::less<>>> m_foreignCookies;
};

} // namespace basquin
