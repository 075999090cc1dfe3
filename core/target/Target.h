#pragma once

#include "model/Check.h"
#include "target/Exchange.h"
#include "target/ValveClient.h"

namespace basquin {

// What is known of a target once it has answered.
struct TargetFacts {
    std::string name; // as its valve calls itself, else its address
    Origin origin;
    bool launched = false; // by us, so that it can be restarted
    std::optional<Handshake> handshake; // empty without a valve
    std::string noValveReason;
    std::vector<std::string> silentAddresses; // of its host name, at which no valve answered

    bool samplesSurvivors() const { return handshake && handshake->survivors; }
    bool seesBelow() const { return handshake && handshake->below; }
};

// How the caller spends the wait for a response. Both are called many times a second, and either may be empty.
struct Waiting {
    std::function<bool()> givesUp; // must change nothing
    std::function<void()> showProgress;
};

// One JVM under test. ValveTarget is a real one, and the unit tests have a scripted one with a clock of its own. One
// thread at a time may use it. An empty reply means that the target gave none.
class Target {
public:
    virtual ~Target() = default;

    virtual const TargetFacts& facts() const = 0;
    virtual Instant now() const = 0;
    virtual void sleep(Duration duration) = 0;

    // Sends the exchange's request, and fills in what came of it. The option asks the valve for more, such as "learn"
    // or "profile=time"; see docs/protocol.md.
    virtual void send(Exchange& exchange, std::string_view option, const Waiting& waiting) = 0;
    // Why a request has not returned. It gives up its turn. A problem means that the valve did not answer.
    virtual Result<std::optional<Stall>> abandon(const std::string& requestId) = 0;

    virtual std::optional<TargetStatus> status() = 0;
    // The newest status that has come unasked since the last call. It never waits.
    virtual std::optional<TargetStatus> polledStatus() = 0;
    virtual std::optional<Gauges> gauges(ValveClient::Collect collect) = 0;
    virtual std::optional<std::vector<WeightedStack>> retainedSites() = 0;
    // Forgets the samples of the last hunt for retention.
    virtual void beginHunt() { }
    // What holds the survivors of the last collection. It stops the JVM for seconds.
    virtual std::optional<std::vector<Holder>> holders(bool /*ofHuntOnly*/) { return std::nullopt; }
    virtual std::optional<int64_t> threadsRunningIn(const std::string& site) = 0;
    // Ends the sampling of load and returns it. With a delay, it begins again after that.
    virtual std::optional<LoadProfile> profile(std::optional<Duration> /*nextAfter*/) { return std::nullopt; }
    // Returns why it could not begin.
    virtual std::optional<Check> beginRaceHunt(const RaceHuntOptions& /*options*/) { return Check(); }
    // The writes of that route's requests are held for longer.
    virtual std::optional<RaceReport> races(int /*focusRoute*/) { return std::nullopt; }
    // Takes its hooks out, and names the fields.
    virtual std::optional<RaceReport> endRaceHunt() { return std::nullopt; }

    // Whether its polls have given cause to ask whyDown() since the last call. It never waits.
    virtual bool seemsDown() = 0;
    // Why it no longer answers; empty if it does.
    virtual std::optional<std::string> whyDown() = 0;
    // Starts one that we launched afresh, with the coverage that it had.
    virtual std::optional<Problem> restart() = 0;

    // The rest is for targets that have it. Coverage is in JaCoCo's exec format, in Base64.
    virtual std::string polledCoverage() const { return {}; }
    virtual std::optional<std::string> coverage() { return std::nullopt; }
    virtual std::optional<std::string> coverageXml() { return std::nullopt; }
    virtual void mergeCoverage(const std::string& /*exec*/) { }
    // Its application's routes, as an OpenAPI document.
    virtual std::optional<std::string> describe() { return std::nullopt; }
    virtual std::string logTail() const { return {}; }
    // For load's own connections, and for a dashboard. It changes with a restart.
    virtual ValveAddress address() const { return {}; }
};

} // namespace basquin
