#pragma once

#include "target/Exchange.h"

#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>

namespace basquin {

// A thread for each replica, so that all can have a request in flight. A thread is handed a job and hands back its
// firing, and touches nothing of the campaign's meanwhile but that replica's prober.
class FiringThreads {
public:
    using Job = std::function<Firing()>;
    struct Done {
        size_t replica = 0;
        Firing firing;
        Duration took{};
    };

    explicit FiringThreads(size_t replicas);

    // That replica must have no job.
    void start(size_t replica, Job job);
    std::optional<Done> awaitAny(Duration limit);

private:
    void work(size_t replica, const std::stop_token& stop);

    std::mutex m_mutex;
    std::deque<std::condition_variable_any> m_jobGiven; // by replica
    std::condition_variable m_jobDone;
    std::vector<Job> m_jobs;
    std::deque<Done> m_done;
    std::vector<std::jthread> m_threads;
};

} // namespace basquin
