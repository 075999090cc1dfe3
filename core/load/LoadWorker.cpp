#include "load/LoadWorker.h"

#include "http/ResponseExcerpt.h"
#include "http/Tallying.h"

#include <pthread.h>
#include <utility>

namespace basquin {
namespace {

using namespace std::chrono_literals;

// Over less, a busy moment would pass for a saturated core.
constexpr Duration cpuPeriod = 250ms;
// How long requests in flight may take once the run has been stopped.
constexpr Duration closingGrace = 2s;
constexpr Duration lateAfter = 50ms;
// A dead target would otherwise be asked as fast as it can refuse.
constexpr Duration pauseAfterRefusal = 50ms;
constexpr size_t maxFingerprints = 4096;
constexpr int incidentsOfOneSort = 4;
constexpr int serverErrorsOfOneSort = 16; // one route may have several causes
constexpr int leastStandIns = 32;
constexpr double saturatedShare = 0.9;

double threadCpuSeconds()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

// The thread keeps its share of the cores, but no longer interrupts another when it is woken. So it wakes for several
// answers at a time. Where that is refused, it only takes more CPU.
void giveWay()
{
    const sched_param noPriority{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &noPriority);
}

} // namespace

struct LoadWorker::User {
    User(LoadWorker& worker, int userIndex, size_t serverIndex, Instant joins)
        : index(userIndex)
        , server(serverIndex % worker.m_share.servers.size())
        , authority(worker.m_share.servers[server]->origin().authority())
        , conversation(worker.m_share.servers[server]->origin(), worker.m_share.environment,
                       Conversation::Redirects::Read, *worker.m_share.secrets)
        , connection(worker.m_loop, worker.m_share.servers[server],
                     [&worker, this](Response& response) { worker.receive(*this, response); })
        , wakesAt(joins)
    {
        connection.stampArrivals();
    }

