#pragma once

#include "grammar/Renderer.h"
#include "http/Connection.h"

namespace basquin {

// Writes a request as it goes on the wire. Each extra header ends in CRLF.
void serialise(std::string& wire, const Request& request, std::string_view authority, std::string_view extraHeaders);

// One connection, one request at a time, for a thread that may wait.
class Client {
public:
    // Asked many times a second while a request is in flight; true cancels it. It must change nothing.
    using Interrupt = std::function<bool()>;

    explicit Client(const std::shared_ptr<const Server>& server, Interrupt interrupt = {});

    // The response is valid until the next call.
    Response& send(const Request& request, std::string_view extraHeaders, Duration timeout);
    // The next request opens another connection.
    void disconnect() { m_connection.close(); }
    void limitBodies(size_t maxBytes) { m_maxBodyBytes = maxBytes; }
    // Called as often as the interrupt is asked.
    void whileWaiting(std::function<void()> task) { m_whileWaiting = std::move(task); }

private:
    std::string m_authority;
    Interrupt m_interrupt;
    std::function<void()> m_whileWaiting;
    size_t m_maxBodyBytes = ResponseParser::Expectation().maxBodyBytes;
    EventLoop m_loop;
    Connection m_connection;
    Response* m_response = nullptr;
    bool m_answersAtOnce = false;
};

} // namespace basquin
