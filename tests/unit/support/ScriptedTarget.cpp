#include "support/ScriptedTarget.h"

#include "grammar/Encoding.h"

#include <algorithm>

namespace basquin::test {
namespace {

constexpr Duration leakGrace = std::chrono::seconds(3);
constexpr Duration spinProof = std::chrono::seconds(4);

Stack applicationStack()
{
    return {"java.util.ArrayList.add(ArrayList.java:1)", "* shop.Page.run(Page.java:7)"};
}

int64_t wholeMillisecondsOf(Duration duration)
{
    return std::chrono::duration_cast<std::chrono::milliseconds>(duration).count();
}

} // namespace

std::optional<std::string> ScriptedTarget::Call::parameter(const std::string& name) const
{
    if (cost.hints)
        cost.hints->parameters.push_back(name);
    const std::string fields =
        std::string(splitOnce(exchange.request.target, '?').second) + "&" + exchange.request.body;
    for (const auto field : split(fields, '&')) {
        if (splitOnce(field, '=').first == name)
            return percentDecoded(splitOnce(field, '=').second, true);
    }
    return std::nullopt;
}

std::string ScriptedTarget::Call::header(std::string_view name) const
{
    for (const auto& [given, value] : exchange.request.headers) {
        if (equalsIgnoringCase(given, name))
            return value;
    }
    return {};
}

bool ScriptedTarget::Call::equals(const std::optional<std::string>& value, const std::string& constant) const
{
    if (cost.hints)
        cost.hints->compared.push_back(constant);
    return value == constant;
}

void ScriptedTarget::Call::covers(const std::string& probe) const
{
    cost.newProbes = cost.newProbes.value_or(0) + (target.m_probes.insert(probe).second ? 1 : 0);
}

void ScriptedTarget::Call::takes(double milliseconds) const
{
    cost.ns = static_cast<int64_t>(milliseconds * 1e6);
    cost.figures[indexOf(Metric::CpuTime)] = cost.ns;
}

void ScriptedTarget::Call::allocates(int64_t bytes) const
{
    cost.figures[indexOf(Metric::Allocation)] = bytes;
    cost.sites = {{bytes, applicationStack()}};
}

void ScriptedTarget::Call::keeps(int64_t bytes, const std::string& bound) const
{
    kept.bound = bound;
    kept.sampled.steadyBytes = kept.sampled.bytes += bytes;
    kept.sampled.leftBy = std::min(kept.sampled.steadyRequests, kept.sampled.bytes / kept.sampled.intervalBytes);
    allocates(bytes + 1000);
    jvm.retainedBytes += bytes;
    target.mostRetainedBytes = std::max(target.mostRetainedBytes, jvm.retainedBytes);
    if (jvm.retainedBytes > target.maxHeapBytes)
        killsJvm();
}

void ScriptedTarget::Call::throws(const std::string& type, int status) const
{
    response.status = status;
    cost.exception = Thrown{type, "it broke", "shop.Page.run", applicationStack()};
}

void ScriptedTarget::Call::redirects(const std::string& location) const
{
    response.status = 302;
    response.headers.emplace_back("Location", location);
}

void ScriptedTarget::Call::hangs() const
{
    response = {.failure = Failure::Timeout, .failureDetail = "no whole response in time"};
    exchange.stall = Stall{.kind = "hang", .thread = "exec-1", .site = "shop.Page.run", .stack = applicationStack()};
}

void ScriptedTarget::Call::leaves(const std::string& kind, Duration life) const
{
    ++(kind == "thread-leak" ? cost.threads : cost.executors);
    jvm.threads.push_back({kind, exchange.route, exchange.id, target.now(), target.now() + life});
}

void ScriptedTarget::Call::stalls(const std::string& kind, bool attributed, Duration life) const
{
    ++cost.tasks;
    const Stall stall{.kind = kind,
                      .thread = "pool-1",
                      .site = "shop.Page.run",
                      .stack = applicationStack(),
                      .route = attributed ? exchange.route : -1,
                      .requestId = attributed ? exchange.id : ""};
    jvm.stuck.push_back({stall, target.now(), target.now() + life});
}

ScriptedTarget::ScriptedTarget()
    : about{"scripted", *parseOrigin("http://127.0.0.1:1"), true,
            Handshake{.server = "scripted", .allocation = true, .below = true, .classes = 1}}
{
}

void ScriptedTarget::on(const std::string& path, Handler handler)
{
    m_handlers[path] = std::move(handler);
}

int64_t ScriptedTarget::requestsTo(std::string_view path) const
{
    return std::ranges::count_if(requests,
                                 [&](const Request& each) { return splitOnce(each.target, '?').first == path; });
}

void ScriptedTarget::send(Exchange& exchange, std::string_view option, const Waiting& waiting)
{
    exchange.id = "scripted-" + std::to_string(requests.size());
    if (jvm.whyDown || (waiting.givesUp && waiting.givesUp())) {
        exchange.response = {.failure = jvm.whyDown ? Failure::Refused : Failure::Cancelled};
        return sleep(std::chrono::milliseconds(1));
    }
    requests.push_back(exchange.request);
    Measurement cost{.newProbes = 0};
    if (option.starts_with("learn"))
        cost.hints.emplace();
    if (option == "profile=timeline")
        cost.timeline.emplace();
    const bool inHunt = option == "profile=survivors";
    Kept& kept = jvm.kept[{exchange.route, inHunt}];
    kept.sampled.route = exchange.route;
    kept.sampled.intervalBytes = inHunt ? Survivors::huntIntervalBytes : 32 * 1024;
    ++kept.sampled.steadyRequests;
    drainQueues();
    const Call call{*this, jvm, exchange, exchange.response, cost, kept};
    call.takes(1);
    call.allocates(1000);
    const auto path = splitOnce(exchange.request.target, '?').first;
    const auto handler = m_handlers.find(path);
    exchange.response.status = handler == m_handlers.end() ? 404 : 200;
    if (handler != m_handlers.end()) {
        call.covers(std::string(path));
        handler->second(call);
    }
    if (jvm.whyDown)
        exchange.response = {.failure = Failure::Reset};
    exchange.roundTrip = exchange.stall ? timeout : std::chrono::nanoseconds(cost.ns);
    sleep(exchange.roundTrip);
    if (!about.handshake || !about.handshake->allocation)
        cost.figures = {};
    if (!exchange.stall && !jvm.whyDown && measuresRequests && about.handshake)
        exchange.cost = cost;
}

std::vector<LeakSite> ScriptedTarget::leakSites() const
{
    std::map<std::pair<std::string, int>, LeakSite> sites;
    for (const StartedThread& thread : jvm.threads) {
        LeakSite& site = sites
                             .try_emplace({thread.kind, thread.route},
                                          LeakSite{thread.kind, thread.route, thread.requestId, "shop.Page.run",
                                                   "helper", applicationStack()})
                             .first->second;
        ++site.created;
        if (thread.ends <= m_now) {
            ++site.ended;
            continue;
        }
        ++site.open;
        site.oldestMs = std::max(site.oldestMs, wholeMillisecondsOf(m_now - thread.born));
        site.pending |= m_now - thread.born < leakGrace;
        site.overdue += m_now - thread.born < leakGrace ? 0 : 1;
        site.leaking = site.overdue >= 3;
    }
    std::vector<LeakSite> open;
    for (const auto& [key, site] : sites) {
        if (site.open > 0)
            open.push_back(site);
    }
    return open;
}

std::optional<TargetStatus> ScriptedTarget::status()
{
    if (!reportsStatus || jvm.whyDown || !about.handshake)
        return std::nullopt;
    TargetStatus status{
        .gauges = gauges(ValveClient::Collect::No).value_or(Gauges()), .leaks = leakSites(), .dropped = dropped};
    std::ranges::copy(leaseSites(), std::back_inserter(status.leaks));
    drainQueues();
    for (const auto& [route, queue] : jvm.queues)
        status.queues.emplace_back(queue.backlog).depth = static_cast<int64_t>(queue.depth);
    for (const auto& [stall, since, until] : jvm.stuck) {
        if (until <= m_now || m_now - since < std::chrono::seconds(1)) // the valve takes a moment to notice
            continue;
        Stall& reported = status.stalls.emplace_back(stall);
        reported.ageMs = reported.lastedMs = wholeMillisecondsOf(m_now - since);
        reported.pending = stall.pending || (stall.kind == "spin" && m_now - since < spinProof);
    }
    return status;
}

std::optional<TargetStatus> ScriptedTarget::polledStatus()
{
    if (m_now - m_polled < std::chrono::milliseconds(500))
        return std::nullopt;
    m_polled = m_now;
    return status();
}

std::optional<Gauges> ScriptedTarget::gauges(ValveClient::Collect collect)
{
    if (!reportsGauges || jvm.whyDown)
        return std::nullopt;
    Gauges gauges{20, jvm.descriptors, 4096, jvm.classes, maxHeapBytes};
    if (collect != ValveClient::Collect::No) {
        gauges.pauseMs = 20;
        for (Lease& lease : jvm.leases)
            lease.abandoned = lease.ends - lease.taken > std::chrono::hours(1);
        for (const auto& [key, kept] : jvm.kept) {
            if (about.samplesSurvivors())
                gauges.survivors.push_back(kept.sampled);
        }
        gauges.retainedBytes = measuresHeap ? std::optional(jvm.retainedBytes) : std::nullopt;
        sleep(std::chrono::milliseconds(20));
    }
    return gauges;
}

std::optional<std::vector<WeightedStack>> ScriptedTarget::retainedSites()
{
    return std::vector<WeightedStack>{{1, applicationStack()}};
}

std::optional<int64_t> ScriptedTarget::threadsRunningIn(const std::string& site)
{
    return std::ranges::count_if(
        jvm.stuck, [&](const StuckThread& each) { return each.stall.site == site && each.until > m_now; });
}

std::optional<Problem> ScriptedTarget::restart()
{
    if (!comesBack)
        return Problem{ExitCode::Untrustworthy, "it did not start"};
    ++restarts;
    jvm = {};
    sleep(std::chrono::seconds(2));
    return std::nullopt;
}

} // namespace basquin::test