    int index;
    size_t server;
    std::string authority;
    bool turnedAway = false;
    Conversation conversation;
    Connection connection;
    std::optional<Instant> wakesAt;
    const Request* request = nullptr;
    int route = -1;
    uint64_t number = 0;
    Instant due;
    Instant sent;
    bool measured = false;
    bool stuck = false;
    bool replaced = false; // it leaves once its recipe is over
};

LoadWorker::LoadWorker(LoadShare& share, int index)
    : m_share(share)
    , m_start(share.start)
    , m_measuredFrom(share.start + share.warmUp)
    , m_end(share.end)
    , m_idPrefix(share.address.run + "-" + std::to_string(index) + share.idMark)
    , m_random(Random(share.seed + static_cast<uint64_t>(index)).next())
    , m_slot(index)
    , m_stuckRoutes(share.routes.all().size())
    , m_firstAnswerAt(share.routes.all().size(), Instant::max())
    , m_cpuReadAt(m_measuredFrom)
{
    for (int user = index; user < share.plan.users(); user += share.workers)
        m_users.push_back(std::make_unique<User>(
            *this, user, user, share.start + (share.plan.rate ? Duration() : share.plan.joinTime(user))));
}

LoadWorker::~LoadWorker() = default;

void LoadWorker::run()
{
    m_loop.runUntil([this] { return m_closedAt && m_inFlight == 0; }, [this] { tick(); });
    handOver(Clock::now());
    const std::lock_guard lock(m_share.mutex);
    m_share.finished = Clock::now();
    for (; m_share.plan.rate && m_end && !m_share.closing && !m_share.requests && nextDue() < *m_end;
         m_slot += m_share.workers)
        m_share.unsent += nextDue() >= m_measuredFrom ? 1 : 0;
}

// The user is ready for its next request.
void LoadWorker::offer(User& user)
{
    if (user.replaced && !user.request)
        return;
    if (user.index >= m_share.activeUsers) {
        user.wakesAt = Clock::now();
    } else if (m_share.plan.rate || m_pausedAt) {
        m_idle.push_back(&user);
        dispatchDue();
    } else if (admit(user, Clock::now())) {
        send(user);
    }
}

// A slot that is due while no user is free waits, and its latency counts from when it was due all the same.
void LoadWorker::dispatchDue()
{
    while (!m_idle.empty() && !m_closedAt && !m_pausedAt) {
        const Instant due = nextDue();
        if (due > Clock::now() && due < m_end.value_or(Instant::max())) {
            if (!std::exchange(m_alarmSet, true)) {
                m_loop.setAlarm(due, [this] {
                    m_alarmSet = false;
                    dispatchDue();
                });
            }
            return;
        }
        User& user = *m_idle.front();
        if (!admit(user, due))
            return;
        m_idle.pop_front();
        m_slot += m_share.workers;
        send(user);
    }
}

bool LoadWorker::admit(User& user, Instant due)
{
    user.due = due;
    user.sent = m_share.plan.rate ? Clock::now() : due;
    user.measured = due >= m_measuredFrom;
    const bool over = m_closedAt || m_share.closing || (m_end && due >= *m_end)
        || (user.measured && m_share.requests && m_share.requestsTaken++ >= *m_share.requests);
    if (over && !m_closedAt)
        m_closedAt = Clock::now();
    m_late += !over && user.measured && user.sent - due > lateAfter ? 1 : 0;
    return !over;
}

Recipe LoadWorker::nextRecipe(const User& user)
{
    auto& taken = user.measured ? m_share.firstPassTaken : m_share.warmUpPassTaken;
    if (const size_t turn = taken < m_share.firstPass.size() ? taken++ : SIZE_MAX; turn < m_share.firstPass.size())
        return m_share.firstPass[turn];
    auto recipe = m_stuckRoutes.any() ? drawUnshunned() : std::nullopt;
    return recipe ? std::move(*recipe) : m_share.draw(m_random);
}

bool LoadWorker::isShunned(const Recipe& recipe) const
{
    return std::ranges::any_of(recipe.steps, [this](const auto& step) {
        return m_stuckRoutes.isShunned(m_share.routes.numberOf(step->route));
    });
}

std::optional<Recipe> LoadWorker::drawUnshunned()
{
    constexpr int draws = 64;
    for (int draw = 0; draw < draws; ++draw) {
        if (Recipe recipe = m_share.draw(m_random); !isShunned(recipe))
            return recipe;
    }
    return std::nullopt;
}

// A search for the limit overloads on purpose, and must have just the users that it says.
void LoadWorker::replaceStuckUsers(Instant now)
{
    m_standIns -=
        static_cast<int>(std::erase_if(m_users, [](const auto& user) { return user->replaced && !user->request; }));
    if (m_closedAt || m_pausedAt || m_share.plan.findLimit)
        return;
    std::vector<User*> stuck;
    for (const auto& user : m_users) {
        if (!user->stuck && user->connection.busy() && m_stuckRoutes.becomesStuck(user->route, now - user->sent))
            user->stuck = true;
        if (user->stuck && !user->replaced)
            stuck.push_back(user.get());
    }
    const int most = std::max(m_share.plan.users(), leastStandIns) / m_share.workers;
    for (User* user : stuck) {
        if (!m_share.mayStandIn || m_standIns >= most || !drawUnshunned())
            return;
        user->replaced = true;
        ++m_standIns;
        m_users.push_back(std::make_unique<User>(*this, user->index, user->server, now));
        const std::lock_guard lock(m_share.mutex);
        ++m_share.standIns;
    }
}

void LoadWorker::send(User& user)
{
    Conversation& conversation = user.conversation;
    // A recipe's first step can only be skipped by a shared header's capture, which is left out instead, or a login's.
    for (int attempt = 0; !user.request; ++attempt) {
        conversation.start(nextRecipe(user));
        m_tally.iterations += user.measured ? 1 : 0;
        user.request = conversation.next();
        if (attempt == 1000)
            return void(m_closedAt = Clock::now());
    }
    user.route = m_share.routes.numberOf(conversation.step().route);
    user.number = ++m_requestCount;
    m_headers.clear();
    if (!m_share.address.token.empty()) {
        m_share.address.appendTokenHeader(m_headers);
        m_headers.append("X-Basquin-Req: ").append(m_idPrefix);
        m_headers.append(std::to_string(user.number))
            .append("\r\nX-Basquin-Opt: load;route=")
            .append(std::to_string(user.route))
            .append("\r\n");
    }
    serialise(user.connection.outgoing(), *user.request, user.authority, m_headers);
    if (m_share.onSend)
        m_share.onSend(m_idPrefix + std::to_string(user.number), conversation.recipe());
    ++m_inFlight;
    m_stuckRoutes.sent(user.route);
    user.connection.send({user.request->method == "HEAD", conversation.needsBody(), m_share.maxBodyBytes});
}

void LoadWorker::count(User& user, const Response& response, const Conversation::Outcome& outcome, Instant now)
{
    Instant& firstAnswer = m_firstAnswerAt[static_cast<size_t>(user.route)];
    const bool cold = user.due < firstAnswer;
    if (!response.failure)
        firstAnswer = std::min(firstAnswer, now);
    // What the warm-up sent counts if it outlasts the run, or fails where nobody asked for it to be left out. So does a
    // login, which may not be needed again.
    user.measured |= (m_end && now >= *m_end) || (response.failure && now >= m_measuredFrom);
    if (!user.measured && !outcome.inLogin && (!response.failure || m_share.plan.warmUp))
        return;
    // One that was cut off took at least this long; leaving it out would flatter the percentiles.
    const bool timed = user.measured
        && (!response.failure || response.failure == Failure::Timeout || response.failure == Failure::Cancelled);
    const Conversation& conversation = user.conversation;
    countRequest(m_tally, user.route,
                 {conversation.step(), conversation.recipe(), response, outcome, *m_share.secrets,
                  timed ? std::optional(now - user.due) : std::nullopt});
    if (timed && cold)
        m_tally.route(user.route).coldLatency.record(now - user.due);
    m_timeouts += response.failure == Failure::Timeout ? 1 : 0;
}

void LoadWorker::receive(User& user, const Response& response)
{
    // A stamp keeps this thread's own delay out of the latency, so only then may it give way.
    const auto arrival = user.connection.arrival();
    if (arrival && m_share.mayGiveWay && !std::exchange(m_givesWay, true))
        giveWay();
    const Instant now = arrival > user.sent ? *arrival : Clock::now();
    --m_inFlight;
    m_stuckRoutes.ended(user.route, now - user.sent, response.failure == Failure::Timeout,
                        std::exchange(user.stuck, false));
    Conversation& conversation = user.conversation;
    const Conversation::Outcome& outcome = conversation.receive(response);
    if (response.status != 0)
        m_lastAnswer = std::max(m_lastAnswer, now);
    count(user, response, outcome, now);
    if (response.failure || response.status >= 500 || outcome.verdict == Verdict::Refused)
        noteIncident(user, response, outcome);

    user.turnedAway = response.failure == Failure::Refused || response.failure == Failure::Unreachable;
    user.request = conversation.next();
    if (!user.request && user.measured) {
        if (m_fingerprintsTaken < maxFingerprints && !response.failure && !conversation.loginFailure()
            && conversation.skipped().empty()) {
            m_fingerprints.push_back(conversation.recipe().fingerprint());
            ++m_fingerprintsTaken;
        }
        for (const Step* step : conversation.skipped())
            ++m_tally.route(m_share.routes.numberOf(step->route)).captureMisses;
    }
    if (conversation.loginFailure() && !(response.failure && m_share.servers.size() > 1))
        m_incidents.push_back(
            {Incident::Type::LoginFailed, user.route, response.status, "", {}, {}, *conversation.loginFailure()});
    if (conversation.loginFailure() || (outcome.deniedAfterLogin && m_share.loginInDoubt)
        || (response.failure && response.status == 0 && now - user.sent < pauseAfterRefusal
            && response.failure != Failure::Reset && response.failure != Failure::Malformed))
        user.wakesAt = now + pauseAfterRefusal;
    else
        offer(user);
}

void LoadWorker::noteIncident(User& user, const Response& response, const Conversation::Outcome& outcome)
{
    using Type = Incident::Type;
    const Type type = response.failure == Failure::Timeout ? Type::Timeout
        : response.failure == Failure::Cancelled           ? Type::Unfinished
        : response.failure                                 ? Type::Failed
        : outcome.verdict == Verdict::Refused              ? Type::Refused
                                                           : Type::ServerError;
    if (++m_incidentCounts[{user.route, type, response.status}]
        > (type == Type::ServerError ? serverErrorsOfOneSort : incidentsOfOneSort))
        return;
    m_incidents.push_back({type, user.route, response.status, m_idPrefix + std::to_string(user.number),
                           Clock::now() - user.sent, user.conversation.recipe(),
                           response.failure ? response.failureDetail : responseExcerpt(response, *m_share.secrets)});
}

void LoadWorker::tick()
{
    const Instant now = Clock::now();
    if (m_share.paused && !m_pausedAt)
        m_pausedAt = now;
    else if (!m_share.paused && m_pausedAt)
        resume(now - *m_pausedAt);
    // A schedule that is behind gets a moment to catch up.
    const Instant end = m_end && !m_pausedAt ? *m_end + (m_share.plan.rate ? lateAfter : Duration()) : Instant::max();
    if (!m_closedAt && (m_share.closing || now >= end))
        m_closedAt = now;
    replaceStuckUsers(now);
    for (auto& user : m_users) {
        if (user->wakesAt && *user->wakesAt <= now && !m_pausedAt) {
            if (user->turnedAway && !user->replaced
                && m_share.servers.size() > 1) // it starts afresh on the next replica
                user = std::make_unique<User>(*this, user->index, user->server + 1, now);
            user->wakesAt.reset();
            offer(*user);
        } else if (user->connection.busy() && now - user->sent >= m_share.timeout) {
            user->connection.abort(Failure::Timeout,
                                   "no whole response within " + millisecondsText(millisecondsOf(m_share.timeout)));
        } else if (m_closedAt && m_share.stop && now - *m_closedAt >= closingGrace) {
            user->connection.abort(Failure::Cancelled, "still unanswered when the run ended");
        }
    }
    if (now < m_measuredFrom)
        m_cpuSeconds = threadCpuSeconds();
    handOver(now); // on every tick, or the timeline would file requests under the wrong second
}

void LoadWorker::resume(Duration pause)
{
    m_pausedAt.reset();
    m_start += pause;
    m_measuredFrom += pause;
    if (m_end)
        *m_end += pause;
    for (const auto& user : m_users) {
        if (user->wakesAt)
            *user->wakesAt += pause;
    }
    for (User* user : std::exchange(m_idle, {}))
        offer(*user);
}

void LoadWorker::handOver(Instant now)
{
    const std::lock_guard lock(m_share.mutex);
    m_share.tally.drain(m_tally);
    std::move(m_incidents.begin(), m_incidents.end(), std::back_inserter(m_share.incidents));
    m_incidents.clear();
    m_share.fingerprints.insert(m_share.fingerprints.end(), m_fingerprints.begin(), m_fingerprints.end());
    m_fingerprints.clear();
    m_share.lastAnswer = std::max(m_share.lastAnswer, m_lastAnswer);
    m_share.late += std::exchange(m_late, 0);
    const Duration period = now - m_cpuReadAt;
    if (period < (m_closedAt ? Duration() : cpuPeriod))
        return;
    m_cpuReadAt = now;
    const double before = std::exchange(m_cpuSeconds, threadCpuSeconds());
    const double share = period >= cpuPeriod ? (m_cpuSeconds - before) / secondsOf(period) : 0;
    m_share.cpuSeconds += m_cpuSeconds - before;
    m_share.saturated |= share > saturatedShare;
    m_share.timeoutsWhileSaturated += share > saturatedShare ? m_timeouts : 0;
    m_timeouts = 0;
}

} // namespace basquin
