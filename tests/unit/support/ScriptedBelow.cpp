// What a scripted request does below its own code: statements, logging, connections, queues and what it keeps.
#include "support/ScriptedTarget.h"

#include <algorithm>

namespace basquin::test {
namespace {

constexpr ptrdiff_t poolSize = 4;
constexpr Duration leaseGrace = std::chrono::seconds(8);

Stack stackAt(const std::string& library, int line)
{
    return {library + "(Library.java:1)", "* shop.Page.run(Page.java:" + std::to_string(line) + ")"};
}

void addTo(Measurement& cost, Metric metric, int64_t amount)
{
    cost.figures.at(indexOf(metric)) = cost.countOf(metric) + amount;
}

void addEvent(Measurement& cost, RequestTimeline::Event event, Stack stack)
{
    if (!cost.timeline)
        return;
    event.stack = cost.timeline->stacks.size();
    cost.timeline->stacks.push_back(std::move(stack));
    cost.timeline->events.push_back(std::move(event));
}

} // namespace

void ScriptedTarget::Call::runs(const std::string& sql, int times, int64_t rowsEach, int line,
                                const std::string& type) const
{
    auto known = std::ranges::find(cost.operations, sql, &Operation::text);
    Operation& operation = known == cost.operations.end() ? cost.operations.emplace_back(Operation{type, sql}) : *known;
    operation.count += times;
    operation.amount += times * rowsEach;
    addTo(cost, operation.isCall() ? Metric::Calls : Metric::Statements, times);
    addTo(cost, operation.isCall() ? Metric::CallBytes : Metric::Rows, times * rowsEach);
    for (int i = 0; i < times; ++i)
        addEvent(cost, {type, sql, 0, 1000, rowsEach}, stackAt("org.h2.Statement.execute", line));
}

void ScriptedTarget::Call::logs(int64_t bytes, const std::string& type) const
{
    addTo(cost, Metric::Logged, bytes);
    ++cost.logLines;
    cost.traces += type == "trace" ? 1 : 0;
    cost.traceBytes += type == "trace" ? bytes : 0;
    addEvent(cost, {type, "it went wrong", 0, 0, bytes}, stackAt("ch.qos.logback.Logger.warn", 9));
}

bool ScriptedTarget::Call::connects() const
{
    if (std::ranges::count_if(jvm.leases, [this](const Lease& each) { return each.ends > target.now(); }) < poolSize)
        return true;
    Instant soonest = Instant::max();
    for (const Lease& lease : jvm.leases)
        soonest = lease.ends > target.now() ? std::min(soonest, lease.ends) : soonest;
    if (soonest - target.now() < target.timeout) {
        takes(millisecondsOf(soonest - target.now()));
        return true;
    }
    hangs();
    exchange.stall->drainedBy = "JDBC connection in shop.Page.run";
    for (Lease& lease : jvm.leases)
        lease.starves = true;
    return false;
}

void ScriptedTarget::Call::keepsConnection(Duration life) const
{
    ++cost.held;
    jvm.leases.push_back({exchange.route, exchange.id, target.now(), target.now() + life});
}

void ScriptedTarget::Call::enqueues(double drainsPerSecond, double limit) const
{
    const Backlog fresh{exchange.route + 1,
                        "LinkedBlockingQueue",
                        "",
                        true,
                        0,
                        exchange.route,
                        "",
                        0,
                        "shop.Page.run",
                        stackAt("java.util.Queue.offer", 11)};
    Queue& queue = jvm.queues.try_emplace(exchange.route, Queue{fresh, 0, drainsPerSecond, target.now()}).first->second;
    if (queue.depth >= limit)
        return;
    ++queue.depth;
    ++queue.backlog.added;
    ++cost.queued;
    queue.backlog.requestId = exchange.id;
}

void ScriptedTarget::drainQueues()
{
    for (auto& [route, queue] : jvm.queues)
        queue.depth =
            std::max(0.0, queue.depth - queue.drainsPerSecond * secondsOf(m_now - std::exchange(queue.drained, m_now)));
}

std::vector<LeakSite> ScriptedTarget::leaseSites() const
{
    std::map<int, LeakSite> byRoute;
    for (const Lease& lease : jvm.leases) {
        LeakSite& site = byRoute
                             .try_emplace(lease.route,
                                          LeakSite{"resource-leak", lease.route, lease.requestId, "shop.Page.run",
                                                   "Pool", stackAt("Pool.getConnection", 5)})
                             .first->second;
        std::tie(site.resource, site.scarce) = std::pair("JDBC connection", true);
        ++site.created;
        if (lease.ends <= m_now) {
            ++site.ended;
            site.longestLifeMs = static_cast<int64_t>(millisecondsOf(lease.ends - lease.taken));
            continue;
        }
        const bool lost = lease.abandoned || m_now - lease.taken >= leaseGrace;
        site.requests = ++site.open;
        site.overdue += lost ? 1 : 0;
        site.abandoned += lease.abandoned ? 1 : 0;
        site.pending |= !lost;
        site.drained |= lease.starves;
        site.enough = site.drained ? 1 : site.abandoned > 0 ? 2 : 3;
        site.leaking = site.overdue >= site.enough;
    }
    std::vector<LeakSite> sites;
    for (const auto& [route, site] : byRoute)
        sites.push_back(site);
    return sites;
}

void ScriptedTarget::beginHunt()
{
    std::erase_if(jvm.kept, [](const auto& each) { return each.first.second; });
}

std::optional<std::vector<Holder>> ScriptedTarget::holders(bool ofHuntOnly)
{
    std::vector<Holder> rows;
    for (const auto& [key, kept] : jvm.kept) {
        const Survivors& sampled = kept.sampled;
        if (sampled.bytes > 0 && (key.second || !ofHuntOnly))
            rows.push_back({sampled.route,
                            "Cache" + std::to_string(sampled.route) + ".entries → HashMap",
                            "Entry",
                            kept.bound,
                            sampled.bytes,
                            sampled.steadyRequests,
                            sampled.leftBy,
                            {{"shop.Entry", sampled.bytes}}});
    }
    sleep(std::chrono::seconds(2));
    return rows;
}

} // namespace basquin::test
