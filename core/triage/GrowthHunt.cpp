#include "triage/GrowthHunt.h"

#include "triage/StatusOracle.h"

#include <cmath>

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr int64_t screenFirings = 400;
constexpr int minRounds = 4;
constexpr int64_t maxDescriptorsPerBatch = 60;
// A cache that is still filling after this many inputs, or this long, is called a leak.
constexpr int64_t maxFirings = 40'000;
constexpr Duration maxFollow = 5s;
// Leaked classes and descriptors hold some heap of their own; this much a request is a leak beside them.
constexpr double ownRetentionBytes = 64 * 1024;

struct Gauge {
    double noise; // a smaller rise over one batch means nothing
    double proof; // a larger rise in all settles it
    std::string_view noun;
};

Gauge gaugeOf(Kind kind)
{
    if (kind == Kind::Retention)
        return {96 * 1024, 192 * 1024 * 1024, "the heap kept"};
    return kind == Kind::DescriptorLeak ? Gauge{4, 256, "open files and sockets"} : Gauge{8, 3000, "loaded classes"};
}

int64_t levelOf(const Gauges& gauges, Kind kind)
{
    return kind == Kind::Retention     ? gauges.retainedBytes.value_or(0)
        : kind == Kind::DescriptorLeak ? gauges.descriptors.value_or(0)
                                       : gauges.classes;
}

RecipeSource firstSteps(RecipeSource source, size_t count)
{
    return [source = std::move(source), count] {
        Recipe recipe = source();
        recipe.steps.resize(std::min(count, recipe.steps.size()));
        return recipe;
    };
}

} // namespace

double GrowthHunt::Batch::rise(Kind kind) const
{
    return static_cast<double>(levelOf(after, kind) - levelOf(before, kind));
}

std::optional<GrowthHunt::Batch> GrowthHunt::run(const RecipeSource& source, int64_t firings, Duration limit)
{
    Prober& prober = m_replayer.prober;
    const auto before = m_last ? std::exchange(m_last, std::nullopt) : prober.collect();
    const auto cheap = prober.valve().gauges(ValveClient::Collect::No);
    if (!before || !cheap)
        return std::nullopt;
    Batch batch;
    batch.before = *before;
    batch.before.descriptors = cheap->descriptors; // the collection has since closed what was left to it
    const Instant start = Clock::now();
    // All that it allocates might be kept, and the hunt must not be what kills the target.
    int64_t allowance = std::min<int64_t>(before->maxHeapBytes / 16, 256 << 20);
    for (; batch.firings < firings && allowance > 0 && Clock::now() - start < limit; ++batch.firings) {
        const Firing firing = prober.fire(source());
        if (firing.failed() || m_replayer.mustStop())
            return std::nullopt;
        if (batch.firings % 32 == 31) {
            const auto now = prober.valve().gauges(ValveClient::Collect::No).value_or(Gauges());
            allowance =
                now.descriptors.value_or(0) - cheap->descriptors.value_or(0) > maxDescriptorsPerBatch ? 0 : allowance;
        }
        for (const Exchange& exchange : firing.exchanges) {
            allowance -= exchange.cost ? exchange.cost->bytes.value_or(0) : 0;
            batch.usedOtherThreads |= exchange.cost && exchange.cost->threads + exchange.cost->tasks > 0;
        }
    }
    batch.took = Clock::now() - start;
    m_last = prober.collect();
    if (!m_last)
        return std::nullopt;
    batch.after = *m_last;
    return batch;
}

std::optional<Finding> GrowthHunt::follow(Kind kind, const RecipeSource& source)
{
    const Gauge gauge = gaugeOf(kind);
    Finding finding;
    finding.kind = kind;
    finding.count = 0;
    finding.growth = {{0, 0}};
    double total = 0;
    std::optional<Batch> batch;
    const Instant start = Clock::now();
    int64_t firings = kind == Kind::Retention ? screenFirings : screenFirings / 16;
    while (finding.replays < minRounds
           || (total < gauge.proof && finding.count < maxFirings && Clock::now() - start < maxFollow)) {
        batch = run(source, firings, maxFollow / minRounds);
        const double usualRate = finding.count == 0 ? 0 : total / static_cast<double>(finding.count);
        if (!batch || batch->rise(kind) <= gauge.noise || batch->risePerFiring(kind) < usualRate / 4)
            return std::nullopt;
        total += batch->rise(kind);
        finding.count += batch->firings;
        finding.growth.emplace_back(finding.count, std::llround(total));
        finding.reproduced = ++finding.replays;
        firings = total < gauge.proof / minRounds ? 2 * batch->firings : batch->firings;
    }

    // Work that is still under way lets go of what it holds, and something else may be growing without our help.
    const Duration pause = batch->usedOtherThreads ? 3s : std::min<Duration>(batch->took, 1s);
    const auto idle = m_replayer.waitUntil(pause, [] { return false; }) ? run(source, 0, 0s) : std::nullopt;
    if (!idle || (kind != Kind::DescriptorLeak && idle->rise(kind) < -batch->rise(kind) / 2)
        || (idle->rise(kind) > gauge.noise
            && idle->rise(kind) / secondsOf(pause) > batch->rise(kind) / secondsOf(batch->took) / 2))
        return std::nullopt;

    finding.proof = Finding::Proof::Reproduced;
    describeGrowth(finding);
    if (kind == Kind::Retention && batch->after.sessions > 0)
        finding.setFact("Sessions that we opened, not counted",
                        bytesText(static_cast<double>(batch->after.sessionBytes.value_or(0))));
    return finding;
}

