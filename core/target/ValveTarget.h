#pragma once

#include "target/StatusPoller.h"
#include "target/Target.h"
#include "target/TargetSettings.h"

namespace basquin {

struct Replica;

// A real server, ours or someone else's, and one campaign's standing with its valve.
class ValveTarget final : public Target {
public:
    enum class Valve { Required, Optional };

    // One for each replica, and so at least one. Once `stopped` says so, it waits only briefly for anything.
    static Result<std::vector<std::unique_ptr<ValveTarget>>>
    openAll(const TargetSettings& settings, const RunOptions& options, Valve valve, const Client::Interrupt& stopped);
    // One replica: the first of those preferred that is still there, or else any.
    static Result<std::unique_ptr<ValveTarget>> open(const TargetSettings& settings, const RunOptions& options,
                                                     Valve valve, const Client::Interrupt& stopped,
                                                     const std::vector<std::string>& preferred = {});
    ~ValveTarget() override;

    // Ends its standing, and begins another campaign's on the same server. Replicas get the same run.
    [[nodiscard]] std::optional<Problem> beginAnother(const RunOptions& options, const std::string& run);
    // It is not restarted from now on, though we launched it.
    void keepRunning() { m_facts.launched = false; }
    // Polls its valve from now on, also after a restart.
    void poll(StatusPoller::Watching watching);
    void limitBodies(size_t maxBytes);

    const TargetFacts& facts() const override { return m_facts; }
    Instant now() const override { return Clock::now(); }
    void sleep(Duration duration) override { std::this_thread::sleep_for(duration); }
    void send(Exchange& exchange, std::string_view option, const Waiting& waiting) override;
    Result<std::optional<Stall>> abandon(const std::string& requestId) override;
    std::optional<TargetStatus> status() override;
    std::optional<TargetStatus> polledStatus() override { return m_poller ? m_poller->take() : std::nullopt; }
    std::optional<Gauges> gauges(ValveClient::Collect collect) override { return control().gauges(collect); }
    std::optional<std::vector<WeightedStack>> retainedSites() override { return control().retainedSites(); }
    void beginHunt() override { control().beginHunt(); }
    std::optional<std::vector<Holder>> holders(bool ofHuntOnly) override { return control().holders(ofHuntOnly); }
    std::optional<LoadProfile> profile(std::optional<Duration> nextAfter) override;
    std::optional<Check> beginRaceHunt(const RaceHuntOptions& options) override;
    std::optional<RaceReport> races(int focusRoute) override { return control().races(focusRoute); }
    std::optional<RaceReport> endRaceHunt() override { return control().endRaceHunt(); }
    std::optional<int64_t> threadsRunningIn(const std::string& site) override
    {
        return control().threadsRunningIn(site);
    }
    bool seemsDown() override { return m_poller && (m_poller->takeSilence() || m_poller->forgotten()); }
    std::optional<std::string> whyDown() override;
    std::optional<Problem> restart() override;
    std::string polledCoverage() const override { return m_poller ? m_poller->exec() : std::string(); }
    std::optional<std::string> coverage() override { return control().exec(); }
    std::optional<std::string> coverageXml() override { return control().xmlReport(); }
    void mergeCoverage(const std::string& exec) override { control().merge(exec); }
    std::optional<std::string> describe() override { return control().describe(); }
    std::string logTail() const override;
    ValveAddress address() const override { return m_address; }

private:
    ValveTarget(TargetSettings settings, RunOptions options, Valve valve, Client::Interrupt stopped);

    std::string launchedUrl() const;
    // Launches Tomcat first, if it is ours.
    Result<std::vector<Replica>> locate();
    std::optional<Problem> begin(const Replica& replica, const std::string& run);
    ValveClient& control();
    bool givesUp() const;
    void sendOnce(Exchange& exchange, std::string_view option);
    bool wasLostInBalancer(Exchange& exchange);
    void measureStream(Exchange& exchange);
    void fetchMeasurement(Exchange& exchange);

    TargetSettings m_settings;
    RunOptions m_options;
    Valve m_need = Valve::Required;
    Client::Interrupt m_stopped;
    size_t m_maxBodyBytes = ResponseParser::Expectation().maxBodyBytes;
    std::optional<StatusPoller::Watching> m_watching;

    std::unique_ptr<Tomcat> m_tomcat;
    std::string m_logBeforeRestart;
    TargetFacts m_facts;
    ValveAddress m_address;
    std::unique_ptr<ValveClient> m_valve;
    std::unique_ptr<StatusPoller> m_poller;

    uint64_t m_requestCount = 0;
    Instant m_controlCallBegan;
    // While a request of the application's is being sent and measured.
    const Waiting* m_waiting = nullptr;
    std::string m_inFlight;
};

} // namespace basquin
