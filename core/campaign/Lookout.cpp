#include "campaign/Lookout.h"

namespace basquin {

using namespace std::chrono_literals;

Lookout::Lookout(Target& watched, ThreadWatch threadWatch, Client::Interrupt interrupt)
    : target(watched)
    , threads(std::move(threadWatch))
{
    if (!target.handshake())
        return;
    valve.emplace(target.address(), std::move(interrupt));
    m_thread = std::jthread([this, address = target.address()](const std::stop_token& stop) { poll(address, stop); });
}

std::optional<TargetStatus> Lookout::take()
{
    const std::lock_guard lock(m_mutex);
    return std::exchange(m_status, std::nullopt);
}

void Lookout::poll(const ValveAddress& address, const std::stop_token& stop)
{
    constexpr Duration period = 500ms;
    ValveClient poller(address, [&stop] { return stop.stop_requested(); });
    while (!stop.stop_requested()) {
        const Instant asked = Clock::now();
        if (auto status = poller.status(period)) {
            const std::lock_guard lock(m_mutex);
            m_status = std::move(status);
        } else {
            m_silent = true;
        }
        if (poller.lastError() == "unknown-run")
            m_restarted = true;
        while (!stop.stop_requested() && Clock::now() < asked + period)
            std::this_thread::sleep_for(50ms);
    }
}

} // namespace basquin
