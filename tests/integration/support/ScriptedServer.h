#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>

namespace basquin::test {

// A TCP server on loopback that answers whatever its script says, however wrong that is.
class ScriptedServer {
public:
    // One request and the connection that it came on.
    class Peer {
    public:
        std::string target;
        std::string head; // the request line and headers
        std::string body;

        // False once the client has left or the server is stopping.
        bool send(std::string_view bytes) const;
        // A whole response. Each header ends in CRLF.
        void respond(int status, const std::string& headers = {}, const std::string& text = {}) const;
        void close() const;
        void reset() const;

    private:
        friend class ScriptedServer;
        bool readRequest();

        int m_socket = -1;
        std::string m_unread;
    };

    // Called for each request, on a thread for each connection.
    using Script = std::function<void(const Peer&)>;
    // Unless they are scripted too, the server has no valve: it answers 404 to /__basquin/ by itself.
    enum class ControlRoutes { Absent, Scripted };

    explicit ScriptedServer(Script script, ControlRoutes controlRoutes = ControlRoutes::Absent);
    ~ScriptedServer();

    std::string port() const { return std::to_string(m_port); }
    std::string url() const { return "http://127.0.0.1:" + port(); }
    // Those that the script has been given.
    int requests() const { return m_requests; }

private:
    void accept();
    void serve(int socket);

    Script m_script;
    ControlRoutes m_controlRoutes;
    int m_listener;
    int m_port = 0;
    std::atomic<int> m_requests = 0;
    std::thread m_acceptor;
};

// A port on loopback that refuses connections, and that nothing else can take for as long as this object lives.
class ClosedPort {
public:
    ClosedPort();
    ~ClosedPort();

    std::string url() const { return "http://127.0.0.1:" + std::to_string(m_port); }

private:
    int m_socket;
    int m_port;
};

} // namespace basquin::test