void describeGrowth(Finding& finding)
{
    const bool heap = finding.kind == Kind::Retention;
    finding.count = finding.growth.back().first;
    const auto total = static_cast<double>(finding.growth.back().second);
    const double rate = total / static_cast<double>(finding.count);
    finding.unit = heap ? Finding::Unit::Bytes : Finding::Unit::Count;
    finding.worst = heap ? rate : total;
    finding.setFact(heap ? "Kept per request" : "Left per request", heap ? bytesText(rate) : fixed(rate, 2));
    finding.summary = "Over " + counted(finding.count, "firing") + ", " + std::string(gaugeOf(finding.kind).noun)
        + " grew by " + amountText(total, finding.unit) + " and did not level off.";
}

bool GrowthHunt::growsLike(const Finding& finding, const RecipeSource& source)
{
    const auto [firings, total] = finding.growth.back();
    const double rate = static_cast<double>(total) / static_cast<double>(firings);
    const double noise = gaugeOf(finding.kind).noise;
    const auto batch = run(source, std::max<int64_t>(16, std::llround(6 * noise / rate)), 1s);
    return batch && batch->rise(finding.kind) > noise && batch->risePerFiring(finding.kind) > rate / 3;
}

Finding GrowthHunt::pinDown(Finding finding, const RecipeSource& source)
{
    const size_t stepCount = source().steps.size();
    size_t needed = 1;
    while (needed < stepCount && !growsLike(finding, firstSteps(source, needed)))
        ++needed;
    const RecipeSource shortest = firstSteps(source, needed);

    finding.needsFreshValues = true;
    for (int attempt = 0; attempt < 6 && finding.needsFreshValues; ++attempt) {
        finding.recipe = shortest();
        finding.needsFreshValues = !growsLike(finding, [&] { return finding.recipe; });
    }
    if (finding.needsFreshValues)
        finding.setFact("Input", "It grows with inputs that differ; one input repeated does not show it.");
    const Step& step = *finding.recipe.steps.back();
    const Finding named = makeFinding(finding.kind, step.route, step.line);
    std::tie(finding.id, finding.route, finding.line) = std::tie(named.id, named.route, named.line);
    gatherSites(
        finding, finding.needsFreshValues ? shortest : [&] { return finding.recipe; });
    return finding;
}

void GrowthHunt::gatherSites(Finding& finding, const RecipeSource& source)
{
    Prober& prober = m_replayer.prober;
    m_last.reset();
    const Instant start = Clock::now();
    if (finding.kind == Kind::Retention) {
        // Enough to keep some megabytes, since one allocation in 16 KB is sampled.
        for (double kept = 0; kept < 4 << 20 && Clock::now() - start < 1s && !m_replayer.mustStop();
             kept += finding.worst.value_or(1))
            prober.fire(source(), "profile=retention");
        setProfile(finding, prober.valve().retainedSites().value_or(std::vector<WeightedStack>()),
                   Finding::Unit::Bytes);
        return;
    }
    for (int attempt = 0; attempt < 32 && finding.stack.empty() && !m_replayer.mustStop(); ++attempt) {
        for (const Exchange& exchange :
             prober.fire(source(), finding.kind == Kind::ClassLeak ? "profile=loaders" : "profile=descriptors")
                 .exchanges) {
            if (exchange.cost && exchange.step->route == finding.route)
                setProfile(finding, exchange.cost->sites, Finding::Unit::Count);
        }
    }
}

bool GrowthHunt::investigate(FindingBook& book, const RecipeSource& source)
{
    const auto screen = m_replayer.mustStop() ? std::nullopt : run(source, screenFirings, 400ms);
    if (!screen)
        return false;
    bool explained = false;
    for (const Kind kind : {Kind::DescriptorLeak, Kind::ClassLeak, Kind::Retention}) {
        if (!m_replayer.policy.watches(kind) || screen->rise(kind) <= gaugeOf(kind).noise
            || (kind == Kind::Retention && explained && screen->risePerFiring(kind) < ownRetentionBytes))
            continue;
        if (const auto finding = follow(kind, source)) {
            Finding pinned = pinDown(*finding, source);
            if (m_replayer.mustStop())
                pinned.setFact("Doubt", "Time ran out while the step, the input and the stack were being pinned down.");
            if (!book.all().contains(pinned.id))
                book.state(pinned);
            else if (!m_replayer.mustStop())
                book.replace(pinned);
            explained = true;
        }
    }
    return !m_replayer.mustStop();
}

} // namespace basquin
