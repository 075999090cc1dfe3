#include "target/Replicas.h"

#include <algorithm>
#include <set>

namespace basquin {
namespace {

constexpr size_t maxReplicas = 64;

// Each greeting has a connection of its own, since some balancers choose only once for a connection.
std::set<std::string> podsAt(const ValveAddress& address, Duration timeout, const Client::Interrupt& interrupt)
{
    std::set<std::string> pods;
    // A balancer that chooses at random would hide one more for this long about once in a thousand times.
    for (size_t sinceNews = 0; sinceNews < 7 * (pods.size() + 1) && pods.size() < maxReplicas; ++sinceNews) {
        const auto greeting = ValveClient(address, interrupt).greet(timeout);
        if (greeting.presence == ValveClient::Presence::Present && pods.insert(greeting.pod).second)
            sinceNews = 0;
        else if (greeting.failed)
            break;
    }
    return pods;
}

Result<std::shared_ptr<const Server>> serverAt(const std::string& url, const TargetSettings& settings)
{
    const auto origin = parseOrigin(url);
    if (!origin)
        return origin.problem();
    if (!origin->isLoopback() && !settings.allowRemote)
        return Problem{ExitCode::BadInput,
                       origin->host
                           + " is not this machine, and a campaign writes to its target and loads it; "
                             "add --allow-remote if it is yours to test"};
    return Server::resolve(*origin, settings.caFile);
}

void addPods(std::vector<Replica>& replicas, const ValveAddress& whole, Duration timeout,
             const Client::Interrupt& interrupt)
{
    std::vector<std::string> silent;
    for (const auto& server : whole.server->oneForEachAddress()) {
        const ValveAddress address{server, whole.token}; // each must show for itself that it has a valve
        const auto pods = podsAt(address, timeout, interrupt);
        if (pods.empty() && !server->origin().isLoopback()) // few listen on both of localhost's
            silent.push_back(server->address());
        for (const std::string& pod : pods) {
            if (std::ranges::count(replicas, pod, &Replica::name) == 0)
                replicas.push_back(
                    {{server, whole.token, "", pods.size() > 1 ? pod : "", pods.size(), address.prover}, pod});
        }
    }
    if (!replicas.empty())
        replicas.back().silentAddresses = silent;
}

} // namespace

Result<std::vector<Replica>> findReplicas(const std::vector<std::string>& urls, const TargetSettings& settings,
                                          const std::string& token, ValveTarget::Valve valve, Duration timeout,
                                          const Client::Interrupt& interrupt)
{
    using Presence = ValveClient::Presence;
    std::vector<std::shared_ptr<const Server>> servers; // all are allowed before any is contacted
    for (const std::string& url : urls) {
        const auto server = serverAt(url, settings);
        if (!server)
            return server.problem();
        servers.push_back(*server);
        if (servers.back()->origin().basePath != servers.front()->origin().basePath)
            return Problem{ExitCode::BadInput,
                           url + " ends in another path than " + urls.front() + "; replicas have the same"};
    }
    std::vector<Replica> replicas;
    for (const auto& server : servers) {
        const ValveAddress address{server, token};
        const auto greeting = ValveClient(address, interrupt).greet(timeout);
        const bool absent = greeting.presence == Presence::Absent;
        if (valve == ValveTarget::Valve::Optional && (absent || greeting.presence == Presence::NoToken))
            replicas.push_back({{server},
                                server->origin().authority(),
                                absent ? "the target has no valve" : "BASQUIN_TOKEN is not set"});
        else if (greeting.presence != Presence::Present)
            return Problem{ExitCode::Untrustworthy, greeting.problem};
        else if (settings.url.empty())
            replicas.push_back({address, greeting.pod});
        else
            addPods(replicas, address, timeout, interrupt);
        if (replicas.empty())
            return Problem{ExitCode::Untrustworthy, server->origin().url() + " answered once, and then no more"};
        if (replicas.back().noValveReason != replicas.front().noValveReason)
            return Problem{ExitCode::Untrustworthy,
                           "only one of " + urls.front() + " and " + server->origin().url()
                               + " has a valve; give all replicas one"};
    }
    return replicas;
}

} // namespace basquin
