#include "detect/GrowthHunt.h"

#include "detect/GrowthWatch.h"

#include <bit>
#include <cmath>

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr int minRounds = 4;
constexpr int64_t maxDescriptorsPerBatch = 60;
constexpr int64_t maxThreadsPerBatch = 256;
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

int64_t freeDescriptorsOf(const Gauges& gauges)
{
    return gauges.maxDescriptors.value_or(1024) - gauges.descriptors.value_or(0);
}

// A rise of a quarter of what is left settles it too.
double proofFor(Kind kind, const Gauges& start)
{
    const double proof = gaugeOf(kind).proof;
    return kind == Kind::ClassLeak
        ? proof
        : std::min(proof,
                   static_cast<double>(kind == Kind::Retention ? headroomOf(start) : freeDescriptorsOf(start)) / 4);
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

std::nullopt_t GrowthHunt::giveUp(Check why)
{
    if (!m_obstacle)
        m_obstacle = m_inspection.mustStop() ? m_inspection.cutShort("every route had been replayed for growth")
                                             : std::move(why);
    return std::nullopt;
}

std::optional<GrowthHunt::Batch> GrowthHunt::run(const RecipeSource& source, int64_t firings, Duration limit,
                                                 int64_t leastFirings)
{
    Target& target = m_inspection.target;
    const Check unread = Check::incomplete("the valve did not report its gauges");
    if (m_inspection.mustStop())
        return giveUp({});
    const auto before = m_last ? std::exchange(m_last, std::nullopt) : m_inspection.collect();
    const auto cheap = target.gauges(ValveClient::Collect::No);
    if (!before || !cheap)
        return giveUp(unread);
    if (firings > 0 && (headroomOf(*before) < before->maxHeapBytes / 8 || freeDescriptorsOf(*cheap) < 64))
        return giveUp(Check::incomplete("the target has too little heap or too few descriptors left for replays",
                                        "Give it more, or fix what has used them up."));

    Batch batch;
    batch.before = *before;
    batch.before.descriptors = cheap->descriptors; // the collection has since closed what was left to it
    const Instant start = target.now();
    // All that it allocates might be kept. Without a counter, a request is taken to allocate a megabyte.
    int64_t bytesLeft = std::min<int64_t>(headroomOf(*before) / 16, 256 << 20);
    int64_t threadsLeft = maxThreadsPerBatch;
    const int64_t descriptorLimit = std::min(maxDescriptorsPerBatch, freeDescriptorsOf(*cheap) / 16);
    for (bool full = false;
         batch.firings < firings && !full && (target.now() - start < limit || batch.firings < leastFirings);) {
        const Firing firing = m_inspection.fire(source());
        ++batch.firings;
        const Exchange* last = firing.exchanges.empty() ? nullptr : &firing.exchanges.back();
        if (m_inspection.mustStop() || (firing.failed() && !last->cost))
            return giveUp(
                Check::incomplete(last ? last->step->route + " got no answer when it was replayed for growth" : ""));
        if (firing.loginFailure)
            return giveUp(Check::incomplete(*firing.loginFailure));
        for (const Exchange& exchange : firing.exchanges) {
            const Measurement cost = exchange.cost.value_or(Measurement());
            bytesLeft -= exchange.cost ? cost.bytes().value_or(1 << 20) : 0;
            threadsLeft -= cost.threads;
            batch.usedOtherThreads |= cost.threads + cost.tasks > 0;
        }
        full = bytesLeft <= 0 || threadsLeft <= 0;
        if (batch.firings % 32 == 0 || std::has_single_bit(static_cast<uint64_t>(batch.firings)))
            full |= target.gauges(ValveClient::Collect::No).value_or(Gauges()).descriptors.value_or(0)
                    - cheap->descriptors.value_or(0)
                > descriptorLimit;
    }
    batch.took = target.now() - start;
    m_last = m_inspection.collect();
    if (!m_last)
        return giveUp(unread);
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
    double proof = gauge.proof;
    std::optional<Batch> batch;
    const Instant start = m_inspection.target.now();
    int64_t firings = kind == Kind::Retention ? screenFirings : screenFirings / 16;
    while (finding.replays < minRounds
           || (total < proof && finding.count < maxFirings && m_inspection.target.now() - start < maxFollow)) {
        batch = run(source, firings, maxFollow / minRounds);
        const double usualRate = finding.count == 0 ? 0 : total / static_cast<double>(finding.count);
        if (!batch || batch->rise(kind) <= gauge.noise || batch->risePerFiring(kind) < usualRate / 4)
            return std::nullopt;
        proof = finding.count == 0 ? proofFor(kind, batch->before) : proof;
        total += batch->rise(kind);
        finding.count += batch->firings;
        finding.growth.emplace_back(finding.count, std::llround(total));
        finding.reproduced = ++finding.replays;
        firings = total < proof / minRounds ? 2 * batch->firings : batch->firings;
    }

    // Work that is still under way lets go of what it holds, and something else may be growing without our help.
    const Duration pause = batch->usedOtherThreads ? 3s : std::min<Duration>(batch->took, 1s);
    m_inspection.waitUntil(pause, [] { return false; });
    const auto idle = run(source, 0, 0s);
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
    finding.unit = heap ? Unit::Bytes : Unit::Count;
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
    const int64_t headroom = m_last ? headroomOf(*m_last) : 0;
    m_last.reset();
    const Instant start = m_inspection.target.now();
    if (finding.kind == Kind::Retention) {
        // Enough to keep some megabytes, since one allocation in 16 KB is sampled.
        for (double kept = 0; kept < static_cast<double>(std::min<int64_t>(4 << 20, headroom / 16))
             && m_inspection.target.now() - start < 1s && !m_inspection.mustStop();
             kept += finding.worst.value_or(1))
            m_inspection.fire(source(), "profile=retention");
        setProfile(finding, m_inspection.target.retainedSites().value_or(std::vector<WeightedStack>()), Unit::Bytes);
        return;
    }
    for (int attempt = 0; attempt < 32 && finding.stack.empty() && !m_inspection.mustStop(); ++attempt) {
        for (const Exchange& exchange :
             m_inspection.fire(source(), finding.kind == Kind::ClassLeak ? "profile=loaders" : "profile=descriptors")
                 .exchanges) {
            if (exchange.cost && exchange.step->route == finding.route)
                setProfile(finding, exchange.cost->sites, Unit::Count);
        }
    }
}

std::vector<Kind> GrowthHunt::risingIn(const std::optional<Batch>& batch) const
{
    std::vector<Kind> rising;
    for (const Kind kind : {Kind::DescriptorLeak, Kind::ClassLeak, Kind::Retention}) {
        if (batch && m_inspection.settings.policy.watches(kind) && batch->rise(kind) > gaugeOf(kind).noise)
            rising.push_back(kind);
    }
    return rising;
}

std::vector<Kind> GrowthHunt::screen(const RecipeSource& source, size_t inputs)
{
    const auto count = static_cast<int64_t>(inputs);
    for (int64_t fired = 0;;) { // a batch that has used up its allowance may end before its round does
        const auto batch = run(source, screenFirings * count, screenTime, count - fired);
        if (auto rising = risingIn(batch); !batch || !rising.empty() || (fired += batch->firings) >= count)
            return rising;
    }
}

void GrowthHunt::investigate(const RecipeSource& source)
{
    const auto first = run(source, screenFirings, screenTime);
    bool explained = false;
    for (const Kind kind : risingIn(first)) {
        if (kind == Kind::Retention && explained && first->risePerFiring(kind) < ownRetentionBytes)
            continue;
        const auto finding = follow(kind, source);
        if (!finding)
            continue;
        Finding pinned = pinDown(*finding, source);
        if (m_obstacle || m_inspection.mustStop())
            pinned.setFact("Doubt", "The hunt ended while the step, the input and the stack were being pinned down.");
        FindingBook& book = m_inspection.record.book;
        const auto known = book.all().find(pinned.id);
        const bool isBetter = known != book.all().end() && !m_obstacle && !m_inspection.mustStop();
        pinned.history = isBetter ? known->second.history : std::nullopt;
        if (isBetter)
            book.replace(pinned);
        if (known == book.all().end() || !known->second.replicas.empty())
            m_inspection.state(pinned);
        explained = true;
    }
}

} // namespace basquin
