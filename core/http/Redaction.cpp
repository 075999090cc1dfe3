#include "http/Redaction.h"

#include "grammar/Renderer.h"

namespace basquin {

void Redaction::setTypedSecrets(TypedSecrets typed)
{
    m_typed = std::move(typed);
    for (const std::string& value : m_typed.values())
        m_secrets.keepForever(value);
}

// Stacks hold only the names of code.
void Redaction::maskEvidence(Finding& finding) const
{
    for (std::string* text : {&finding.cause, &finding.summary, &finding.response})
        *text = m_secrets.mask(std::move(*text));
    for (auto& [label, text] : finding.facts) // threads are often named after a session or a user
        std::tie(label, text) = std::pair(m_secrets.mask(label), m_secrets.mask(text));
    for (size_t i = 0; finding.timeline && i < finding.timeline->events.size(); ++i)
        finding.timeline->events[i].text = m_secrets.mask(std::move(finding.timeline->events[i].text));
}

void Redaction::maskDestinations(Summary& summary) const
{
    const auto maskKeys = [this](Counts& counts) {
        for (const auto& [destination, count] : std::exchange(counts, {}))
            counts[m_secrets.mask(destination)] += count;
    };
    maskKeys(summary.redirectTargets);
    for (RouteSummary& route : summary.routes) {
        maskKeys(route.redirectTargets);
        for (Operation& operation : route.operations)
            operation.text = m_secrets.mask(std::move(operation.text));
        for (DestinationSummary& each : route.destinations) {
            each.destination = m_secrets.mask(each.destination);
            each.sampleLocation = m_secrets.mask(each.sampleLocation);
        }
    }
}

Finding Redaction::shown(Finding finding) const
{
    finding.route = m_typed.maskedRequest(finding.route);
    finding.recipe = m_typed.concealed(std::move(finding.recipe));
    if (finding.minimised)
        finding.minimised = m_typed.concealed(std::move(*finding.minimised));
    if (finding.partner) {
        finding.partner = m_typed.concealed(std::move(*finding.partner));
        for (const char* label : {otherRequestFact, addedByFact}) {
            if (finding.fact(label))
                finding.setFact(label, m_secrets.mask(joined(describe(*finding.partner), "\n")));
        }
    }
    if (const std::string* victims = finding.fact(victimsFact)) {
        std::vector<std::string> lines;
        for (const auto line : split(*victims, '\n'))
            lines.push_back(m_typed.maskedRequest(std::string(line)));
        finding.setFact(victimsFact, joined(lines, "\n"));
    }
    return finding;
}

std::vector<Finding> Redaction::shown(std::vector<Finding> findings) const
{
    for (Finding& finding : findings)
        finding = shown(std::move(finding));
    return findings;
}

Summary Redaction::shown(Summary summary) const
{
    const auto mask = [this](std::string& text) { text = m_secrets.mask(std::move(text)); };
    std::ranges::for_each(summary.warnings, mask);
    if (summary.problem)
        mask(*summary.problem);
    if (summary.login)
        mask(summary.login->reason);
    for (auto& [kind, check] : summary.checks)
        mask(check.reason);
    if (m_typed.empty()) // destinations and learned names are masked as they come in
        return summary;

    for (RouteSummary& route : summary.routes) {
        route.route = m_typed.maskedRequest(route.route);
        for (std::string& request : route.slowestInput)
            request = m_typed.maskedRequest(request);
        for (DestinationSummary& destination : route.destinations)
            destination.sampleRequest = m_typed.maskedRequest(destination.sampleRequest);
    }
    for (size_t i = 0; summary.load && summary.load->limit && i < summary.load->limit->steps.size(); ++i) {
        std::string& broke = summary.load->limit->steps[i].broke;
        broke = m_secrets.mask(m_typed.maskedRequest(broke));
    }
    for (auto* byRoute : {&summary.learnedParameters, &summary.learnedHeaders}) {
        for (auto& [route, names] : std::exchange(*byRoute, {}))
            (*byRoute)[m_typed.maskedRequest(route)] = std::move(names);
    }
    return summary;
}

Problem Redaction::shown(Problem problem) const
{
    return {problem.code, m_secrets.mask(std::move(problem.message))};
}

std::string LogMasker::mask(std::string_view tail, const SecretMasker& secrets)
{
    const auto earlier = std::exchange(m_maskedLines, {});
    std::vector<std::string> lines;
    for (const auto line : split(tail, '\n')) {
        const auto known = earlier.find(line);
        lines.push_back(known == earlier.end() ? secrets.mask(std::string(line)) : known->second);
        m_maskedLines.try_emplace(std::string(line), lines.back());
    }
    return joined(lines, "\n");
}

} // namespace basquin
