#pragma once

#include "model/Finding.h"
#include "model/Summary.h"
#include "target/ValveClient.h"

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

namespace basquin {

class DashboardClient;

struct DashboardSettings {
    std::string url; // empty when there is none
    std::string campaign; // HOSTNAME when empty
};

// Tells a dashboard of one campaign, from a thread of its own, about once a second. Offering never waits. Each push has
// the whole status and all that the dashboard lacks, so one that was slow or down catches up with the next.
class Pusher {
public:
    explicit Pusher(DashboardSettings settings);

    // The valve, if there is one, counts the instructions of all the campaign's drivers.
    void offer(const Summary& summary, const std::vector<Finding>& changed, const ValveAddress& valve);
    void offerCoverage(const std::string& exec);
    // Waits at most that long for the dashboard to have it all. Says why it has not.
    [[nodiscard]] std::optional<Problem> finish(Duration patience);
    // Of the last push.
    std::optional<Problem> problem() const;

private:
    void run(const std::stop_token& stop);
    // True when the dashboard lacks nothing that was offered before it began.
    Result<bool> push(DashboardClient& dashboard, const std::stop_token& stop);

    DashboardSettings m_settings;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::optional<Summary> m_summary;
    std::map<std::string, Finding> m_findings;
    std::set<std::string> m_unsent;
    std::string m_exec;
    ValveAddress m_valve;
    bool m_finishing = false;
    bool m_delivered = false;
    std::optional<Problem> m_problem;

    // For the pushing thread.
    std::string m_sentExec;
    std::optional<std::pair<int64_t, int64_t>> m_counted; // the probes of all the drivers, and their instructions
    Instant m_countedAt;

    std::jthread m_thread;
};

} // namespace basquin
