#pragma once

#include "target/Target.h"

#include <set>

namespace basquin::test {

// A JVM that does what a test's handlers say. Its clock moves only as requests take time and callers sleep.
class ScriptedTarget final : public Target {
public:
    struct StartedThread {
        std::string kind;
        int route = -1;
        std::string requestId;
        Instant born;
        Instant ends;
    };
    struct StuckThread {
        Stall stall;
        Instant since;
        Instant until;
    };
    struct Lease {
        int route = -1;
        std::string requestId;
        Instant taken;
        Instant ends;
        bool abandoned = false; // a collection has found that
        bool starves = false;
    };
    struct Queue {
        Backlog backlog;
        double depth = 0;
        double drainsPerSecond = 0;
        Instant drained;
    };
    // What one route keeps, as its samples would say.
    struct Kept {
        Survivors sampled;
        std::string bound;
    };
    // What a restart clears.
    struct Jvm {
        int64_t retainedBytes = 30 << 20;
        int64_t descriptors = 50;
        int64_t classes = 5000;
        std::map<std::string, int64_t> state; // the application's own
        std::vector<StartedThread> threads;
        std::vector<StuckThread> stuck;
        std::vector<Lease> leases;
        std::map<int, Queue> queues; // by route
        std::map<std::pair<int, bool>, Kept> kept; // by route, and whether in a hunt
        std::optional<std::string> whyDown;
    };

    // One request, for its handler to answer. Left alone, it is a 200 that takes a millisecond.
    struct Call {
        ScriptedTarget& target;
        Jvm& jvm;
        Exchange& exchange;
        Response& response;
        Measurement& cost;
        Kept& kept;

        // From the query or a form body, decoded. With "learn", reading it is a hint.
        std::optional<std::string> parameter(const std::string& name) const;
        std::string header(std::string_view name) const;
        // With "learn", comparing with a constant is a hint.
        bool equals(const std::optional<std::string>& value, const std::string& constant) const;
        // Each name is one probe.
        void covers(const std::string& probe) const;
        void takes(double milliseconds) const;
        void allocates(int64_t bytes) const;
        // It is allocated too. The bound is what its holder's library declares.
        void keeps(int64_t bytes, const std::string& bound = {}) const;
        // A statement, from that line of shop.Page.run.
        void runs(const std::string& sql, int times, int64_t rowsEach, int line = 7,
                  const std::string& type = "query") const;
        void logs(int64_t bytes, const std::string& type = "log") const;
        // From a pool of four. False, after a hang, if that stays empty.
        bool connects() const;
        // It keeps the connection for so long after its end.
        void keepsConnection(Duration life = std::chrono::hours(24)) const;
        void enqueues(double drainsPerSecond, double limit = 1e9) const;
        void throws(const std::string& type, int status = 500) const;
        void redirects(const std::string& location) const;
        void hangs() const;
        void leaves(const std::string& kind, Duration life = std::chrono::hours(24)) const;
        // A spin or a deadlock on another thread.
        void stalls(const std::string& kind, bool attributed = true, Duration life = std::chrono::hours(24)) const;
        void killsJvm() const { jvm.whyDown = "its JVM ended with code 1"; }
    };
    using Handler = std::function<void(const Call&)>;

    ScriptedTarget();
    // Any other path gets 404.
    void on(
        const std::string& path, Handler handler = [](const Call&) {});

    TargetFacts about;
    Jvm jvm;
    int64_t maxHeapBytes = int64_t{1} << 30;
    Duration timeout = std::chrono::seconds(10);
    int64_t dropped = 0;
    // What goes wrong with the valve.
    bool reportsStatus = true;
    bool reportsGauges = true;
    bool measuresHeap = true;
    bool measuresRequests = true;
    bool comesBack = true;

    // What it has seen.
    std::vector<Request> requests;
    int restarts = 0;
    int64_t mostRetainedBytes = 0;
    int64_t requestsTo(std::string_view path) const;

    const TargetFacts& facts() const override { return about; }
    Instant now() const override { return m_now; }
    void sleep(Duration duration) override { m_now += duration; }
    void send(Exchange& exchange, std::string_view option, const Waiting& waiting) override;
    Result<std::optional<Stall>> abandon(const std::string&) override { return std::optional<Stall>(); }
    std::optional<TargetStatus> status() override;
    std::optional<TargetStatus> polledStatus() override;
    std::optional<Gauges> gauges(ValveClient::Collect collect) override;
    std::optional<std::vector<WeightedStack>> retainedSites() override;
    void beginHunt() override;
    std::optional<std::vector<Holder>> holders(bool ofHuntOnly) override;
    std::optional<int64_t> threadsRunningIn(const std::string& site) override;
    bool seemsDown() override { return false; }
    std::optional<std::string> whyDown() override { return jvm.whyDown; }
    std::optional<Problem> restart() override;

private:
    std::vector<LeakSite> leakSites() const;
    std::vector<LeakSite> leaseSites() const;
    void drainQueues();

    std::map<std::string, Handler, std::less<>> m_handlers;
    std::set<std::string> m_probes;
    Instant m_now = Instant() + std::chrono::hours(1);
    Instant m_polled;
};

} // namespace basquin::test
