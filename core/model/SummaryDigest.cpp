#include "model/SummaryDigest.h"

#include "common/Text.h"

#include <functional>

namespace basquin {
namespace {

std::vector<std::string> endedRoutesWhere(const Summary& summary, bool (*matches)(const RouteSummary&))
{
    std::vector<std::string> routes;
    for (const RouteSummary& route : summary.routes) {
        if (!isUnderWay(summary) && matches(route))
            routes.push_back(route.route);
    }
    return routes;
}

} // namespace

bool isUnderWay(const Summary& summary)
{
    return summary.state <= CampaignState::Triage;
}

std::string namesText(const std::vector<std::string>& names)
{
    return names.size() > kindTable.size() * 2 / 3 ? counted(std::ssize(names), "kind") : joined(names, ", ");
}

std::vector<Unchecked> uncheckedIn(const Summary& summary)
{
    std::vector<Unchecked> groups;
    const auto add = [&groups](std::string_view name, const Check& check) {
        auto group = std::ranges::find_if(groups, [&](const Unchecked& each) {
            return each.check.state == check.state && each.check.reason == check.reason;
        });
        (group == groups.end() ? groups.emplace_back(Unchecked{check}) : *group).names.emplace_back(name);
    };
    for (const Kind kind : allKinds()) {
        const Check check = checkOf(summary.checks, kind);
        if (existsIn(summary.mode, kind) && check.state != Check::State::Checked
            && (check.state == Check::State::Off || !isUnderWay(summary)))
            add(nameOf(kind), check);
    }
    if (summary.whyNoCoverage)
        add("coverage", *summary.whyNoCoverage);
    std::ranges::stable_sort(groups, {}, [](const Unchecked& each) { return each.check.state; });
    return groups;
}

std::vector<std::string> routesNeverSent(const Summary& summary)
{
    return endedRoutesWhere(
        summary, [](const RouteSummary& route) { return route.requests == 0 && route.served.value_or(0) == 0; });
}

std::vector<std::string> routesNeverServed(const Summary& summary)
{
    return endedRoutesWhere(summary, [](const RouteSummary& route) { return route.requests > 0 && route.served == 0; });
}

std::vector<size_t> metricColumns(const std::vector<RouteSummary>& routes)
{
    std::vector<size_t> columns;
    for (size_t i = 0; i < metricTable.size(); ++i) {
        double most = 0;
        for (const RouteSummary& route : routes)
            most = std::max(most, route.peakOf(i).value_or(0));
        if (deservesColumn(metricTable.at(i), most))
            columns.push_back(i);
    }
    return columns;
}

std::vector<CostRanking> costliestRoutes(const Summary& summary, size_t count)
{
    std::vector<CostRanking> rankings;
    const auto rank = [&](CostRanking ranking, const std::function<std::optional<double>(const RouteSummary&)>& cost) {
        for (const RouteSummary& route : summary.routes) {
            if (const auto value = cost(route))
                ranking.routes.emplace_back(route.route, *value);
        }
        std::ranges::stable_sort(ranking.routes, std::greater(), [](const auto& each) { return each.second; });
        ranking.routes.resize(std::min(count, ranking.routes.size()));
        if (!ranking.routes.empty())
            rankings.push_back(std::move(ranking));
    };
    rank({"latencyMs", "Slowest (p99)", Unit::Milliseconds}, [](const RouteSummary& route) {
        return route.latencyMs ? std::optional(route.latencyMs->p99) : std::nullopt;
    });
    for (const size_t i : metricColumns(summary.routes)) {
        const MetricInfo& metric = metricTable.at(i);
        rank({std::string(metric.key), std::string(metric.peakTitle), metric.unit}, [&](const RouteSummary& route) {
            return metric.isBelow() && route.peakOf(i) == 0 ? std::nullopt : route.peakOf(i);
        });
    }
    return rankings;
}

} // namespace basquin
