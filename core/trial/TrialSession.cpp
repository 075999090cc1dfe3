#include "trial/TrialSession.h"

#include "http/ResponseExcerpt.h"
#include "target/LoginProof.h"

namespace basquin {
namespace {

auto identityOf(const TargetSettings& target)
{
    const TomcatSettings& tomcat = target.tomcat;
    return std::tie(target.url, target.moreUrls, target.caFile, tomcat.application, tomcat.contextPath, tomcat.includes,
                    tomcat.major, tomcat.java.options, tomcat.java.classPath, tomcat.java.environment,
                    tomcat.java.nativeAgent, tomcat.usersFile);
}

} // namespace

std::optional<Problem> TrialSession::connect(const TargetSettings& target, const Grammar& grammar, Duration timeout)
{
    // A valve that was restarted meanwhile no longer knows us.
    if (m_target && identityOf(m_settings) == identityOf(target) && m_timeout == timeout && m_target->facts().handshake
        && m_target->gauges(ValveClient::Collect::No))
        return std::nullopt;
    close();
    auto opened = ValveTarget::open(target, {.timeout = timeout, .paths = pathsOf(grammar.allSteps())},
                                    ValveTarget::Valve::Optional, m_interrupt);
    if (!opened)
        return opened.problem();
    m_settings = target;
    m_timeout = timeout;
    m_target = std::move(*opened);
    return std::nullopt;
}

Result<Trial> TrialSession::fire(const TargetSettings& target, const Grammar& grammar, const Recipe& recipe,
                                 const Environment& given, Duration timeout)
{
    const bool isLogin = recipe.login && recipe.steps.empty();
    const auto names = environmentNames(recipe);
    const auto environment = readEnvironment(names, given);
    if (!environment)
        return environment.problem();
    if (auto problem = connect(target, grammar, timeout))
        return *problem;

    m_routes.add(recipe);
    SecretMasker secrets;
    Prober prober(*m_target, *environment, m_routes, secrets);
    std::vector<Captures> bound;
    prober.onCaptures = [&bound](const Captures& captures) { bound.push_back(captures); };
    Firing firing = prober.fire(recipe, m_target->facts().seesBelow() ? "profile=timeline" : "");
    if (firing.cancelled())
        return Problem{ExitCode::Untrustworthy, "it was stopped"};
    const bool loggedIn = isLogin && !firing.failed() && !firing.loginFailure;
    Trial trial = explainFiring(std::move(firing), bound, m_target->facts().origin);
    for (TrialRow& row : trial.rows)
        row.excerpt = row.exchange ? responseExcerpt(row.exchange->response, secrets) : "";
    trial.whyUnmeasured = m_target->facts().noValveReason;
    if (!loggedIn)
        return trial;

    std::vector<Recipe> pages; // those that need no other variable than the login does
    Random random(1);
    for (const Entry& entry : grammar.entries) {
        const Recipe other = drawRecipe(grammar, entry, random);
        m_routes.add(other);
        if (std::ranges::includes(names, environmentNames(other)))
            pages.push_back(other);
    }
    prober.onCaptures = {};
    Prober stranger(*m_target, *environment, m_routes, secrets);
    trial.loginProof = proveLogin(stranger, prober, pages, {m_interrupt});
    return trial;
}

} // namespace basquin
