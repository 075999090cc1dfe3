#pragma once

#include "common/Random.h"
#include "http/Client.h"
#include "model/LoadProfile.h"
#include "model/RaceReport.h"
#include "target/TokenProver.h"

namespace basquin {

// What it takes to talk to one campaign's share of a valve.
struct ValveAddress {
    std::shared_ptr<const Server> server;
    std::string token;
    std::string run;
    // Behind a balancer: the replica that is meant, and how many there are.
    std::string pod;
    size_t balancedAmong = 1;
    // Copies share it, and with it what ValveClient::greet has learned of the valves at this server.
    std::shared_ptr<TokenProver> prover = std::make_shared<TokenProver>();

    // Appends the header line that lets a request of this run in, once a valve has been greeted. It holds a proof of
    // the token, never the token. Any thread may call it, for each request.
    void appendTokenHeader(std::string& headers) const;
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
    bool load = false;
    bool trace = false; // its requests may ask for their comparisons or steps
};

// For RunOptions::paths: how the steps' targets begin.
std::vector<std::string> pathsOf(const Steps& steps);

// The control routes, on one connection and one thread. An empty reply means that the valve gave none.
class ValveClient {
public:
    enum class Presence { Present, Absent, NoToken, Unreachable, Unusable };
    struct Greeting {
        Presence presence = Presence::Present;
        std::string problem;
        bool failed = false; // there was no response at all
        std::string pod;
    };
    enum class Collect { No, Yes, AndExpireSessions, AfterExpiringSessions };

    explicit ValveClient(const ValveAddress& address, Client::Interrupt interrupt = {});

    Client& client() { return m_client; }
    // The application's requests share the connection. Behind a balancer, other replicas turn one away before their
    // application sees it, and it is sent until it reaches ours.
    Response& send(const Request& request, const std::string& headers, Duration timeout);
    // A balancer that takes turns would lead a repeat the same way again.
    void shiftBalancer();

    Greeting greet(Duration timeout);
    Result<Handshake> begin(const RunOptions& options);
    void end();
    // The routes of the application at the origin's path, as an OpenAPI document.
    std::optional<std::string> describe();

    // Waits for that iteration to end.
    std::optional<Measurement> result(const std::string& requestId, Duration wait);
    // Why the request has not returned. It gives up its turn.
    std::optional<Stall> abandon(const std::string& requestId);

    std::optional<TargetStatus> status(bool withProcessors = false);
    // It waits inside the target for many seconds, and only has a status if the others' polls no longer get in.
    std::optional<TargetStatus> watchForStuckWorkers();
    std::optional<LoadProfile> profile(std::optional<Duration> nextAfter);
    bool beginRaceHunt(const RaceHuntOptions& options);
    std::optional<RaceReport> races(int focusRoute);
    std::optional<RaceReport> endRaceHunt();
    std::optional<Gauges> gauges(Collect collect);
    std::optional<std::vector<WeightedStack>> retainedSites();
    void beginHunt();
    std::optional<std::vector<Holder>> holders(bool ofHuntOnly);
    std::optional<int64_t> threadsRunningIn(const std::string& site);
    // JaCoCo's exec format, in Base64.
    std::optional<std::string> exec();
    // Adds coverage from elsewhere to the campaign's.
    void merge(const std::string& exec);
    // The instructions that the campaign and this coverage have together, which stay apart.
    std::optional<int64_t> countTogetherWith(const std::string& exec);
    // JaCoCo's XML report.
    std::optional<std::string> xmlReport();

    // The valve's word for why the last reply was empty, such as "unknown-id"; "" if it did not answer.
    const std::string& lastError() const { return m_lastError; }

private:
    const Response& call(const std::string& route, const std::string& query, Duration timeout, std::string body = {});
    const Response& hello(Duration timeout);
    void learnClock(const Response& response);
    template <typename T>
    std::optional<T> read(const Response& response, const char* member = nullptr);

    ValveAddress m_address;
    Client m_client;
    std::string m_lastError;
    Random m_random{static_cast<uint64_t>(Clock::now().time_since_epoch().count())};
};

} // namespace basquin
