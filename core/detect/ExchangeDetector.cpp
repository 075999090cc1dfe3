#include "detect/ExchangeDetector.h"

#include "http/ResponseExcerpt.h"

namespace basquin {

void ExchangeDetector::observeFiring(const Firing& firing)
{
    for (const Exchange& exchange : firing.exchanges) {
        for (Finding& finding : judge(exchange))
            file(std::move(finding), exchange, firing.recipe);
    }
}

Check ExchangeDetector::conclude(Kind /*kind*/) const
{
    return m_inspection.record.tally.iterations > 0 ? Check::checked() : Check::incomplete("nothing was sent");
}

void ExchangeDetector::complete(Finding& finding, const Exchange& exchange) const
{
    if (mode() != CampaignMode::InProcess)
        finding.response = responseExcerpt(exchange.response, m_inspection.record.secrets);
    if (exchange.cost && exchange.cost->timeline && !exchange.cost->timeline->events.empty())
        finding.timeline = exchange.cost->timeline->trimmed();
    if (exchange.hop > 0 && finding.kind != Kind::SilentRejection)
        finding.setFact("After redirects to", std::string(splitOnce(exchange.request.target, '?').first));
}

void ExchangeDetector::file(Finding finding, const Exchange& exchange, const Recipe& recipe)
{
    finding.recipe = recipe;
    if (finding.unit != Unit::Bytes && finding.kind != Kind::RepeatedQuery)
        blameOnLeak(finding,
                    exchange.stall      ? exchange.stall->drainedBy
                        : exchange.cost ? exchange.cost->drainedBy
                                        : "");
    // What happens under load cannot be replayed one request at a time, and the runner cannot be fired at.
    if (mode() != CampaignMode::Explore && finding.replays == 0)
        finding.proof = Finding::Proof::Evidence;
    m_inspection.hit(std::move(finding), [&](Finding& evidence) { complete(evidence, exchange); });
}

std::optional<Finding> ExchangeDetector::findIn(const Firing& firing, const Finding& finding) const
{
    for (const Exchange& exchange : firing.exchanges) {
        for (Finding& seen : judge(exchange)) {
            // A cause is only known with a valve, and a hot exception may have lost its stack.
            const bool sameCause = seen.cause == finding.cause || finding.stack.empty()
                || (seen.stack.empty()
                    && (!exchange.cost || exchange.cost->exception || seen.kind != Kind::ServerError));
            if (seen.kind == finding.kind && seen.route == finding.route && sameCause) {
                seen.recipe = firing.recipe;
                complete(seen, exchange);
                return std::move(seen);
            }
        }
    }
    return std::nullopt;
}

std::optional<Finding> ExchangeDetector::show(const Finding& finding, const Recipe& recipe, std::string_view option)
{
    return findIn(m_inspection.fireAfresh(recipe, option.empty() ? replayOption() : option), finding);
}

bool ExchangeDetector::score(Finding& finding, const Recipe& recipe)
{
    const auto [wanted, needed] = replaysFor(finding);
    int reproduced = 0;
    int replays = 0;
    while (replays < wanted && !m_inspection.mustStop()) {
        const bool shown = show(finding, recipe).has_value();
        if (!shown && m_inspection.mustStop())
            break; // it was cut short, which says nothing
        reproduced += shown ? 1 : 0;
        ++replays;
    }
    if (reproduced < needed && replays < wanted)
        return false;
    recordScore(finding, reproduced, replays, reproduced >= needed);
    return true;
}

void ExchangeDetector::replay(Finding& finding, const Recipe* fallback)
{
    if (!score(finding, finding.recipe))
        return;
    if (Finding other = finding; finding.proof == Finding::Proof::NotReproduced && fallback && score(other, *fallback)
        && other.proof == Finding::Proof::Reproduced) {
        if (auto shown = show(finding, *fallback)) { // the worst hit was a fluke, and so were its figures
            std::tie(shown->count, shown->history, shown->malformedOnly) =
                std::tie(finding.count, finding.history, finding.malformedOnly);
            recordScore(*shown, other.reproduced, other.replays, true);
            finding = std::move(*shown);
        }
    }
    if (finding.reproduced > 0 && !m_inspection.mustStop())
        addEvidence(finding);
}

void ExchangeDetector::replayAll(Kind kind)
{
    for (Finding& finding : m_inspection.ownFindings(kind)) {
        if (mode() != CampaignMode::Explore || m_inspection.mustStop())
            return;
        if (!finding.drainedBy.empty())
            continue;
        m_inspection.record.setActivity("Replaying " + std::string(nameOf(kind)) + " on " + finding.route);
        replay(finding, book().latestRecipe(finding.id));
        book().replace(std::move(finding));
    }
}

Result<bool> ExchangeDetector::reproduce(Finding& finding)
{
    replay(finding, nullptr);
    return finding.replays == 0 ? Result<bool>(cannotTell()) : finding.proof == Finding::Proof::Reproduced;
}

} // namespace basquin
