#include "target/Prober.h"

namespace basquin {

namespace {

constexpr size_t triesPastALostReplica = 60;

} // namespace

Prober::Prober(Settings settings, RouteTable& routes, Client::Interrupt interrupt)
    : m_settings(std::move(settings))
    , m_routes(routes)
    , m_interrupt(std::move(interrupt))
{
}

void Prober::connect(const ValveAddress& address)
{
    m_address = address;
    m_valve = std::make_unique<ValveClient>(
        address, [this] { return (m_interrupt && m_interrupt()) || (!m_inFlight.empty() && m_inFlight == m_givenUp); });
    m_valve->client().limitBodies(m_settings.maxBodyBytes);
    m_conversation = std::make_unique<Conversation>(address.server->origin(), m_settings.environment,
                                                    Conversation::Redirects::Follow);
}

Firing Prober::fire(Recipe recipe, std::string_view option)
{
    Firing firing;
    m_conversation->start(std::move(recipe));
    while (const Request* request = m_conversation->next()) {
        Exchange& exchange = firing.exchanges.emplace_back();
        exchange.step = &m_conversation->step();
        exchange.route = m_routes.numberOf(*exchange.step);
        exchange.hop = m_conversation->hop();
        exchange.inLogin = m_conversation->inLogin();
        exchange.request = *request;
        size_t tries = 0;
        do
            send(exchange, exchange.inLogin ? "" : option);
        while (!m_address.pod.empty() && wasLostInBalancer(exchange) && ++tries < triesPastALostReplica);
        exchange.outcome = m_conversation->receive(exchange.response);
        if (m_settings.onCaptures)
            m_settings.onCaptures(m_conversation->captures());
        if (exchange.stall)
            break;
    }
    firing.recipe = m_conversation->recipe();
    firing.skipped = m_conversation->skipped();
    firing.loginFailure = m_conversation->loginFailure();
    return firing;
}

Firing Prober::fireAfresh(Recipe recipe, std::string_view option)
{
    m_conversation->forget();
    return fire(std::move(recipe), option);
}

std::optional<Gauges> Prober::collect()
{
    m_conversation->forget();
    return m_valve->gauges(ValveClient::Collect::AndExpireSessions);
}

void Prober::send(Exchange& exchange, std::string_view option)
{
    exchange.id = m_address.run + "-" + std::to_string(++m_requestCount);
    std::string headers;
    if (!m_address.token.empty()) {
        m_address.appendTokenHeader(headers);
        headers.append("X-Basquin-Req: ").append(exchange.id);
        headers.append("\r\nX-Basquin-Opt: route=").append(std::to_string(exchange.route));
        headers.append(option.empty() ? "" : ";").append(option).append("\r\n");
    }
    m_inFlight = exchange.id;
    const Instant start = Clock::now();
    exchange.response = std::move(m_valve->send(exchange.request, headers, m_settings.timeout));
    exchange.roundTrip = Clock::now() - start;
    m_inFlight.clear();
    if (exchange.response.failure == Failure::Cancelled && exchange.id == m_givenUp)
        exchange.response.failure = Failure::Timeout;
    if (!m_address.token.empty())
        fetchMeasurement(exchange);
}

// Only our replica would have served it, so one that never got there can be sent again, even a write.
bool Prober::wasLostInBalancer(Exchange& exchange)
{
    Response& response = exchange.response;
    if (exchange.cost || exchange.stall || response.failure == Failure::Refused
        || response.failure == Failure::Cancelled || (!response.failure && response.status < 502))
        return false;
    if (response.failure == Failure::Timeout)
        exchange.cost = m_valve->result(exchange.id, {});
    const bool neverArrived = m_valve->lastError() == "unknown-id";
    if (!response.failure) // the status is the balancer's, not the application's
        response = {.failure = Failure::Reset,
                    .failureDetail = "the balancer answered " + std::to_string(response.status)};
    if (neverArrived)
        m_valve->shiftBalancer();
    return neverArrived;
}

void Prober::fetchMeasurement(Exchange& exchange)
{
    const Response& response = exchange.response;
    if (response.failure == Failure::Timeout) {
        exchange.stall = m_valve->abandon(exchange.id);
        return;
    }
    if (response.failure == Failure::Cancelled || response.failure == Failure::Refused)
        return;
    const std::string* header = response.failure ? nullptr : response.header("X-Basquin-Cost");
    exchange.cost = header ? parseCostHeader(*header) : std::nullopt;
    if (exchange.cost)
        return;
    exchange.cost = m_valve->result(
        exchange.id, std::max<Duration>(m_settings.timeout - exchange.roundTrip, std::chrono::seconds(1)));
    if (exchange.cost)
        return;
    if (m_valve->lastError() == "still-running") // it has answered, and is still at work
        exchange.stall = m_valve->abandon(exchange.id);
    else if (m_valve->lastError() == "unknown-id")
        exchange.rejected =
            !response.failure && (response.status == 400 || response.status == 414 || response.status == 431);
    else if (m_interrupt && m_interrupt())
        exchange.response.failure = Failure::Cancelled;
}

} // namespace basquin
