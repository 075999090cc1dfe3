#include "http/Connection.h"

#include "http/Arrivals.h"
#include "http/Proxy.h"
#include "http/StampedRead.h"

#include <utility> // Boost 1.74 forgets it

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>

#include <fcntl.h>
#include <thread>

namespace basquin {
namespace asio = boost::asio;

namespace {

using Error = boost::system::error_code;
using Tcp = asio::ip::tcp;
// Naming the executor spares a type-erased copy of it in every operation.
using Socket = asio::basic_stream_socket<Tcp, asio::io_context::executor_type>;

constexpr auto tickPeriod = std::chrono::milliseconds(20);
constexpr auto firstEventPatience = std::chrono::milliseconds(250);
constexpr size_t readBytes = 32 * 1024;

Failure failureOf(const Error& error, bool connecting)
{
    if (error == asio::error::connection_refused)
        return Failure::Refused;
    if (error == asio::error::no_descriptors || error == asio::error::no_buffer_space
        || error == boost::system::errc::address_not_available)
        return Failure::DriverLimit;
    if (error.category() == asio::error::get_ssl_category())
        return Failure::Tls;
    return connecting && error != asio::error::connection_reset ? Failure::Unreachable : Failure::Reset;
}

} // namespace

struct Server::Impl {
    std::vector<Tcp::endpoint> addresses;
    std::shared_ptr<asio::ssl::context> tls;
    std::string tunnelRequest; // if the addresses are a proxy's
};

Server::~Server() = default;

Result<std::shared_ptr<const Server>> Server::resolve(const Origin& origin, const std::string& caFile)
{
    const std::shared_ptr<Server> server(new Server);
    server->m_origin = origin;
    server->m_impl = std::make_unique<Impl>();
    asio::io_context context;
    Error error;
    for (const auto& entry : Tcp::resolver(context).resolve(origin.host, std::to_string(origin.port),
                                                            Tcp::resolver::numeric_service, error))
        server->m_impl->addresses.push_back(entry.endpoint());
    if (error)
        return Problem{ExitCode::Untrustworthy, "cannot find the host " + origin.host + ": " + error.message()};
    if (origin.tls) {
        server->m_impl->tls = std::make_shared<asio::ssl::context>(asio::ssl::context::tls_client);
        auto& tls = *server->m_impl->tls;
        tls.set_verify_mode(asio::ssl::verify_peer);
        tls.set_default_verify_paths();
        if (!caFile.empty())
            tls.load_verify_file(caFile, error);
        if (error)
            return Problem{ExitCode::BadInput,
                           "cannot use " + caFile + " as a CA: it must be a readable PEM certificate"};
    }
    return std::shared_ptr<const Server>(server);
}

Result<std::shared_ptr<const Server>> Server::resolveWithProxy(const Origin& origin)
{
    const auto proxy = proxyFor(origin);
    if (!proxy || !*proxy)
        return proxy ? resolve(origin) : proxy.problem();
    const auto reached = resolve({true, (*proxy)->host, (*proxy)->port});
    if (!reached)
        return Problem{reached.problem().code, "HTTPS_PROXY: " + reached.problem().message};
    const std::shared_ptr<Server> server(new Server);
    server->m_origin = origin;
    server->m_impl = std::make_unique<Impl>(*(*reached)->m_impl);
    server->m_impl->tunnelRequest = (*proxy)->tunnelRequest;
    return std::shared_ptr<const Server>(server);
}

std::vector<std::shared_ptr<const Server>> Server::oneForEachAddress() const
{
    std::vector<std::shared_ptr<const Server>> servers;
    for (const Tcp::endpoint& address : m_impl->addresses) {
        const std::shared_ptr<Server> server(new Server);
        server->m_origin = m_origin;
        server->m_impl = std::make_unique<Impl>(Impl{{address}, m_impl->tls});
        servers.push_back(server);
    }
    return servers;
}

std::string Server::address() const
{
    return Origin{m_origin.tls, m_impl->addresses.front().address().to_string(), m_origin.port}.authority();
}

// Plain reads wait in the arrivals, and everything else in Asio, which is only asked while it has something to do.
struct EventLoop::Impl {
    Arrivals arrivals;
    asio::io_context context{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
    asio::steady_timer alarm{context};
    asio::posix::stream_descriptor arrivalsInAsio{context, fcntl(arrivals.descriptor(), F_DUPFD_CLOEXEC, 0)};
    bool asioWatchesArrivals = false;
    int operationsInAsio = 0;
    Instant nextTick;

    // Says whether anything happened.
    bool turn(Duration patience)
    {
        if (operationsInAsio == 0)
            return arrivals.deliver(patience);
        if (!std::exchange(asioWatchesArrivals, true)) {
            arrivalsInAsio.async_wait(asio::posix::stream_descriptor::wait_read, [this](const Error&) {
                asioWatchesArrivals = false;
                arrivals.deliver({});
            });
        }
        context.restart();
        return (patience == Duration() ? context.poll_one() : context.run_one_for(patience)) > 0;
    }
};

EventLoop::EventLoop()
    : m_impl(std::make_unique<Impl>())
{
}

EventLoop::~EventLoop() = default;

void EventLoop::runUntil(const std::function<bool()>& done, const std::function<void()>& tick, Instant pollUntil)
{
    while (!done()) {
        const Instant now = Clock::now();
        if (now >= m_impl->nextTick) {
            tick();
            m_impl->nextTick = Clock::now() + tickPeriod;
        } else if (now >= pollUntil) {
            m_impl->turn(m_impl->nextTick - now);
        } else if (!m_impl->turn({})) {
            std::this_thread::yield();
        }
    }
}

void EventLoop::setAlarm(Instant when, std::function<void()> ring)
{
    m_impl->alarm.expires_at(when);
    ++m_impl->operationsInAsio;
    m_impl->alarm.async_wait([this, ring = std::move(ring)](const Error& cancelled) {
        --m_impl->operationsInAsio;
        if (!cancelled)
            ring();
    });
}

class Connection::Impl {
public:
    Impl(EventLoop::Impl& loop, std::shared_ptr<const Server> server, Handler handler)
        : m_loop(loop)
        , m_server(std::move(server))
        , m_handler(std::move(handler))
    {
    }
    ~Impl() { close(); }

