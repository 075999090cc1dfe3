#pragma once

#include "model/RouteTable.h"
#include "target/Target.h"

namespace basquin {

// One visitor of a target: it fires recipes one request at a time, and follows redirects.
class Prober {
public:
    // The table must have the routes of all that is fired.
    Prober(Target& target, const Environment& environment, const RouteTable& routes, SecretMasker& secrets);

    // The option is for each request but the login's.
    Firing fire(Recipe recipe, std::string_view option = {}, const Waiting& waiting = {});
    // The next recipe gets an empty cookie jar, and logs in again.
    void forgetSession() { m_conversation.forget(); }

    // Sees what is bound after each response.
    std::function<void(const Captures&)> onCaptures;

private:
    Target& m_target;
    const RouteTable& m_routes;
    Conversation m_conversation;
};

} // namespace basquin
