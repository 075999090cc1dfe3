#pragma once

#include "http/Conversation.h"
#include "load/StuckRoutes.h"
#include "model/LoadFigures.h"
#include "model/LoadPlan.h"
#include "model/RouteTable.h"
#include "model/Tally.h"
#include "target/ValveClient.h"

#include <atomic>
#include <deque>
#include <mutex>

namespace basquin {

// What the workers of one load run share.
struct LoadShare {
    // Fixed before the workers start.
    ValveAddress address;
    std::vector<std::shared_ptr<const Server>> servers; // the users are spread over these
    Environment environment;
    LoadPlan plan;
    RouteTable routes;
    std::function<Recipe(Random&)> draw;
    std::vector<Recipe> firstPass; // each is sent once in the warm-up and once after it, before any is drawn
    std::function<void(const std::string& requestId, const Recipe&)> onSend; // may be empty
    bool mayGiveWay = false; // its threads wait for a core, rather than take one from a target on this machine
    char idMark = 'w'; // tells its requests' ids from those of other load in the same run
    Duration warmUp{};
    SecretMasker* secrets = nullptr;
    uint64_t seed = 1;
    Duration timeout{};
    size_t maxBodyBytes = ResponseParser::Expectation().maxBodyBytes;
    int workers = 1;
    Instant start;
    std::optional<Instant> end;
    std::optional<int64_t> requests;

    std::atomic<int64_t> requestsTaken = 0;
    std::atomic<size_t> firstPassTaken = 0;
    std::atomic<size_t> warmUpPassTaken = 0;
    std::atomic<int> activeUsers = std::numeric_limits<int>::max(); // the others wait
    std::atomic<bool> mayStandIn = false; // more users would only swamp a target that is slow because it is busy
    std::atomic<bool> closing = false; // send no more, and let what is in flight run to its time-out
    std::atomic<bool> stop = false; // the same, but it gets only a moment
    std::atomic<bool> loginInDoubt = true; // a user that a fresh login did not help then waits before the next
    std::atomic<bool> paused = false;
    std::atomic<int> running = 0;

    std::mutex mutex; // guards the rest
    Tally tally;
    std::vector<Incident> incidents;
    std::vector<uint64_t> fingerprints; // of inputs that were answered
    Instant lastAnswer;
    Instant finished;
    int64_t unsent = 0; // due before the end, and never sent
    int64_t late = 0; // sent well after they were due
    int64_t timeoutsWhileSaturated = 0;
    double cpuSeconds = 0;
    bool saturated = false; // a worker used all of its core
    int64_t standIns = 0; // users who took the place of one that was stuck
};

// One thread's virtual users.
class LoadWorker {
public:
    LoadWorker(LoadShare& share, int index);
    ~LoadWorker();

    void run();

private:
    struct User;

    void offer(User& user);
    void dispatchDue();
    bool admit(User& user, Instant due);
    Recipe nextRecipe(const User& user);
    bool isShunned(const Recipe& recipe) const;
    // Empty if every draw leads to a route that is stuck.
    std::optional<Recipe> drawUnshunned();
    void replaceStuckUsers(Instant now);
    void send(User& user);
    void receive(User& user, const Response& response);
    void count(User& user, const Response& response, const Conversation::Outcome& outcome, Instant now);
    void noteIncident(User& user, const Response& response, const Conversation::Outcome& outcome);
    void tick();
    void resume(Duration pause);
    void handOver(Instant now);
    Instant nextDue() const { return m_start + m_share.plan.dueTime(m_slot); }

    LoadShare& m_share;
    // A pause moves these on.
    Instant m_start;
    Instant m_measuredFrom;
    std::optional<Instant> m_end;
    std::optional<Instant> m_pausedAt;
    const std::string m_idPrefix;
    Random m_random;
    EventLoop m_loop;
    std::vector<std::unique_ptr<User>> m_users;
    std::deque<User*> m_idle; // waiting for a slot at a fixed rate, or for a pause to end
    int64_t m_slot; // workers take the schedule's slots in turn
    bool m_alarmSet = false;
    bool m_givesWay = false;
    int m_inFlight = 0;
    StuckRoutes m_stuckRoutes;
    int m_standIns = 0; // for users who are still stuck
    std::optional<Instant> m_closedAt; // nothing more is sent

    uint64_t m_requestCount = 0;
    std::string m_headers;
    Tally m_tally;
    std::vector<Incident> m_incidents;
    std::map<std::tuple<int, Incident::Type, int>, int> m_incidentCounts;
    std::vector<Instant> m_firstAnswerAt; // by route
    std::vector<uint64_t> m_fingerprints;
    size_t m_fingerprintsTaken = 0;
    Instant m_lastAnswer;
    int64_t m_late = 0;
    int64_t m_timeouts = 0;
    Instant m_cpuReadAt;
    double m_cpuSeconds = 0;
};

} // namespace basquin
