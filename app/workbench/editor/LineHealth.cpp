#include "editor/LineHealth.h"

#include "common/Text.h"
#include "grammar/SourceText.h"

#include <algorithm>

namespace basquin::ui {
namespace {

bool isLoginPage(std::string_view destination, const Login* login)
{
    static const Regex soundsLikeLogin("(?i)log[-_]?[io]n|sign[-_]?[io]n");
    const auto path = splitOnce(destination, '?').first;
    if (login && !login->loggedOut.empty())
        return std::ranges::any_of(login->loggedOut, [&](const Condition& condition) {
            return condition.kind == Condition::Kind::Redirect
                && (matchesGlob(destination, condition.pattern) || matchesGlob(path, condition.pattern));
        });
    return soundsLikeLogin.find(path).has_value();
}

bool alwaysBounces(const RouteSummary& route, const Login* login)
{
    int64_t bounces = route.statuses.contains("401") ? route.statuses.at("401") : 0;
    for (const DestinationSummary& destination : route.destinations)
        bounces += isLoginPage(destination.destination, login) ? destination.redirects - destination.accepted : 0;
    return bounces >= route.firings;
}

std::vector<std::string> flagsOf(const Step& step, const RouteSummary& route, const Login* login)
{
    if (route.firings == 0)
        return route.captureMisses > 0 ? std::vector<std::string>{"It was never sent, since a capture did not bind."}
                                       : std::vector<std::string>{};
    std::vector<std::string> flags;
    const bool inLogin =
        login && std::ranges::count(login->steps, &step, [](const auto& one) { return one.get(); }) > 0;
    if (route.statuses.size() == 1 && route.statuses.contains("404"))
        flags.emplace_back("It only ever got 404.");
    else if (!inLogin && alwaysBounces(route, login))
        flags.emplace_back("It always bounced to the login.");
    else if (route.writes && route.writes->refused >= route.firings)
        flags.emplace_back(route.writes->guessed ? "Every write seems to have been refused."
                                                 : "Every write was refused.");
    for (const Capture& capture : step.captures) {
        const auto unbound = route.unboundCaptures.find(capture.name);
        if (unbound != route.unboundCaptures.end() && unbound->second >= route.firings)
            flags.push_back("The capture " + capture.name + " never bound.");
    }
    return flags;
}

} // namespace

HealthByLine healthByLine(const Grammar& grammar, const std::vector<RouteSummary>& routes,
                          const std::map<std::string, int>& findingsByRoute)
{
    std::map<std::string_view, const RouteSummary*> byRoute;
    for (const RouteSummary& route : routes)
        byRoute[route.route] = &route;
    const Steps steps = routes.empty() ? Steps() : stepsByLine(grammar);
    std::map<std::string_view, int> lines;
    for (const auto& step : steps)
        ++lines[step->route];

    HealthByLine health;
    for (const auto& step : steps) {
        if (!byRoute.contains(step->route))
            continue;
        const RouteSummary& route = *byRoute.at(step->route);
        LineHealth& line = health[step->line] = {route.route, route.firings, route.statuses};
        for (const auto& [cause, count] : route.failures)
            line.failures += count;
        line.newProbes = route.newProbes;
        line.findings = findingsByRoute.contains(route.route) ? findingsByRoute.at(route.route) : 0;
        line.sharedBy = lines.at(step->route);
        line.flags = flagsOf(*step, route, grammar.login.get());
    }
    return health;
}

} // namespace basquin::ui
