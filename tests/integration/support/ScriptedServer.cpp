#include "support/ScriptedServer.h"

#include "common/Regex.h"
#include "common/Text.h"

#include <arpa/inet.h>
#include <array>
#include <list>
#include <netinet/tcp.h>
#include <stdexcept>
#include <unistd.h>

namespace basquin::test {
namespace {

int newSocket()
{
    return socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
}

int bindToAnyPort(int socket)
{
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(socket, generic, size) != 0 || getsockname(socket, generic, &size) != 0)
        throw std::runtime_error("cannot bind to loopback");
    return ntohs(address.sin_port);
}

} // namespace

bool ScriptedServer::Peer::send(std::string_view bytes) const
{
    return ::send(m_socket, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

void ScriptedServer::Peer::respond(int status, const std::string& headers, const std::string& text) const
{
    send("HTTP/1.1 " + std::to_string(status) + " \r\n" + headers + "Content-Length: " + std::to_string(text.size())
         + "\r\n\r\n" + text);
}

void ScriptedServer::Peer::close() const
{
    shutdown(m_socket, SHUT_RDWR);
}

void ScriptedServer::Peer::reset() const
{
    const sockaddr nowhere{AF_UNSPEC}; // Linux then aborts the connection, and keeps the descriptor
    if (connect(m_socket, &nowhere, sizeof nowhere) != 0)
        close();
}

bool ScriptedServer::Peer::readRequest()
{
    const auto readMore = [this] {
        std::array<char, 16384> bytes{};
        const ssize_t count = recv(m_socket, bytes.data(), bytes.size(), 0);
        m_unread.append(bytes.data(), static_cast<size_t>(std::max<ssize_t>(count, 0)));
        return count > 0;
    };
    while (!contains(m_unread, "\r\n\r\n")) {
        if (!readMore())
            return false;
    }
    head = m_unread.substr(0, m_unread.find("\r\n\r\n") + 4);
    target = split(head, ' ').at(1);
    static const Regex contentLength(R"(\nContent-Length: (\d+))");
    const size_t bodyBytes = std::stoul(contentLength.find(head).value_or("0"));
    while (m_unread.size() < head.size() + bodyBytes) {
        if (!readMore())
            return false;
    }
    body = m_unread.substr(head.size(), bodyBytes);
    m_unread.erase(0, head.size() + bodyBytes);
    return true;
}

ScriptedServer::ScriptedServer(Script script, ControlRoutes controlRoutes)
    : m_script(std::move(script))
    , m_controlRoutes(controlRoutes)
    , m_listener(newSocket())
    , m_port(bindToAnyPort(m_listener))
{
    listen(m_listener, SOMAXCONN);
    m_acceptor = std::thread([this] { accept(); });
}

ScriptedServer::~ScriptedServer()
{
    shutdown(m_listener, SHUT_RDWR);
    m_acceptor.join();
    ::close(m_listener);
}

void ScriptedServer::accept()
{
    struct Connection {
        int socket = -1;
        std::atomic<bool> over = false;
        std::thread thread;

        ~Connection()
        {
            shutdown(socket, SHUT_RDWR);
            thread.join();
            ::close(socket);
        }
    };
    std::list<Connection> connections;
    for (int socket = 0; (socket = accept4(m_listener, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
        connections.remove_if([](const Connection& each) { return each.over.load(); });
        Connection& connection = connections.emplace_back();
        connection.socket = socket;
        connection.thread = std::thread([this, &connection] {
            serve(connection.socket);
            connection.over = true;
        });
    }
}

void ScriptedServer::serve(int socket)
{
    const int on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    Peer peer;
    peer.m_socket = socket;
    while (peer.readRequest()) {
        if (m_controlRoutes == ControlRoutes::Absent && peer.target.starts_with("/__basquin/")) {
            peer.respond(404);
        } else {
            ++m_requests;
            m_script(peer);
        }
    }
}

ClosedPort::ClosedPort()
    : m_socket(newSocket())
    , m_port(bindToAnyPort(m_socket))
{
}

ClosedPort::~ClosedPort()
{
    ::close(m_socket);
}

} // namespace basquin::test
