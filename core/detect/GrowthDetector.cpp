#include "detect/GrowthDetector.h"

#include <algorithm>

namespace basquin {
namespace {

// With this many firings between its readings, the watch sees a leak as small as a hunt would.
constexpr int64_t firingsThatClear = 4000;
// For the inputs that the campaign fired too seldom, when nothing else speaks for a leak.
constexpr Duration lightScreen = std::chrono::seconds(2);

size_t keptCountOf(const InputSource& source)
{
    return source.kept ? source.kept().size() : 0;
}

} // namespace

bool GrowthDetector::isWanted() const
{
    return m_inspection.canFire() && m_inspection.target.facts().handshake && m_inspection.settings.triage > Duration()
        && std::ranges::any_of(kinds(), [this](Kind kind) { return policy().watches(kind); });
}

void GrowthDetector::forgetEarlierJvm()
{
    if (std::exchange(m_generation, m_inspection.generation()) != m_inspection.generation())
        m_watch = {};
}

void GrowthDetector::collect()
{
    CampaignRecord& record = m_inspection.record;
    forgetEarlierJvm();
    if (m_watch.readings().empty()) {
        m_firingsAtFirstReading.clear();
        for (const RouteTally& route : record.tally.routes)
            m_firingsAtFirstReading.push_back(route.firings);
    }
    const auto gauges = m_inspection.collect(true);
    m_watch.collected(gauges, m_inspection.target.now());
    if (!gauges)
        return;
    m_heapMeasured &= gauges->retainedBytes.has_value();
    m_descriptorsMeasured &= gauges->descriptors.has_value();
    if (!gauges->retainedBytes || !m_inspection.isLead())
        return;
    record.gauges.retainedBytes = gauges->retainedBytes;
    auto& memory = record.summary.memory;
    memory = memory.value_or(MemorySummary{*gauges->retainedBytes});
    memory->lastRetainedBytes = *gauges->retainedBytes;
    if (gauges->sessions >= memory->sessions) // each reading expires them, so the last may find none
        std::tie(memory->sessions, memory->sessionBytes) = std::tie(gauges->sessions, gauges->sessionBytes);
}

// Under load, collections are forced only before the first request and after the last, so that none is in the
// latencies.
void GrowthDetector::begin()
{
    if (mode() == CampaignMode::Load && isWanted())
        collect();
}

void GrowthDetector::observeFiring(const Firing& firing)
{
    for (const Exchange& exchange : firing.exchanges) {
        if (exchange.cost)
            m_watch.fired(exchange.route, *exchange.cost);
        if (!exchange.leftStateBehind)
            continue;
        Finding finding = makeFinding(Kind::Retention, exchange.step->route, 0, "isClean");
        finding.summary = "After this iteration, its isClean() said that state had been left behind.";
        finding.unit = Unit::None;
        finding.proof = Finding::Proof::Evidence;
        finding.recipe = firing.recipe;
        m_inspection.hit(std::move(finding));
    }
}

void GrowthDetector::observeStatus(const TargetStatus& status)
{
    if (!m_inTriage)
        m_watch.glanced(status.gauges);
    if (status.trend)
        takeTrend(*status.trend);
}

void GrowthDetector::takeTrend(const GrowthTrend& trend)
{
    m_heapMeasured = trend.heapMeasured || !trend.judged;
    m_check = trend.judged ? Check::checked()
        : m_inspection.settings.triage == Duration()
        ? m_inspection.cutShort("")
        : Check::incomplete(trend.reason.empty() ? "the run gave no trend to judge" : trend.reason,
                            "Run for longer, with what else it found fixed.");
    const InputSource& source = m_inspection.inputs.front();
    for (const auto& [name, curve] : trend.curves) {
        Finding finding = makeFinding(kindNamed(name).value_or(Kind::Retention), source.name, 0);
        finding.growth = curve;
        describeGrowth(finding);
        finding.proof = Finding::Proof::Evidence;
        finding.recipe = source.draw();
        m_inspection.state(std::move(finding));
    }
}

void GrowthDetector::betweenFirings()
{
    // The first pass is warm-up.
    if (m_inspection.record.tally.iterations < std::ssize(m_inspection.inputs) || !isWanted())
        return;
    forgetEarlierJvm();
    if (m_watch.collectionDue(m_inspection.target.now()))
        collect();
    else if (m_watch.glanceDue())
        m_watch.glanced(m_inspection.target.gauges(ValveClient::Collect::No).value_or(Gauges()));
    if (m_watch.urgent())
        m_inspection.triageEarly([this] { huntEarly(); });
}

void GrowthDetector::huntEarly()
{
    GrowthHunt hunt(m_inspection);
    for (const InputSource* source : suspects()) {
        if (m_inspection.hasShown(*source, isGrowth))
            continue;
        clear(hunt, {&source, 1});
        if (m_inspection.mustStop() || m_inspection.hasShown(*source, isGrowth))
            break;
    }
    m_watch.hunted();
}

int64_t GrowthDetector::replicaCount() const
{
    return std::max<int64_t>(1, std::ssize(m_inspection.record.summary.target.replicas));
}

int64_t GrowthDetector::firingsOf(const InputSource& source) const
{
    CampaignRecord& record = m_inspection.record;
    const int route = record.routes.numberOf(source.steps.back()->route);
    const int64_t before =
        route < std::ssize(m_firingsAtFirstReading) ? m_firingsAtFirstReading[static_cast<size_t>(route)] : 0;
    return (record.tally.route(route).firings - before) / replicaCount();
}

std::vector<const InputSource*> GrowthDetector::suspects() const
{
    CampaignRecord& record = m_inspection.record;
    std::vector<std::pair<double, const InputSource*>> ranked;
    for (const InputSource& source : m_inspection.inputs) {
        const auto hunted = m_hunted.find(&source);
        // A hunt that was cut short after its finding is finished later.
        const bool done = hunted != m_hunted.end()
            && (hunted->second == keptCountOf(source) || m_inspection.hasShown(source, isGrowth));
        const bool sent = record.tally.route(record.routes.numberOf(source.steps.front()->route)).requests > 0;
        if (done || !sent || m_inspection.hasShown(source, harmsTarget))
            continue;
        double score = 0;
        for (const auto& step : source.steps)
            score += m_watch.suspicionOf(record.routes.numberOf(step->route));
        ranked.emplace_back(score, &source);
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.first; });
    std::vector<const InputSource*> sources;
    for (const auto& [score, source] : ranked)
        sources.push_back(source);
    return sources;
}