    void send(const ResponseParser::Expectation& expectation)
    {
        busy = true;
        m_parser.begin(expectation);
        m_answered = false;
        m_dropped = false;
        // A server may close an idle connection at any time. A read is sent again then, but a write never is.
        const bool reads = outgoing.starts_with("GET ") || outgoing.starts_with("HEAD ");
        if (m_stream && !(reads && m_inHandler) && hasBeenClosed())
            close();
        m_repeatable = m_stream && reads;
        m_stream ? write() : connect();
    }

    void fail(Failure failure, std::string detail)
    {
        m_parser.response().failure = failure;
        m_parser.response().failureDetail = std::move(detail);
        finish();
    }

    void close()
    {
        if (const auto stream = std::exchange(m_stream, nullptr)) {
            stream->abandoned = true;
            m_loop.arrivals.forget(stream->socket.native_handle());
            Error ignored;
            stream->socket.close(ignored);
        }
    }

    std::string outgoing;
    bool busy = false;
    bool stampsArrivals = false;
    std::optional<Instant> arrival;

private:
    // Outlives the connection for as long as an operation on it is pending.
    struct Stream {
        explicit Stream(asio::io_context& context)
            : socket(context.get_executor())
        {
        }
        Socket socket;
        std::optional<asio::ssl::stream<Socket&>> tls;
        std::string incoming = std::string(readBytes, '\0');
        size_t pending = 0;
        bool abandoned = false;
        std::optional<asio::steady_timer> firstEvent;
    };

    template <typename Continuation>
    auto then(Continuation continuation)
    {
        ++m_loop.operationsInAsio;
        return [&loop = m_loop, stream = m_stream, continuation](const Error& error, const auto&... results) {
            --loop.operationsInAsio;
            if (!stream->abandoned)
                continuation(error, results...);
        };
    }

    template <typename Operation>
    void onStream(Operation operation)
    {
        m_stream->tls ? operation(*m_stream->tls) : operation(m_stream->socket);
    }

    bool hasBeenClosed()
    {
        char byte = 0;
        return recv(m_stream->socket.native_handle(), &byte, 1, MSG_PEEK | MSG_DONTWAIT) >= 0 || errno != EAGAIN;
    }

    void connect(size_t address = 0)
    {
        m_stream = std::make_shared<Stream>(m_loop.context);
        const auto& addresses = m_server->m_impl->addresses;
        m_stream->socket.async_connect(addresses.at(address), then([this, address, &addresses](const Error& error) {
                                           if (error && address + 1 < addresses.size())
                                               return connect(address + 1);
                                           if (error)
                                               return failToConnect(error);
                                           Error ignored;
                                           m_stream->socket.set_option(Tcp::no_delay(true), ignored);
                                           m_stream->socket.non_blocking(true, ignored);
                                           if (stampsArrivals && !m_server->m_impl->tls)
                                               askForStamps(m_stream->socket.native_handle());
                                           if (!m_server->m_impl->tunnelRequest.empty())
                                               return openTunnel();
                                           m_server->m_impl->tls ? shakeHands() : write();
                                       }));
    }

    void openTunnel()
    {
        Error ignored; // the read reports it
        m_stream->socket.write_some(asio::buffer(m_server->m_impl->tunnelRequest), ignored);
        m_stream->incoming.clear();
        asio::async_read_until(m_stream->socket, asio::dynamic_buffer(m_stream->incoming, readBytes), "\r\n\r\n",
                               then([this](const Error& error, size_t) {
                                   const auto answer = splitOnce(splitOnce(m_stream->incoming, '\r').first, ' ').second;
                                   if (!error && answer.starts_with('2'))
                                       return shakeHands();
                                   fail(Failure::Unreachable,
                                        error ? "the proxy: " + error.message()
                                              : "the proxy answered " + printable(elided(answer, 100)));
                               }));
    }

