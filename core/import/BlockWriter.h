#pragma once

#include "import/StepWriter.h"

namespace basquin::importing {

// A route, a sequence or the login.
struct Block {
    std::string heading; // empty for a route
    std::vector<StepText> steps;
    bool withheld = false;

    // Leaves out the headers that are declared for all requests.
    std::string text(const std::vector<std::string>& sharedHeaders) const;
};

// Calls in the order in which they were made.
using Chain = std::set<const Call*>;

// Puts calls together with those that they take values from.
class BlockWriter {
public:
    static constexpr size_t maxSteps = 30;

    BlockWriter(Tracer& tracer, StepWriter& steps, const Vault& vault, std::string contextPath);

    // The calls and all that they depend on outside the login. It stops growing once it is over maxSteps.
    Chain chainOf(const Chain& calls);
    // Before any other chain is asked for.
    void setLogin(const Call& login, const Call* bounce);
    bool inLogin(const Call& call) const { return m_login.contains(&call); }

    Block write(const Chain& chain);
    // After the other blocks, since it captures for them too.
    Block writeLogin();

private:
    // The captures of one block: their names, by the call and what they take.
    struct Scope {
        std::map<std::pair<const Call*, std::string>, std::string> names;
        std::set<std::string> taken;
    };

    Block writeSteps(const Chain& chain, Scope& scope);
    bool comesFromLogin(const Link& link) const;
    std::string nameOf(const Link& link, Scope& scope);
    bool worksForWholeRoute(const Link& link) const;

    Tracer& m_tracer;
    StepWriter& m_steps;
    const Vault& m_vault;
    std::string m_contextPath;
    Chain m_login;
    const Call* m_loginCall = nullptr;
    Scope m_loginScope;
    std::set<std::string> m_namesOutsideLogin;
};

} // namespace basquin::importing