// Screens them together, and halves a group that grows until one input is left.
void GrowthDetector::clear(GrowthHunt& hunt, std::span<const InputSource* const> group)
{
    m_inspection.record.setActivity("Looking for growth in "
                                    + (group.size() == 1 ? group.front()->name : counted(std::ssize(group), "route")));
    size_t turn = 0;
    bool grows = false;
    if (group.size() == 1)
        hunt.investigate(group.front()->draw);
    else
        grows = !hunt.screen([&] { return group[turn++ % group.size()]->draw(); }, group.size()).empty();
    if (const auto obstacle = hunt.takeObstacle()) {
        if (m_inTriage && m_check.state == Check::State::Checked)
            m_check = *obstacle;
    } else if (grows) {
        clear(hunt, group.first(group.size() / 2));
        clear(hunt, group.subspan(group.size() / 2));
    } else {
        for (const InputSource* source : group)
            m_hunted[source] = keptCountOf(*source);
    }
}

void GrowthDetector::confirm()
{
    if (!m_inspection.canFire())
        return;
    m_inTriage = true;
    if (!isWanted() || m_inspection.mustStop()) {
        m_check = m_inspection.cutShort("every route had been replayed for growth");
        return;
    }
    collect();
    const auto harmful = std::ranges::count_if(
        m_inspection.inputs, [this](const InputSource& each) { return m_inspection.hasShown(each, harmsTarget); });
    const std::string spared = harmful == 0 ? "" : "not on the " + counted(harmful, "route") + " with a graver finding";
    m_check = Check::checked(spared);

    GrowthHunt retest(m_inspection);
    for (const InputSource* source : suspects()) {
        if (source->suspect)
            clear(retest, {&source, 1});
    }
    auto pending = suspects();
    std::erase_if(pending, [](const InputSource* source) { return source->suspect; });
    if (!m_inspection.target.facts().samplesSurvivors() || !m_heapMeasured || m_watch.readings().empty())
        return screenAll(pending, GrowthHunt::everyKind());

    RetentionSearch search(m_inspection, pending);
    search.findSuspects(m_watch.readings().back());
    // Samples name the routes that keep memory, unless the heap has grown by what they did not see.
    const bool screensHeap = m_watch.grewUnsampled();
    if (screensHeap || search.sampling().state != Check::State::Checked) {
        screenAll(pending, GrowthHunt::everyKind());
    } else {
        for (const Kind kind : {Kind::DescriptorLeak, Kind::ClassLeak}) {
            auto likely = pending;
            std::erase_if(likely, [&](const InputSource* source) { return !mayLeak(kind, *source, search); });
            screenAll(likely, {kind});
        }
    }
    m_retention = search.huntSuspects();
    if (screensHeap && m_check.state != Check::State::Checked)
        m_retention = m_check;
    else if (m_retention->state == Check::State::Checked && !spared.empty())
        m_retention->reason += (m_retention->reason.empty() ? "" : "; ") + spared;
}

