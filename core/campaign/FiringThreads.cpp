#include "campaign/FiringThreads.h"

#include <utility>

namespace basquin {

FiringThreads::FiringThreads(size_t replicas)
    : m_jobGiven(replicas)
    , m_jobs(replicas)
{
    for (size_t replica = 0; replica < replicas; ++replica)
        m_threads.emplace_back([this, replica](const std::stop_token& stop) { work(replica, stop); });
}

void FiringThreads::start(size_t replica, Job job)
{
    const std::lock_guard lock(m_mutex);
    m_jobs[replica] = std::move(job);
    m_jobGiven[replica].notify_one();
}

std::optional<FiringThreads::Done> FiringThreads::awaitAny(Duration limit)
{
    std::unique_lock lock(m_mutex);
    if (!m_jobDone.wait_for(lock, limit, [this] { return !m_done.empty(); }))
        return std::nullopt;
    Done done = std::move(m_done.front());
    m_done.pop_front();
    return done;
}

void FiringThreads::work(size_t replica, const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    while (m_jobGiven[replica].wait(lock, stop, [&] { return m_jobs[replica] != nullptr; })) {
        const Job job = std::exchange(m_jobs[replica], nullptr);
        lock.unlock();
        const Instant start = Clock::now();
        Firing firing = job();
        const Duration took = Clock::now() - start;
        lock.lock();
        m_done.push_back({replica, std::move(firing), took});
        m_jobDone.notify_one();
    }
}

} // namespace basquin
