#include "fleet/Pusher.h"

#include "fleet/DashboardClient.h"
#include "store/RecordJson.h"
#include "store/SummaryJson.h"

#include <QDateTime>
#include <QSysInfo>

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr size_t findingsInOnePush = 200;
// Counting costs the target an analysis of all its classes.
constexpr Duration countPeriod = 15s;

} // namespace

Pusher::Pusher(DashboardSettings settings)
    : m_settings(std::move(settings))
{
    if (m_settings.campaign.empty())
        m_settings.campaign = qEnvironmentVariable("HOSTNAME", QSysInfo::machineHostName()).toStdString();
    m_thread = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void Pusher::offer(const Summary& summary, const std::vector<Finding>& changed, const ValveAddress& valve)
{
    const std::lock_guard lock(m_mutex);
    m_summary = summary;
    m_valve = valve;
    for (const Finding& finding : changed) {
        m_findings[finding.id] = finding;
        m_unsent.insert(finding.id);
    }
}

void Pusher::offerCoverage(const std::string& exec)
{
    const std::lock_guard lock(m_mutex);
    if (!exec.empty())
        m_exec = exec;
}

std::optional<Problem> Pusher::finish(Duration patience)
{
    std::unique_lock lock(m_mutex);
    m_finishing = true;
    m_changed.notify_all();
    if (m_changed.wait_for(lock, patience, [this] { return m_delivered; }))
        return std::nullopt;
    return m_problem.value_or(Problem{ExitCode::Untrustworthy, "the dashboard at " + m_settings.url + " is too slow"});
}

std::optional<Problem> Pusher::problem() const
{
    const std::lock_guard lock(m_mutex);
    return m_problem;
}

void Pusher::run(const std::stop_token& stop)
{
    DashboardClient dashboard(m_settings.url, dashboardToken(), [&stop] { return stop.stop_requested(); });
    std::unique_lock lock(m_mutex);
    while (!stop.stop_requested() && !m_delivered) {
        const bool last = m_finishing;
        Result<bool> whole = true;
        if (m_summary) {
            lock.unlock();
            whole = push(dashboard, stop);
            lock.lock();
        }
        m_problem = whole ? std::nullopt : std::optional(whole.problem());
        m_delivered = last && whole && *whole;
        m_changed.notify_all();
        if (!whole || (*whole && !last))
            m_changed.wait_for(lock, stop, 1s, [&] { return m_finishing != last; });
    }
}

Result<bool> Pusher::push(DashboardClient& dashboard, const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    const Summary summary = *m_summary;
    const std::string exec = m_exec;
    const ValveAddress valve = m_valve;
    std::vector<Finding> findings;
    while (!m_unsent.empty() && findings.size() < findingsInOnePush)
        findings.push_back(m_findings.at(m_unsent.extract(m_unsent.begin()).value()));
    const bool allSent = m_unsent.empty();
    const size_t findingCount = m_findings.size();
    lock.unlock();

    Json body{
        {"protocol", dashboardProtocol},
        {"campaign", m_settings.campaign},
        {"sequence", QDateTime::currentMSecsSinceEpoch()},
        {"summary", toJson(summary)},
        {"findings", Json::array()},
        {"counted", m_counted},
        {"canCount",
         summary.coverage && !valve.token.empty() && (summary.exitCode || Clock::now() - m_countedAt > countPeriod)}};
    for (const Finding& finding : findings)
        body["findings"].push_back(toJson(finding));
    if (exec != m_sentExec)
        body["exec"] = exec;
    auto reply = dashboard.call("push", body);

    lock.lock();
    if (!reply) {
        for (const Finding& finding : findings)
            m_unsent.insert(finding.id);
        return reply.problem();
    }
    // A dashboard that has lost its data is told everything again.
    const bool lacksFindings = allSent && (*reply)["findings"] < findingCount;
    for (auto each = m_findings.begin(); lacksFindings && each != m_findings.end(); ++each)
        m_unsent.insert(each->first);
    lock.unlock();
    if (!(*reply)["findings"].is_number())
        return Problem{ExitCode::Untrustworthy, m_settings.url + " is not a Basquin dashboard"};
    m_sentExec = (*reply)["hasExec"] == true ? exec : "";

    std::optional<int64_t> covered;
    if ((*reply)["union"].is_string() && (*reply)["probes"].is_number_integer()) {
        m_countedAt = Clock::now();
        covered = ValveClient(valve, [&stop] { return stop.stop_requested(); }).countTogetherWith((*reply)["union"]);
        if (covered)
            m_counted = {(*reply)["probes"], *covered};
    }
    return allSent && !lacksFindings && m_sentExec == exec && !covered;
}

} // namespace basquin
