#include "trial/TrialSession.h"

namespace basquin {
namespace {

auto identityOf(const TargetSettings& target)
{
    const TomcatSettings& tomcat = target.tomcat;
    return std::tie(target.url, target.moreUrls, target.caFile, tomcat.application, tomcat.contextPath, tomcat.includes,
                    tomcat.major, tomcat.java.options, tomcat.java.classPath, tomcat.java.environment,
                    tomcat.java.nativeAgent);
}

} // namespace

std::optional<Problem> TrialSession::connect(const TargetSettings& target, Duration timeout)
{
    // A valve that was restarted meanwhile no longer knows us.
    if (m_target && identityOf(m_settings) == identityOf(target) && m_target->handshake()
        && ValveClient(m_target->address(), m_interrupt).gauges(ValveClient::Collect::No))
        return std::nullopt;
    close();
    auto opened = Target::open(target, {.timeout = timeout}, Target::Valve::Optional, m_interrupt);
    if (!opened)
        return opened.problem();
    m_settings = target;
    m_target = std::move(*opened);
    return std::nullopt;
}

Result<Trial> TrialSession::fire(const TargetSettings& target, const Recipe& recipe, const Environment& given,
                                 Duration timeout)
{
    const auto environment = readEnvironment(environmentNames(recipe), given);
    if (!environment)
        return environment.problem();
    if (auto problem = connect(target, timeout))
        return *problem;

    std::vector<Captures> bound;
    Prober::Settings settings{*environment, timeout};
    settings.onCaptures = [&bound](const Captures& captures) { bound.push_back(captures); };
    Prober prober(settings, m_routes, m_interrupt);
    prober.connect(m_target->address());
    Firing firing = prober.fire(recipe);
    if (firing.cancelled())
        return Problem{ExitCode::Untrustworthy, "it was stopped"};
    Trial trial = explainFiring(std::move(firing), bound, m_target->origin().authority());
    trial.whyUnmeasured = m_target->noValveReason();
    return trial;
}

} // namespace basquin
