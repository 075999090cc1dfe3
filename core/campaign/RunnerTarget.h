#pragma once

#include "target/Target.h"
#include <thread>

namespace basquin {

// The in-process runner, as detectors see it. It fires by itself, so this only repeats what it has reported.
class RunnerTarget final : public Target {
public:
    RunnerTarget() { m_facts.handshake = Handshake{.allocation = true}; }

    std::optional<TargetStatus> lastStatus;
    std::optional<std::string> untimelyEnd;
    std::string output;

    const TargetFacts& facts() const override { return m_facts; }
    Instant now() const override { return Clock::now(); }
    void sleep(Duration duration) override { std::this_thread::sleep_for(duration); }
    void send(Exchange& exchange, std::string_view /*option*/, const Waiting& /*waiting*/) override
    {
        exchange.response.failure = Failure::Refused;
    }
    Result<std::optional<Stall>> abandon(const std::string& /*requestId*/) override { return std::optional<Stall>(); }
    std::optional<TargetStatus> status() override { return lastStatus; }
    std::optional<TargetStatus> polledStatus() override { return std::nullopt; }
    std::optional<Gauges> gauges(ValveClient::Collect /*collect*/) override { return std::nullopt; }
    std::optional<std::vector<WeightedStack>> retainedSites() override { return std::nullopt; }
    std::optional<int64_t> threadsRunningIn(const std::string& /*site*/) override { return std::nullopt; }
    bool seemsDown() override { return untimelyEnd.has_value(); }
    std::optional<std::string> whyDown() override { return untimelyEnd; }
    std::optional<Problem> restart() override
    {
        return Problem{ExitCode::Untrustworthy, "the runner is never restarted"};
    }
    std::string logTail() const override { return output; }

private:
    TargetFacts m_facts;
};

} // namespace basquin
