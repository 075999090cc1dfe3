#include "editor/CampaignFeedback.h"

#include "common/Files.h"
#include "grammar/Encoding.h"
#include "grammar/GrammarFile.h"
#include "grammar/LineEdits.h"
#include "report/CoverageReport.h"

namespace basquin::ui {
namespace {

// What is added leaves the list, and the next best takes its place.
constexpr size_t maxOfAKind = 5;
constexpr size_t maxLearnedGroups = 40;

// Groups of lines stand between empty ones.
void addLearnedLines(std::vector<Lead>& leads, const std::string& text)
{
    for (size_t start = 0, groups = 0; start < text.size() && groups < maxLearnedGroups;) {
        const size_t end = std::min(text.find("\n\n", start), text.size());
        const std::string group = text.substr(start, end - start);
        start = end + 2;
        const ParsedGrammar parsed = parseTextAlone(group);
        if (const Steps steps = stepsByLine(parsed.grammar); !steps.empty()) {
            leads.push_back(
                {Lead::Kind::Lines, group.substr(0, group.find_last_not_of('\n') + 1), steps.back()->route});
            ++groups;
        }
    }
}

void addUnreached(std::vector<Lead>& leads, Lead::Kind kind, const std::vector<CoverageRow>& rows)
{
    const size_t most = leads.size() + maxOfAKind;
    for (const CoverageRow& row : rows) {
        if (row.covered == 0 && leads.size() < most)
            leads.push_back({kind, row.name, {}, row.missed});
    }
}

// A name that few routes read is theirs, and one that many read is a framework's. Then come the routes with the most
// code. Where none of the application's runs, as on a static page, it is the server that reads the header.
void rankNames(std::vector<Lead>& names, const std::vector<RouteSummary>& routes)
{
    std::map<std::string, std::optional<int64_t>> probes;
    for (const RouteSummary& route : routes)
        probes[route.route] = route.newProbes;
    std::erase_if(names, [&](const Lead& lead) { return lead.kind == Lead::Kind::Header && probes[lead.route] == 0; });
    std::map<std::string, int> readers;
    for (const Lead& lead : names)
        ++readers[lead.text];
    std::ranges::stable_sort(names, {}, [&](const Lead& lead) {
        return std::tuple(lead.kind, readers[lead.text], -probes[lead.route].value_or(0));
    });
}

bool sends(const Step& step, const Lead& lead)
{
    if (lead.kind == Lead::Kind::Header)
        return std::ranges::any_of(step.headers,
                                   [&](const auto& header) { return equalsIgnoringCase(header.name, lead.text); });
    const std::string field = percentEncoded(lead.text) + "=";
    return contains(step.route, "?" + field) || contains(step.route, "&" + field);
}

} // namespace

void CampaignFeedback::update(const Summary& summary, const std::map<std::string, int>& findingsByRoute)
{
    m_routes = summary.routes;
    m_findingsByRoute = findingsByRoute;
    m_names.clear();
    for (const auto& [kind, learned] : {std::pair(Lead::Kind::Parameter, &summary.learnedParameters),
                                        std::pair(Lead::Kind::Header, &summary.learnedHeaders)}) {
        for (const auto& [route, names] : *learned) {
            for (const std::string& name : names)
                m_names.push_back({kind, name, route});
        }
    }
    rankNames(m_names, m_routes);
}

std::vector<Lead> CampaignFeedback::storedLeads(const std::string& folder)
{
    std::vector<Lead> leads;
    if (const auto learned = readTextFile(folder + "/learned.grammar", maxGrammarBytes))
        addLearnedLines(leads, *learned);
    if (const auto coverage = readCoverageReport(folder)) {
        addUnreached(leads, Lead::Kind::Class, coverage->classes);
        addUnreached(leads, Lead::Kind::Method, coverage->methods);
    }
    return leads;
}

HealthByLine CampaignFeedback::healthOf(const Grammar& grammar) const
{
    return healthByLine(grammar, m_routes, m_findingsByRoute);
}

std::vector<Lead> CampaignFeedback::leadsFor(const Grammar& grammar, const HealthByLine& health) const
{
    std::set<std::string> offered;
    std::vector<Lead> leads;
    for (const auto& [line, figures] : health) {
        for (const std::string& flag : figures.flags)
            leads.push_back({Lead::Kind::Flag, flag, figures.route, line});
    }
    std::map<std::string_view, const Step*> byRoute;
    for (const auto& step : m_names.empty() ? Steps() : stepsByLine(grammar))
        byRoute[step->route] = step.get();
    for (const Lead& lead : m_names) {
        // Breadth first, and each successor is longer, so this ends.
        std::vector<std::string> routes{lead.route};
        size_t at = 0;
        for (; at < routes.size() && !byRoute.contains(routes[at]); ++at) {
            const auto [first, last] = m_successors.equal_range(routes[at]);
            for (auto next = first; next != last; ++next)
                routes.push_back(next->second);
        }
        if (at < routes.size() && !sends(*byRoute.at(routes[at]), lead) && offered.insert(lead.text).second)
            leads.push_back({lead.kind, lead.text, routes[at]});
    }
    std::ranges::copy_if(m_stored, std::back_inserter(leads), [&](const Lead& lead) {
        return lead.kind != Lead::Kind::Lines || !contains(grammar.sources.text, lead.text);
    });
    std::map<Lead::Kind, size_t> counts;
    std::erase_if(leads, [&](const Lead& lead) {
        return ++counts[lead.kind] > (lead.kind == Lead::Kind::Flag ? 2 : 1) * maxOfAKind;
    });
    return leads;
}

std::optional<Edits> CampaignFeedback::editsAdding(const Lead& lead, const std::string& text)
{
    if (lead.kind == Lead::Kind::Lines)
        return appendingEdits(text, lead.text + "\n");
    if (lead.kind == Lead::Kind::Header)
        return headerEdits(text, lead.route, lead.text);
    auto edits = parameterEdits(text, lead.route, lead.text);
    if (edits) {
        const Steps before = stepsByLine(parseTextAlone(text).grammar);
        const Steps after = stepsByLine(parseTextAlone(SourceText(text).edited(*edits)).grammar);
        const auto place = std::ranges::find(before, lead.route, &Step::route) - before.begin();
        m_successors.emplace(lead.route, after.at(static_cast<size_t>(place))->route);
    }
    return edits;
}

} // namespace basquin::ui
