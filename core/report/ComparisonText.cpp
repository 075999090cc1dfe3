#include "report/Comparison.h"
#include "report/TextReport.h"
#include "report/Wording.h"
#include "store/RecordJson.h"

namespace basquin {
namespace {

using FaultState = Comparison::FaultChange::State;

std::string faultSection(const Comparison& comparison, FaultState state, const std::string& title)
{
    std::string text;
    for (const Comparison::FaultChange& change : comparison.faults) {
        if (change.state != state)
            continue;
        const Fault fault = change.fault();
        text += "  " + printable(faultHeading(fault)) + "\n";
        if (state != FaultState::Gone && state != FaultState::Unchanged)
            text += "      " + printable(change.detail)
                + (state == FaultState::New ? " (" + standingText(fault.lead()) + ")\n" : "\n");
        for (size_t i = 0; fault.findings.size() > 1 && i < fault.findings.size(); ++i)
            text += "      " + fault.findings[i]->id + "  " + printable(elided(fault.findings[i]->route, 100)) + "\n";
    }
    return text.empty() ? text : "\n" + title + "\n" + text;
}

template <typename Item, typename Describe>
std::string section(const std::string& title, const std::vector<Item>& items, Describe describe)
{
    std::string text = items.empty() ? "" : "\n" + title + "\n";
    for (const Item& item : items)
        text += describe(item);
    return text;
}

std::string coverageText(const std::optional<CoverageSummary>& coverage)
{
    return coverage ? fixed(coverage->percent(), 1) + "% (" + withThousands(coverage->covered) + " of "
            + withThousands(coverage->total) + ")"
                    : notMeasured;
}

std::vector<std::string> cellsOf(const std::optional<Comparison::Cost>& given, const std::vector<size_t>& metrics)
{
    const Comparison::Cost cost = given.value_or(Comparison::Cost());
    const auto& latency = cost.latencyMs;
    std::vector<std::string> cells{given ? withThousands(cost.requests) : "-",
                                   latency ? millisecondsText(latency->p50) : "-",
                                   latency ? millisecondsText(latency->p99) : "-"};
    for (const size_t i : metrics)
        cells.push_back(cost.peaks.at(i) ? amountText(cost.peaks.at(i), metricTable.at(i).unit) : "-");
    return cells;
}

std::string comparedRoutesText(const std::vector<Comparison::Route>& routes, const std::vector<size_t>& metrics)
{
    std::vector<std::vector<std::string>> rows{{"Requests", "p50", "p99"}};
    for (const size_t i : metrics)
        rows.front().emplace_back(metricTable.at(i).peakTitle);
    std::vector<size_t> widths(rows.front().size());
    rows.front().emplace_back("Route");
    for (const Comparison::Route& route : routes) {
        const auto before = cellsOf(route.before, metrics);
        const auto after = cellsOf(route.after, metrics);
        auto& row = rows.emplace_back();
        for (size_t i = 0; i < before.size(); ++i)
            row.push_back(before[i] + " → " + after[i]);
        row.push_back(printable(elided(route.route, 60)));
    }
    for (const auto& row : rows) {
        for (size_t i = 0; i < widths.size(); ++i)
            widths[i] = std::max(widths[i], characterCount(row[i]));
    }
    return section("Routes (- is not measured)", rows, [&](const auto& row) {
        std::string line = "  ";
        for (size_t i = 0; i < widths.size(); ++i)
            line += row.at(i) + std::string(widths.at(i) + 3 - characterCount(row.at(i)), ' ');
        return line + row.back() + "\n";
    });
}

Json jsonOf(const std::optional<CoverageSummary>& coverage)
{
    return coverage ? Json{{"covered", coverage->covered}, {"total", coverage->total}} : Json();
}

Json jsonOf(const std::optional<Comparison::Cost>& cost)
{
    if (!cost)
        return {};
    const auto& ms = cost->latencyMs;
    Json peaks;
    for (size_t i = 0; i < metricTable.size(); ++i)
        peaks[std::string(metricTable.at(i).key)] = cost->peaks.at(i);
    const auto& bytes = cost->peaks[indexOf(Metric::Allocation)];
    return {{"requests", cost->requests},
            {"latencyMs", ms ? Json{{"p50", ms->p50}, {"p90", ms->p90}, {"p99", ms->p99}, {"max", ms->max}} : Json()},
            {"max", peaks},
            {"maxBytes", bytes ? Json(static_cast<int64_t>(*bytes)) : Json()}};
}

Json jsonOf(const Finding& finding)
{
    return toSummaryJson(finding);
}

Json jsonOf(const Comparison::Change& change)
{
    Json json = jsonOf(change.after);
    json["before"] = jsonOf(change.before);
    json["how"] = change.how;
    return json;
}

Json jsonOf(const Comparison::NotRetested& untested)
{
    Json json = jsonOf(untested.finding);
    json["reason"] = untested.reason;
    return json;
}

Json jsonOf(const Comparison::FaultChange& change)
{
    constexpr std::array states{"new", "changed", "gone", "notRetested", "unchanged"};
    Json json = toSummaryJson(change.fault());
    json["state"] = states.at(static_cast<size_t>(change.state));
    json["detail"] = change.detail;
    return json;
}

Json jsonOf(const Comparison::Route& route)
{
    return {{"route", route.route}, {"before", jsonOf(route.before)}, {"after", jsonOf(route.after)}};
}

template <typename Item>
Json listOf(const std::vector<Item>& items)
{
    Json list = Json::array();
    for (const Item& item : items)
        list.push_back(jsonOf(item));
    return list;
}

} // namespace

std::string comparisonText(const Comparison& comparison)
{
    std::string text;
    for (const std::string& doubt : comparison.doubts)
        text += "Warning   " + printable(doubt) + "\n";
    using enum FaultState;
    const auto size = [&](FaultState state) { return withThousands(comparison.count(state)); };
    return text + "Faults    " + size(New) + " new, " + size(Gone) + " gone, " + size(Changed) + " changed, "
        + size(Unchanged) + " unchanged, " + size(NotRetested) + " not retested\nCoverage  "
        + coverageText(comparison.coverageBefore) + " → " + coverageText(comparison.coverageAfter) + "\n"
        + faultSection(comparison, New, "New") + faultSection(comparison, Gone, "Gone")
        + faultSection(comparison, Changed, "Changed") + faultSection(comparison, NotRetested, "Not retested")
        + faultSection(comparison, Unchanged, "Unchanged")
        + comparedRoutesText(comparison.routes, comparison.metricColumns);
}

std::string comparisonJson(const Comparison& comparison)
{
    return jsonText({{"formatVersion", 1},
                     {"exitCode", static_cast<int>(comparison.exitCode)},
                     {"doubts", comparison.doubts},
                     {"faults", listOf(comparison.faults)},
                     {"new", listOf(comparison.added)},
                     {"gone", listOf(comparison.gone)},
                     {"changed", listOf(comparison.changed)},
                     {"unchanged", listOf(comparison.unchanged)},
                     {"notRetested", listOf(comparison.notRetested)},
                     {"coverage",
                      {{"before", jsonOf(comparison.coverageBefore)}, {"after", jsonOf(comparison.coverageAfter)}}},
                     {"routes", listOf(comparison.routes)}},
                    2)
        + "\n";
}

} // namespace basquin
