#include "detect/GrowingCostDetector.h"

#include "detect/DataGrowth.h"
#include "detect/InputGrowth.h"
#include "grammar/Destructive.h"

namespace basquin {
namespace {

bool writesAnything(const Steps& steps)
{
    return std::ranges::any_of(steps, [](const auto& step) { return step->isWrite(); });
}

bool isOfTheGrammar(const Recipe& recipe)
{
    return std::ranges::none_of(recipe.bindings, &Binding::strays);
}

// A page size that the search has made up says nothing of the pages that users get.
std::vector<Recipe> readsOf(const InputSource& source)
{
    constexpr size_t most = 3;
    std::vector<Recipe> candidates = source.costliest();
    std::ranges::copy(source.kept(), std::back_inserter(candidates));
    std::vector<Recipe> reads;
    std::set<uint64_t> taken;
    for (Recipe& recipe : candidates) {
        if (reads.size() < most && isOfTheGrammar(recipe) && !writesAnything(recipe.steps)
            && taken.insert(recipe.fingerprint()).second)
            reads.push_back(std::move(recipe));
    }
    return reads;
}

// Its first steps, which end in a write.
DataGrowth::Writer writerOf(const InputSource& source, size_t steps)
{
    const auto draw = [&source, steps] {
        Recipe recipe = source.draw();
        for (int attempt = 0; attempt < 32 && !isOfTheGrammar(recipe); ++attempt)
            recipe = source.draw();
        recipe.steps.resize(std::min(steps, recipe.steps.size()));
        return recipe;
    };
    Steps first = source.steps;
    first.resize(std::min(steps, first.size()));
    return {draw, std::move(first)};
}

// For each write that may add a row, the shortest way to it.
std::vector<DataGrowth::Writer> writersAmong(const std::vector<const InputSource*>& sources)
{
    std::map<std::string, DataGrowth::Writer> byRoute;
    for (const InputSource* source : sources) {
        for (size_t steps = 1; steps <= source->steps.size() && !readsAsDestructive(*source->steps[steps - 1]);
             ++steps) {
            const Step& step = *source->steps[steps - 1];
            const auto known = byRoute.find(step.route);
            // A PUT under a name that is always new creates too.
            const bool mayAdd = step.isWrite() && (!isOverwritingMethod(step.method) || steps == 1);
            if (mayAdd && (known == byRoute.end() || known->second.steps.size() > steps))
                byRoute[step.route] = writerOf(*source, steps);
        }
    }
    std::vector<DataGrowth::Writer> writers;
    for (auto& [route, writer] : byRoute)
        writers.push_back(std::move(writer));
    return writers;
}

} // namespace

std::optional<Check> GrowingCostDetector::lacks(Kind /*kind*/) const
{
    const auto& handshake = m_inspection.target.facts().handshake;
    if (auto blindness = m_inspection.blindnessBelow())
        return blindness;
    if (!m_inspection.settings.whyNotInvent.empty())
        return Check::incomplete(m_inspection.settings.whyNotInvent, "Let the search go beyond the grammar.");
    if (handshake && !handshake->traces)
        return Check::incomplete("this campaign's requests cannot be traced");
    return std::nullopt;
}

std::optional<std::string> GrowingCostDetector::huntInInputs(const std::vector<const InputSource*>& sources,
                                                             Instant end)
{
    m_inspection.record.setActivity("Scaling inputs");
    InputGrowthResult result = huntInputGrowth(m_inspection, sources, end);
    for (Finding& finding : result.findings)
        book().state(std::move(finding));
    if (result.scaled < result.values)
        m_notes.push_back("there was time to scale " + withThousands(result.scaled) + " of "
                          + counted(result.values, "value"));
    return result.cutShort ? std::optional<std::string>("a cost that seemed to grow had been measured") : std::nullopt;
}

std::optional<std::string> GrowingCostDetector::huntInData(const std::vector<const InputSource*>& sources, Instant end)
{
    std::vector<DataGrowth::Writer> writers = writersAmong(sources);
    std::vector<Recipe> reads;
    std::vector<Recipe> furtherReads;
    std::set<std::string> routes;
    for (const InputSource* source : sources) {
        for (Recipe& read : readsOf(*source))
            (routes.insert(read.steps.back()->route).second ? reads : furtherReads).push_back(std::move(read));
    }
    std::ranges::move(furtherReads, std::back_inserter(reads));
    m_inspection.record.setActivity("Adding rows, and reading them");
    const bool hasBoth = !writers.empty() && !reads.empty();
    DataGrowth growth(m_inspection, std::move(writers), end);
    for (Finding& finding : hasBoth ? growth.hunt(reads) : std::vector<Finding>())
        book().state(std::move(finding));
    if (!hasBoth || (growth.hasScreened() && !growth.hasWritten()))
        m_notes.emplace_back(reads.empty() ? "there is no read to measure as the data grows"
                                           : "there is no write by which to grow the data");
    else if (!growth.hasScreened())
        return "the reads had been measured with more data";
    else if (growth.readRoutes().size() < routes.size())
        m_notes.push_back("there was time to grow the data for " + withThousands(std::ssize(growth.readRoutes()))
                          + " of " + counted(std::ssize(routes), "read"));
    if (!growth.undecided().empty())
        return "it was known whether " + elided(growth.undecided().front(), 100) + " stops growing with the data";
    return std::nullopt;
}

void GrowingCostDetector::confirm()
{
    if (mode() != CampaignMode::Explore || !policy().watches(Kind::GrowingCost) || lacks(Kind::GrowingCost))
        return;
    m_check = m_inspection.isLead() ? m_inspection.cutShort("the growth of costs had been measured") : Check::checked();
    if (!m_inspection.isLead() || m_inspection.mustStop())
        return;
    std::vector<const InputSource*> sources;
    for (const InputSource& input : m_inspection.inputs) {
        if (input.maySend && !m_inspection.hasShown(input, [](Kind kind) { return harmsTarget(kind) || isLeak(kind); }))
            sources.push_back(&input);
    }
    const Instant start = m_inspection.target.now();
    const Duration share = m_inspection.timeLeft() / 6;
    const auto ofInputs = huntInInputs(sources, start + share);
    const auto ofData = huntInData(sources, start + 3 * share);
    if (const auto spared = std::ssize(m_inspection.inputs) - std::ssize(sources); spared > 0)
        m_notes.push_back("not on the " + counted(spared, "route") + " with a graver finding");
    m_check = ofInputs || ofData ? m_inspection.cutShort(ofInputs.value_or(ofData.value_or("")))
                                 : Check::checked(joined(m_notes, "; "));
}

Result<bool> GrowingCostDetector::reproduce(Finding& finding)
{
    constexpr auto longest = std::chrono::minutes(2);
    std::optional<bool> grows;
    if (!finding.fact(addedByFact)) {
        grows = stillGrowsWithInput(m_inspection, finding);
    } else if (const Recipe writes = finding.partner.value_or(Recipe()); !writes.steps.empty()) {
        const auto source = std::ranges::find(m_inspection.inputs, writes.entry, &InputSource::name);
        DataGrowth growth(m_inspection,
                          {source == m_inspection.inputs.end()
                               ? DataGrowth::Writer{[&] { return Recipe(writes); }, writes.steps}
                               : writerOf(*source, writes.steps.size())},
                          m_inspection.target.now() + longest);
        const bool found = !growth.hunt({finding.recipe}).empty();
        if (found || (growth.hasScreened() && growth.hasWritten() && growth.undecided().empty()))
            grows = found;
    }
    if (!grows)
        return cannotTell("its requests did not go through, or not in time");
    recordScore(finding, *grows ? 1 : 0, 1, *grows);
    return *grows;
}

} // namespace basquin