    // A request that took the server down was not refused, though its repeat is.
    void failToConnect(const Error& error)
    {
        if (m_dropped)
            return fail(Failure::Reset, "the connection ended with no answer, and the next failed: " + error.message());
        fail(failureOf(error, true), error.message());
    }

    void shakeHands()
    {
        auto& tls = m_stream->tls.emplace(m_stream->socket, *m_server->m_impl->tls);
        std::string host = m_server->origin().host;
        if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls.native_handle()), host.c_str()) != 1) {
            SSL_set1_host(tls.native_handle(), host.c_str());
            SSL_ctrl(tls.native_handle(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, host.data());
        }
        tls.async_handshake(asio::ssl::stream_base::client, then([this](const Error& error) {
                                if (!error)
                                    return write();
                                const long verdict = SSL_get_verify_result(m_stream->tls->native_handle());
                                fail(Failure::Tls,
                                     verdict == X509_V_OK ? error.message() : X509_verify_cert_error_string(verdict));
                            }));
    }

    void write()
    {
        // Nearly every request fits the socket's buffer, which saves a turn of the loop.
        Error error;
        const size_t sent = m_stream->tls ? 0 : m_stream->socket.write_some(asio::buffer(outgoing), error);
        if (sent == outgoing.size())
            return read();
        onStream([&](auto& stream) {
            // A server that refuses a large body answers before it has read it, so a failed write is left to the read.
            asio::async_write(stream, asio::buffer(outgoing) + sent, then([this](const Error&, size_t) { read(); }));
        });
    }

    void read()
    {
        m_stream->incoming.resize(std::max(m_stream->incoming.size(), m_stream->pending + readBytes / 2));
        if (!m_stream->tls && m_loop.arrivals.expect(m_stream->socket.native_handle(), [this] { readArrived(); }))
            return;
        onStream([&](auto& stream) {
            stream.async_read_some(
                asio::buffer(m_stream->incoming) + m_stream->pending,
                then([this](const Error& error, size_t count) { error ? ended(error) : received(count); }));
        });
    }

    void readArrived()
    {
        const StampedRead got =
            readStamped(m_stream->socket.native_handle(), std::span(m_stream->incoming).subspan(m_stream->pending));
        if (got.error == EAGAIN || got.error == EINTR)
            return read();
        if (got.bytes == 0)
            return ended(got.error == 0 ? Error(asio::error::eof)
                                        : Error(got.error, asio::error::get_system_category()));
        received(got.bytes, got.arrival);
    }

    void received(size_t count, std::optional<Instant> arrived = {})
    {
        m_answered = true;
        Stream& stream = *m_stream;
        const size_t available = stream.pending + count;
        const size_t used = m_parser.feed({stream.incoming.data(), available});
        stream.pending = available - used;
        std::copy_n(stream.incoming.data() + used, stream.pending, stream.incoming.data());
        if (m_parser.inEventStream() && !stream.firstEvent)
            awaitFirstEvent();
        m_parser.done() ? finish(arrived) : read();
    }

    void awaitFirstEvent()
    {
        m_stream->firstEvent.emplace(m_loop.context, firstEventPatience).async_wait(then([this](const Error&) {
            m_parser.leaveStream();
            finish();
        }));
    }

    void ended(const Error& error)
    {
        close();
        if (!m_answered && std::exchange(m_repeatable, false)) {
            m_dropped = true;
            return connect();
        }
        if (error != asio::error::eof && error != asio::ssl::error::stream_truncated)
            return fail(m_answered ? Failure::Truncated : failureOf(error, false), error.message());
        m_parser.endOfStream();
        finish();
    }

    void finish(std::optional<Instant> arrived = {})
    {
        arrival = arrived;
        if (m_stream && (!m_parser.keepAlive() || m_stream->pending > 0 || m_stream->firstEvent))
            close();
        busy = false;
        m_inHandler = true;
        m_handler(m_parser.response());
        m_inHandler = false;
    }

    EventLoop::Impl& m_loop;
    std::shared_ptr<const Server> m_server;
    Handler m_handler;
    std::shared_ptr<Stream> m_stream;
    ResponseParser m_parser;
    bool m_answered = false;
    bool m_inHandler = false; // so the connection has not been idle
    bool m_repeatable = false;
    bool m_dropped = false; // and is being repeated
};

Connection::Connection(EventLoop& loop, std::shared_ptr<const Server> server, Handler handler)
    : m_impl(std::make_unique<Impl>(*loop.m_impl, std::move(server), std::move(handler)))
{
}

Connection::~Connection() = default;

std::string& Connection::outgoing()
{
    return m_impl->outgoing;
}

void Connection::send(const ResponseParser::Expectation& expectation)
{
    m_impl->send(expectation);
}

void Connection::close()
{
    m_impl->close();
}

bool Connection::busy() const
{
    return m_impl->busy;
}

void Connection::stampArrivals()
{
    m_impl->stampsArrivals = true;
}

std::optional<Instant> Connection::arrival() const
{
    return m_impl->arrival;
}

void Connection::abort(Failure failure, std::string detail)
{
    if (busy())
        m_impl->fail(failure, std::move(detail));
}

} // namespace basquin
