#include "record/LoopbackServer.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include <list>
#include <thread>

namespace basquin {

namespace {

namespace wire = boost::beast::http;
using Tcp = boost::asio::ip::tcp;

constexpr size_t maxConnections = 64;
constexpr uint32_t maxHeaderBytes = 60 << 10;
constexpr uint64_t maxUploadBytes = 64 << 20;

// False when the connection is to end.
bool answerOne(Tcp::socket& socket, boost::beast::flat_buffer& buffer, const LoopbackServer::Handler& handler)
{
    wire::request_parser<wire::string_body> parser;
    parser.header_limit(maxHeaderBytes);
    parser.body_limit(maxUploadBytes);
    wire::read(socket, buffer, parser);
    auto& received = parser.get();
    Request request{
        std::string(received.method_string()), std::string(received.target()), {}, std::move(received.body())};
    for (const auto& field : received)
        request.headers.emplace_back(std::string(field.name_string()), std::string(field.value()));

    Response response = handler(std::move(request));
    wire::response<wire::string_body> answer;
    answer.result(static_cast<unsigned>(response.status));
    for (const auto& [name, value] : response.headers)
        answer.insert(name, value);
    answer.keep_alive(received.keep_alive());
    if (received.method() != wire::verb::head && response.status != 204 && response.status != 304) {
        answer.body() = std::move(response.body);
        answer.prepare_payload();
    }
    wire::write(socket, answer);
    return received.keep_alive();
}

} // namespace

struct LoopbackServer::Impl {
    struct Visit {
        Tcp::socket socket;
        std::atomic<bool> over = false;
        std::jthread thread;
    };

    void accept(const std::stop_token& stop)
    {
        while (!stop.stop_requested()) {
            boost::system::error_code error;
            Tcp::socket socket = acceptor.accept(error);
            visits.remove_if([](const Visit& visit) { return visit.over.load(); });
            if (error || visits.size() == maxConnections)
                continue;
            Visit& visit = visits.emplace_back(std::move(socket));
            visit.thread = std::jthread([this, &visit] { converse(visit); });
        }
        for (Visit& visit : visits)
            ::shutdown(visit.socket.native_handle(), SHUT_RDWR);
        visits.clear();
    }

    void converse(Visit& visit) const
    {
        try {
            visit.socket.set_option(Tcp::no_delay(true));
            for (boost::beast::flat_buffer buffer; answerOne(visit.socket, buffer, handler);) { }
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the browser has left, or is no browser
        }
        ::shutdown(visit.socket.native_handle(), SHUT_RDWR);
        visit.over = true;
    }

    boost::asio::io_context context;
    Tcp::acceptor acceptor{context};
    Handler handler;
    std::list<Visit> visits; // for the accepting thread
    std::jthread accepting;
};

LoopbackServer::LoopbackServer()
    : m_impl(std::make_unique<Impl>())
{
}

LoopbackServer::~LoopbackServer()
{
    m_impl->accepting.request_stop();
    ::shutdown(m_impl->acceptor.native_handle(), SHUT_RDWR); // it ends the wait for a connection
}

Result<std::unique_ptr<LoopbackServer>> LoopbackServer::listen(uint16_t port)
{
    std::unique_ptr<LoopbackServer> server(new LoopbackServer);
    try {
        Tcp::acceptor& acceptor = server->m_impl->acceptor;
        acceptor = Tcp::acceptor(server->m_impl->context, {boost::asio::ip::address_v4::loopback(), port});
        fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC); // or the JVM and the browser would keep the port
    } catch (const boost::system::system_error& error) {
        return Problem{ExitCode::BadInput,
                       "cannot listen on port " + std::to_string(port) + ": " + error.code().message()};
    }
    return server;
}

uint16_t LoopbackServer::port() const
{
    return m_impl->acceptor.local_endpoint().port();
}

void LoopbackServer::serve(Handler handler)
{
    m_impl->handler = std::move(handler);
    m_impl->accepting = std::jthread([impl = m_impl.get()](const std::stop_token& stop) { impl->accept(stop); });
}

} // namespace basquin
