#pragma once

#include "common/Result.h"
#include "grammar/Renderer.h"
#include "http/Response.h"

#include <functional>

namespace basquin {

// An HTTP/1.1 server on 127.0.0.1 that hands over requests as they were sent, with a thread for each connection.
class LoopbackServer {
public:
    using Handler = std::function<Response(Request)>;

    // Port 0 is any. Nothing is answered before serve().
    static Result<std::unique_ptr<LoopbackServer>> listen(uint16_t port);
    // Waits for the handlers that are running.
    ~LoopbackServer();

    uint16_t port() const;
    void serve(Handler handler);

private:
    struct Impl;
    LoopbackServer();

    std::unique_ptr<Impl> m_impl;
};

} // namespace basquin
