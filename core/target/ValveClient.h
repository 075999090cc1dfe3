#pragma once

#include "http/Client.h"
#include "target/TargetStatus.h"

namespace basquin {

// What it takes to talk to one campaign's share of a valve.
struct ValveAddress {
    std::shared_ptr<const Server> server;
    std::string token;
    std::string run;
};

struct RunOptions {
    std::optional<double> latencyMs;
    std::optional<double> heapKb;
    std::optional<int> threads;
    Duration timeout = std::chrono::seconds(10);
    int keepSessions = 256;
    bool coverage = true;
    std::vector<std::string> paths;
    std::string exec; // coverage to start from, in Base64
    bool resumed = false; // that coverage is still new to the search
};

// The control routes, on one connection and one thread. An empty reply means that the valve gave none.
class ValveClient {
public:
    enum class Presence { Present, Absent, NoToken, Unreachable, Unusable };
    struct Greeting {
        Presence presence = Presence::Present;
        std::string problem;
    };
    enum class Collect { No, Yes, AndExpireSessions };

    explicit ValveClient(const ValveAddress& address, Client::Interrupt interrupt = {});

    // The application's requests can share the connection.
    Client& client() { return m_client; }

    Greeting greet(Duration timeout);
    Result<Handshake> begin(const RunOptions& options);
    void end();

    // Waits for that iteration to end.
    std::optional<Measurement> result(const std::string& requestId, Duration wait);
    // Why the request has not returned. It gives up its turn.
    std::optional<Stall> abandon(const std::string& requestId);

    // The valve waits that long before it looks, and keeps one of Tomcat's workers meanwhile.
    std::optional<TargetStatus> status(Duration wait = {});
    std::optional<Gauges> gauges(Collect collect);
    std::optional<std::vector<WeightedStack>> retainedSites();
    std::optional<int64_t> threadsRunningIn(const std::string& site);
    // JaCoCo's exec format, in Base64.
    std::optional<std::string> exec();
    // JaCoCo's XML report.
    std::optional<std::string> xmlReport();

    // The valve's word for why the last reply was empty, such as "unknown-id"; "" if it did not answer.
    const std::string& lastError() const { return m_lastError; }

private:
    const Response& call(const std::string& route, const std::string& query, Duration timeout, std::string body = {});
    template <typename T>
    std::optional<T> read(const Response& response, const char* member = nullptr);

    ValveAddress m_address;
    Client m_client;
    std::string m_lastError;
};

} // namespace basquin
