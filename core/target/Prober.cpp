#include "target/Prober.h"

namespace basquin {

Prober::Prober(Target& target, const Environment& environment, const RouteTable& routes, SecretMasker& secrets)
    : m_target(target)
    , m_routes(routes)
    , m_conversation(target.facts().origin, environment, Conversation::Redirects::Follow, secrets)
{
}

Firing Prober::fire(Recipe recipe, std::string_view option, const Waiting& waiting)
{
    Firing firing;
    m_conversation.start(std::move(recipe));
    while (const Request* request = m_conversation.next()) {
        Exchange& exchange = firing.exchanges.emplace_back();
        exchange.step = &m_conversation.step();
        exchange.route = m_routes.numberOf(exchange.step->route);
        exchange.hop = m_conversation.hop();
        exchange.inLogin = m_conversation.inLogin();
        exchange.request = *request;
        m_target.send(exchange, exchange.inLogin ? "" : option, waiting);
        exchange.outcome = m_conversation.receive(exchange.response);
        if (onCaptures)
            onCaptures(m_conversation.captures());
        if (exchange.stall)
            break;
    }
    firing.recipe = m_conversation.recipe();
    firing.skipped = m_conversation.skipped();
    firing.loginFailure = m_conversation.loginFailure();
    return firing;
}

} // namespace basquin
