#pragma once

#include "import/Import.h"
#include "import/OpenSite.h"
#include "import/Recording.h"
#include "record/LoopbackServer.h"
#include "record/ProxyRewriter.h"

#include <atomic>

namespace basquin {

// A proxy on loopback for one application, which keeps what a browser sends through it. All of that stays in memory.
// It must end on the thread that started it; any may read it.
class Recorder {
public:
    // A request that is no static asset. It has no query, which may hold a secret.
    struct Line {
        std::string request;
        int status = 0; // 0 when it got no answer
    };

    // Launches an application that has no URL. Port 0 is any.
    static Result<std::unique_ptr<Recorder>> start(const TargetSettings& target, uint16_t port,
                                                   const std::function<bool()>& stopped);
    ~Recorder();

    // For the browser.
    std::string url() const { return m_rewriter.proxyRoot() + m_origin.basePath + "/"; }
    // Those from that place on.
    std::vector<Line> linesFrom(size_t place) const;
    // Ends the proxy, and the application if it was launched.
    void stop();
    // The lines at those places are drafted only where the others need them.
    Result<Draft> draft(const std::set<size_t>& unwanted = {}) const;

private:
    Recorder(importing::OpenSite site, std::unique_ptr<LoopbackServer> proxy);
    Response pass(Request request);
    void keep(const Request& request, const Response& response);

    importing::OpenSite m_site;
    Origin m_origin;
    ProxyRewriter m_rewriter;
    std::atomic<bool> m_stopping = false;
    mutable std::mutex m_mutex;
    importing::Recording m_recording;
    size_t m_bytes = 0;
    std::unique_ptr<LoopbackServer> m_proxy;
};

} // namespace basquin
