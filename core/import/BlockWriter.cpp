#include "import/BlockWriter.h"

#include "import/NameHeuristics.h"
#include "import/RecordedOutcomes.h"

#include <algorithm>

namespace basquin::importing {

std::string Block::text(const std::vector<std::string>& sharedHeaders) const
{
    const std::string indent = heading.empty() ? "" : "  ";
    std::string lines = heading.empty() ? "" : heading + "\n";
    for (const StepText& step : steps) {
        lines += indent + step.request + "\n";
        for (const std::string& header : step.headers)
            lines += std::ranges::count(sharedHeaders, header) > 0 ? "" : indent + "  @header " + header + "\n";
        for (const std::string& directive : step.directives)
            lines += indent + "  " + directive + "\n";
    }
    return lines;
}

BlockWriter::BlockWriter(ValueTracer& tracer, StepWriter& steps, const RecordedSecrets& secrets,
                         std::string contextPath)
    : m_tracer(tracer)
    , m_steps(steps)
    , m_secrets(secrets)
    , m_contextPath(std::move(contextPath))
{
}

// A page that the login fetches is fetched again by whoever needs it, since logging in changes its tokens.
bool BlockWriter::comesFromLogin(const ValueSource& link) const
{
    return inLogin(*link.source) && link.source->isWrite();
}

Chain BlockWriter::chainOf(const Chain& calls)
{
    Chain chain = calls;
    for (std::vector<const Call*> pending(calls.begin(), calls.end()); !pending.empty() && chain.size() <= maxSteps;) {
        const Call* call = pending.back();
        pending.pop_back();
        for (const ValueSource& link : m_tracer.traceOf(*call).links) {
            if (!comesFromLogin(link) && chain.insert(link.source).second)
                pending.push_back(link.source);
        }
        for (const Call* earlier : m_tracer.traceOf(*call).after) {
            if (chain.insert(earlier).second)
                pending.push_back(earlier);
        }
    }
    return chain;
}

void BlockWriter::setLogin(const Call& login, const Call* redirectToLogin)
{
    m_tracer.setLogin(&login);
    // The form's page opens the session, even if nothing is taken from it.
    const Call* page = m_tracer.traceOf(login).formPage;
    Chain calls{&login, redirectToLogin, page && !page->isWrite() ? page : nullptr};
    calls.erase(nullptr);
    Chain chain = chainOf(calls);
    if (chain.size() > maxSteps)
        return;
    m_login = std::move(chain);
    m_loginCall = &login;
    for (const Call* call : m_login) {
        for (const ValueSource& link : m_tracer.traceOf(*call).links)
            nameOf(link, m_loginScope);
    }
}

std::string BlockWriter::nameOf(const ValueSource& link, Scope& scope)
{
    Scope& owner = comesFromLogin(link) ? m_loginScope : scope;
    const auto [known, added] = owner.names.try_emplace({link.source, link.location.capture});
    if (!added)
        return known->second;
    const std::string wanted = camelCase(link.name.starts_with("X-") ? link.name.substr(2) : link.name, "value");
    if (comesFromLogin(link)) { // no sequence may bind it again
        std::set<std::string> taken = m_namesOutsideLogin;
        taken.insert(m_loginScope.taken.begin(), m_loginScope.taken.end());
        known->second = claimName(wanted, taken);
        m_loginScope.taken.insert(known->second);
        scope.taken.insert(known->second);
    } else {
        known->second = claimName(wanted, scope.taken);
        m_namesOutsideLogin.insert(known->second);
    }
    return known->second;
}

bool BlockWriter::worksForWholeRoute(const ValueSource& link) const
{
    constexpr size_t callsChecked = 20;
    const Route& route = m_steps.routeOf(*link.source);
    for (size_t i = 0; i < std::min(route.size(), callsChecked) && !link.source->isWrite(); ++i) {
        const Response& response = route[i]->response;
        if (response.status == 200 && !response.body.empty() && !contains(response.body, link.location.requiredText))
            return false;
    }
    return true;
}

Block BlockWriter::writeSteps(const Chain& chain, Scope& scope)
{
    std::map<const Call*, std::vector<std::string>> names;
    Chain pinned;
    for (const Call* call : chain) {
        for (const ValueSource& link : m_tracer.traceOf(*call).links) {
            names[call].push_back(nameOf(link, scope));
            if (!worksForWholeRoute(link))
                pinned.insert(link.source);
        }
    }
    Block block;
    for (const Call* call : chain) {
        block.withheld |= call->withheld;
        const bool judged = call->isWrite() && (call == m_loginCall || succeeded(*call));
        auto accept = judged ? acceptanceOf(*call, m_contextPath) : std::nullopt;
        if (accept && m_secrets.holdsSecret(*accept) && *accept != splitOnce(*accept, '?').first)
            accept = std::string(splitOnce(*accept, '?').first) + "?*";
        // A rejected value would be reported as a refused write, or leave later steps without their captures.
        using enum StepWriter::Values;
        const bool mustWork = accept || call != *chain.rbegin();
        const auto values = &scope == &m_loginScope || pinned.contains(call) ? Recorded : mustWork ? Known : Wide;
        StepText& step = block.steps.emplace_back(m_steps.write(*call, m_tracer.traceOf(*call), names[call], values));
        for (const auto& [key, name] : scope.names)
            step.request += key.first == call ? " <<" + name + "=" + key.second : "";
        if (accept)
            step.directives.push_back("@accept " + *accept);
    }
    return block;
}

Block BlockWriter::write(const Chain& chain)
{
    Scope scope;
    for (const auto& [key, name] : m_loginScope.names) {
        if (key.first->isWrite())
            scope.taken.insert(name);
    }
    return writeSteps(chain, scope);
}

Block BlockWriter::writeLogin()
{
    Block block = writeSteps(m_login, m_loginScope);
    block.heading = "@login";
    return block;
}

} // namespace basquin::importing
