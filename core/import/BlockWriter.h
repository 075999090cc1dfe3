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

    BlockWriter(ValueTracer& tracer, StepWriter& steps, const RecordedSecrets& secrets, std::string contextPath);

    // The calls and all that they depend on outside the login. It stops growing once it is over maxSteps.
    Chain chainOf(const Chain& calls);
    // Call this before chainOf().
    void setLogin(const Call& login, const Call* redirectToLogin);
    bool inLogin(const Call& call) const { return m_login.contains(&call); }

    Block write(const Chain& chain);
    // Call this last, since the login also captures values for the other blocks.
    Block writeLogin();

private:
    // The captures of one block: their names, by the call and what they take.
    struct Scope {
        std::map<std::pair<const Call*, std::string>, std::string> names;
        std::set<std::string> taken;
    };

    Block writeSteps(const Chain& chain, Scope& scope);
    bool comesFromLogin(const ValueSource& link) const;
    std::string nameOf(const ValueSource& link, Scope& scope);
    bool worksForWholeRoute(const ValueSource& link) const;

    ValueTracer& m_tracer;
    StepWriter& m_steps;
    const RecordedSecrets& m_secrets;
    std::string m_contextPath;
    Chain m_login;
    const Call* m_loginCall = nullptr;
    Scope m_loginScope;
    std::set<std::string> m_namesOutsideLogin;
};

} // namespace basquin::importing
