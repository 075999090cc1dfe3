#pragma once

#include "common/Clock.h"
#include "http/Origin.h"
#include "http/ResponseParser.h"

#include <functional>

// The only code that touches sockets. Its library stays out of the headers, which it would slow down.
namespace basquin {

// An origin with its addresses and what to trust for TLS. Threads may share one.
class Server {
public:
    // The CA file is trusted beside the system's certificates.
    static Result<std::shared_ptr<const Server>> resolve(const Origin& origin, const std::string& caFile = {});
    // For a service beyond the target: an HTTPS origin is reached through HTTPS_PROXY, unless NO_PROXY names it.
    static Result<std::shared_ptr<const Server>> resolveWithProxy(const Origin& origin);
    ~Server();

    const Origin& origin() const { return m_origin; }
    // With the same origin.
    std::vector<std::shared_ptr<const Server>> oneForEachAddress() const;
    // The first, with its port.
    std::string address() const;

private:
    friend class Connection;
    struct Impl;
    Server() = default;

    Origin m_origin;
    std::unique_ptr<Impl> m_impl;
};

// Runs the connections of one thread.
class EventLoop {
public:
    EventLoop();
    ~EventLoop();

    // Calls `tick` every 20 ms or so, for time-outs; a timer for each request would cost system calls.
    // Up to `pollUntil` it does not sleep.
    void runUntil(const std::function<bool()>& done, const std::function<void()>& tick, Instant pollUntil = {});
    // Replaces the alarm that was set before.
    void setAlarm(Instant when, std::function<void()> ring);

private:
    friend class Connection;
    struct Impl;
    std::unique_ptr<Impl> m_impl;
};

// One HTTP/1.1 keep-alive connection, opened when it is needed.
class Connection {
public:
    using Handler = std::function<void(Response&)>;

    // The handler hears once of every request, with the response or its failure, and may send the next.
    Connection(EventLoop& loop, std::shared_ptr<const Server> server, Handler handler);
    ~Connection();

    // The request as it goes on the wire. Fill it, then send.
    std::string& outgoing();
    void send(const ResponseParser::Expectation& expectation);
    bool busy() const;
    // Has the kernel note when answers come, from the next time that it connects.
    void stampArrivals();
    // For the handler: when the response's last bytes reached this machine, however long they then waited to be read.
    // Empty unless the kernel has stamped them, which it does not under TLS.
    std::optional<Instant> arrival() const;
    // Fails the request in flight.
    void abort(Failure failure, std::string detail);
    // While it is not busy.
    void close();

private:
    class Impl;
    std::unique_ptr<Impl> m_impl;
};

} // namespace basquin