bool GrowthDetector::mayLeak(Kind kind, const InputSource& source, const RetentionSearch& search) const
{
    const auto inCampaign = [&](bool (GrowthWatch::*test)(int) const) {
        return std::ranges::any_of(source.steps, [&](const auto& step) {
            return (m_watch.*test)(m_inspection.record.routes.numberOf(step->route));
        });
    };
    // Load does not say which requests opened or loaded something.
    const bool load = mode() == CampaignMode::Load;
    if (kind == Kind::ClassLeak)
        return search.sawLoadingClasses(source) || inCampaign(&GrowthWatch::keepsLoadingClasses)
            || (load && m_watch.classesRose());
    return (search.sawDescriptorsRise() || m_watch.descriptorsRose())
        && (load || search.sawOpening(source) || inCampaign(&GrowthWatch::opensDescriptors));
}

void GrowthDetector::screenAll(std::vector<const InputSource*> pending, const std::vector<Kind>& screened)
{
    const bool ofHeapToo = std::ranges::count(screened, Kind::Retention) > 0;
    const bool suspicious = m_watch.suspicious(ofHeapToo);
    std::erase_if(pending, [&](const InputSource* source) {
        return m_watch.readings().size() >= 2 && !suspicious && firingsOf(*source) >= firingsThatClear;
    });
    // One at a time if the time allows, since that sees the smallest leaks.
    const Duration pause =
        std::chrono::milliseconds(m_watch.readings().empty() ? 0 : m_watch.readings().back().pauseMs.value_or(0));
    const Duration budget = std::min(m_inspection.timeLeft() / ((ofHeapToo ? 2 : 12) * replicaCount()),
                                     suspicious ? Duration::max() : lightScreen);
    const auto screens = static_cast<size_t>(std::max<int64_t>(1, budget / (GrowthHunt::screenTime + pause)));
    const size_t groupSize = (pending.size() + screens - 1) / screens;
    GrowthHunt hunt(m_inspection, screened);
    for (size_t first = 0; first < pending.size(); first += groupSize)
        clear(hunt, std::span(pending).subspan(first, std::min(groupSize, pending.size() - first)));
}

Check GrowthDetector::conclude(Kind kind) const
{
    // With no collection, garbage classes look like kept ones.
    if (kind != Kind::DescriptorLeak && !m_heapMeasured)
        return Check::incomplete("the JVM did not say what its heap holds");
    if (kind == Kind::DescriptorLeak && !m_descriptorsMeasured)
        return Check::incomplete("the JVM did not say how many descriptors it has open");
    return kind == Kind::Retention ? m_retention.value_or(m_check) : m_check;
}

RecipeSource GrowthDetector::sourceFor(const Finding& finding, const Recipe& recipe) const
{
    const auto& inputs = m_inspection.inputs;
    const auto entry = std::ranges::find(inputs, recipe.entry, &InputSource::name);
    if (!finding.needsFreshValues || entry == inputs.end())
        return [recipe] { return recipe; };
    return [draw = withSomeFreshValues(entry->draw), steps = recipe.steps.size()] {
        Recipe fresh = draw();
        fresh.steps.resize(std::min(steps, fresh.steps.size()));
        return fresh;
    };
}

bool GrowthDetector::showsAgain(const Finding& finding, const Recipe& recipe)
{
    const RecipeSource source = sourceFor(finding, recipe);
    m_inspection.fire(source()); // warm-up grows the gauges too
    return GrowthHunt(m_inspection).growsLike(finding, source);
}

Result<bool> GrowthDetector::reproduce(Finding& finding)
{
    if (finding.needsFreshValues
        && std::ranges::count(m_inspection.inputs, finding.recipe.entry, &InputSource::name) == 0)
        return cannotTell("it grows only with inputs that differ, and the campaign has no grammar to draw them from");
    const RecipeSource source = sourceFor(finding, finding.recipe);
    m_inspection.fire(source());
    collect();
    if (!(finding.kind == Kind::DescriptorLeak ? m_descriptorsMeasured : m_heapMeasured))
        return cannotTell(conclude(finding.kind).reason);
    GrowthHunt hunt(m_inspection);
    const auto seen = hunt.follow(finding.kind, source);
    if (const auto obstacle = hunt.takeObstacle(); obstacle && !seen)
        return cannotTell(obstacle->reason);
    recordScore(finding, seen ? seen->reproduced : 0, seen ? seen->replays : 1, seen.has_value());
    if (seen) {
        std::tie(finding.summary, finding.growth) = std::tie(seen->summary, seen->growth);
        for (const auto& [label, text] : seen->facts)
            finding.setFact(label, text);
    }
    return seen.has_value();
}

} // namespace basquin
