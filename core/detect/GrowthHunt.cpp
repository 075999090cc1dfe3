#include "detect/GrowthHunt.h"

#include "detect/BatchTrend.h"
#include "detect/GrowthWatch.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr int minRounds = 4;
constexpr int64_t maxDescriptorsPerBatch = 60;
constexpr int64_t maxThreadsPerBatch = 256;
constexpr const char* boundedFact = "Not counted";
constexpr int64_t maxHeldPerBatch = 3;
constexpr double sampleNoiseBytes = 8 * Survivors::huntIntervalBytes;
// A cache that is still filling after this many inputs, or when patience ends, is called a leak.
constexpr int64_t maxFirings = 40'000;
// Of what the samples say was left. A heap that gains less has dropped about as much.
constexpr double leastHeapShare = 0.25;
// Items differ in size by about this much.
constexpr double levelHeapShare = 0.05;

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

double huntedIn(const Gauges& gauges)
{
    double bytes = 0;
    for (const Survivors& each : gauges.survivors)
        bytes += each.intervalBytes == Survivors::huntIntervalBytes ? static_cast<double>(each.bytes) : 0;
    return bytes;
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

int64_t roundedToTwoDigits(double number)
{
    const double step = std::pow(10, std::max(0.0, std::floor(std::log10(std::max(number, 1.0))) - 1));
    return std::llround(std::round(number / step) * step);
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

double GrowthHunt::Batch::gaugeRise(Kind kind) const
{
    return static_cast<double>(levelOf(after, kind) - levelOf(before, kind));
}

bool GrowthHunt::Batch::restsOnSamples() const
{
    return sampled
        && gaugeRise(Kind::Retention)
        <= std::max(gaugeOf(Kind::Retention).noise, 2 * (huntedIn(after) - huntedIn(before)));
}

bool GrowthHunt::Batch::turnedOver() const
{
    const double left = rise(Kind::Retention);
    return left > 2 * gaugeOf(Kind::Retention).noise && gaugeRise(Kind::Retention) < leastHeapShare * left;
}

double GrowthHunt::Batch::rise(Kind kind) const
{
    return kind == Kind::Retention && restsOnSamples() ? huntedIn(after) - huntedIn(before) : gaugeRise(kind);
}

double GrowthHunt::Batch::noise(Kind kind) const
{
    return kind == Kind::Retention && sampled
        ? std::max(sampleNoiseBytes, leastBytesPerFiring * static_cast<double>(firings))
        : gaugeOf(kind).noise;
}

void GrowthHunt::startAfresh()
{
    if (m_samples)
        m_inspection.target.beginHunt();
    if (m_last)
        m_last->survivors.clear();
}

std::optional<GrowthHunt::Sampled> GrowthHunt::sample(const RecipeSource& source, int64_t firings, Duration limit,
                                                      const std::function<void(const Firing&)>& observer)
{
    m_observer = observer;
    const auto batch = run(source, firings, limit, 1);
    m_observer = {};
    if (!batch)
        return std::nullopt;
    return Sampled{batch->firings, batch->rise(Kind::DescriptorLeak) > batch->noise(Kind::DescriptorLeak),
                   batch->endedOnHeld};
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
    batch.sampled = m_samples;
    batch.before = *before;
    batch.before.descriptors = cheap->descriptors; // the collection has since closed what was left to it
    const Instant start = target.now();
    // All that it allocates might be kept. Without a counter, a request is taken to allocate a megabyte.
    int64_t bytesLeft = std::min<int64_t>(headroomOf(*before) / 16, 256 << 20);
    int64_t threadsLeft = maxThreadsPerBatch;
    int64_t heldLeft = maxHeldPerBatch;
    const int64_t descriptorLimit = std::min(maxDescriptorsPerBatch, freeDescriptorsOf(*cheap) / 16);
    for (bool full = false;
         batch.firings < firings && !full && (target.now() - start < limit || batch.firings < leastFirings);) {
        const Firing firing = m_inspection.fire(source(), m_samples ? "profile=survivors" : "");
        ++batch.firings;
        if (m_observer)
            m_observer(firing);
        const Exchange* last = firing.exchanges.empty() ? nullptr : &firing.exchanges.back();
        if (m_inspection.mustStop() || (firing.failed() && !last->cost))
            return giveUp(
                Check::incomplete(last ? last->step->route + " got no answer when it was replayed for growth" : ""));
        if (last && last->response.status < 400)
            batch.answered = firing.recipe;
        if (firing.loginFailure)
            return giveUp(Check::incomplete(*firing.loginFailure));
        for (const Exchange& exchange : firing.exchanges) {
            const Measurement cost = exchange.cost.value_or(Measurement());
            bytesLeft -= exchange.cost ? cost.bytes().value_or(1 << 20) : 0;
            threadsLeft -= cost.threads;
            heldLeft -= cost.held;
            batch.usedOtherThreads |= cost.threads + cost.tasks > 0;
        }
        full = bytesLeft <= 0 || threadsLeft <= 0 || heldLeft <= 0;
        if (batch.firings % 32 == 0 || std::has_single_bit(static_cast<uint64_t>(batch.firings)))
            full |= target.gauges(ValveClient::Collect::No).value_or(Gauges()).descriptors.value_or(0)
                    - cheap->descriptors.value_or(0)
                > descriptorLimit;
    }
    batch.took = target.now() - start;
    batch.endedOnHeld = heldLeft <= 0;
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
    double heapRise = 0;
    int turnovers = 0;
    BatchTrend trend;
    std::optional<Batch> batch;
    startAfresh();
    const Instant start = m_inspection.target.now();
    int64_t firings = kind == Kind::Retention ? screenFirings : screenFirings / 16;
    while (finding.replays < minRounds || batch->rise(kind) < 0
           || (total < proof && finding.count < maxFirings && m_inspection.target.now() - start < m_patience)) {
        batch = run(source, firings, m_patience / minRounds);
        if (!batch || !trend.goesOn(batch->rise(kind), batch->firings, batch->noise(kind)))
            return std::nullopt;
        proof = finding.count == 0 ? proofFor(kind, batch->before) : proof;
        total += batch->rise(kind);
        heapRise += batch->gaugeRise(kind);
        turnovers += kind == Kind::Retention && batch->turnedOver() ? 1 : 0;
        finding.count += batch->firings;
        finding.growth.emplace_back(finding.count, std::llround(total));
        finding.reproduced = ++finding.replays;
        firings = total < proof / minRounds ? 2 * batch->firings : batch->firings;
    }

    // A store that is full drops an old item for each of ours, which the samples do not see. One fall of the heap may
    // have had another cause.
    if (turnovers >= 2 && heapRise < leastHeapShare * total) {
        if (heapRise <= std::max(2 * gauge.noise, levelHeapShare * total))
            return std::nullopt;
        return giveUp(Check::incomplete(source().steps.back()->route
                                            + " replaces old objects with new ones, and the heap grew by "
                                            + bytesText(heapRise / static_cast<double>(finding.count))
                                            + " a request beside that, which may be a leak or only larger objects",
                                        "Make the buffer or cache that it fills smaller, and run again."));
    }

    // Work that is still under way lets go of what it holds, and something else may be growing without our help.
    const Duration pause = batch->usedOtherThreads ? 3s : std::min<Duration>(batch->took, 1s);
    m_inspection.waitUntil(pause, [] { return false; });
    const auto idle = run(source, 0, 0s);
    if (!idle || (kind != Kind::DescriptorLeak && idle->rise(kind) + trend.surplus() < -batch->rise(kind) / 2)
        || (idle->rise(kind) > gauge.noise && !(kind == Kind::Retention && batch->restsOnSamples())
            && idle->rise(kind) / secondsOf(pause) > batch->rise(kind) / secondsOf(batch->took) / 2))
        return std::nullopt;

    // The heap's own figure is the exact one, unless something else has moved it.
    const double correction = heapRise > 0.7 * total && heapRise < 1.5 * total ? heapRise / total : 1;
    for (auto& [fired, rise] : finding.growth)
        rise = std::llround(static_cast<double>(rise) * correction);
    finding.proof = Finding::Proof::Reproduced;
    describeGrowth(finding);
    if (kind == Kind::Retention && !addHolder(finding, batch->restsOnSamples()))
        return std::nullopt;
    return finding;
}

bool GrowthHunt::addHolder(Finding& finding, bool restsOnSamples)
{
    const auto holders = m_samples && restsOnSamples ? m_inspection.target.holders(true) : std::nullopt;
    const Holder* largest = nullptr;
    double unbounded = 0;
    double bounded = 0;
    for (const Holder& holder : holders ? std::span(*holders) : std::span<const Holder>()) {
        (holder.bound.empty() ? unbounded : bounded) += holder.bytesPerRequest();
        largest = holder.bound.empty() && (!largest || holder.bytes > largest->bytes) ? &holder : largest;
    }
    if (holders && (!largest || unbounded < std::max(leastBytesPerFiring, bounded / 20)))
        return false;
    if (largest) {
        for (auto& [fired, rise] : finding.growth)
            rise = std::llround(static_cast<double>(rise) * unbounded / (unbounded + bounded));
        describeGrowth(finding);
        if (bounded > unbounded / 10)
            finding.setFact(boundedFact,
                            bytesText(bounded) + " a request, in caches with a bound or a database in memory");
        finding.setFact(heldByFact, largest->path + " → " + largest->item);
        if (largest->fromRoot != largest->path)
            finding.setFact("From the root", largest->fromRoot);
        std::vector<std::string> classes;
        for (const Holder::Share& share : largest->classes)
            classes.push_back(share.name + " (" + fixed(100 * shareOf(share.bytes, largest->bytes), 0) + "%)");
        finding.setFact("Classes that grow", joined(classes, ", "));
    }
    describeExhaustion(finding);
    return true;
}

void GrowthHunt::describeExhaustion(Finding& finding) const
{
    const std::string requests =
        withThousands(roundedToTwoDigits(static_cast<double>(headroomOf(*m_last)) / *finding.worst));
    finding.setFact("Requests until the heap is full",
                    "about " + requests + ", of " + bytesText(static_cast<double>(m_last->maxHeapBytes)));
    finding.summary += " About " + requests + " more would fill the heap.";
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
    const double noise =
        finding.kind == Kind::Retention && m_samples ? 2 * sampleNoiseBytes : gaugeOf(finding.kind).noise;
    const auto batch = run(source, std::max<int64_t>(16, std::llround(6 * noise / rate)), 1s);
    return batch && batch->rise(finding.kind) > batch->noise(finding.kind)
        && batch->risePerFiring(finding.kind) > rate / 3;
}

Finding GrowthHunt::pinDown(Finding finding, const RecipeSource& source)
{
    const size_t stepCount = source().steps.size();
    const RecipeSource mixed = withSomeFreshValues(source);
    size_t needed = 1;
    while (needed < stepCount && !growsLike(finding, firstSteps(mixed, needed)))
        ++needed;
    const RecipeSource shortest = firstSteps(source, needed);
    const RecipeSource fresh = withFreshValues(shortest);

    finding.needsFreshValues = true;
    for (int attempt = 0; attempt < 6 && finding.needsFreshValues; ++attempt) {
        finding.recipe = shortest();
        finding.needsFreshValues = !growsLike(finding, [&] { return finding.recipe; });
    }
    if (finding.needsFreshValues) {
        const auto batch = finding.kind == Kind::Retention && !finding.fact(boundedFact) ? run(fresh, screenFirings, 1s)
                                                                                         : std::nullopt;
        finding.recipe = batch && batch->answered ? *batch->answered : fresh();
        if (batch && batch->risePerFiring(finding.kind) > 1.3 * *finding.worst) {
            describeGrowth(finding);
            finding.worst = batch->risePerFiring(finding.kind);
            finding.summary += " A request with a new value keeps " + bytesText(*finding.worst) + ".";
            finding.setFact("Kept per request", bytesText(*finding.worst) + " with a new value");
            describeExhaustion(finding);
        }
        finding.setFact("Input", "It grows with inputs that differ; one input repeated does not show it.");
    }
    const Step& step = *finding.recipe.steps.back();
    const Finding named = makeFinding(finding.kind, step.route, step.line);
    std::tie(finding.id, finding.route, finding.line) = std::tie(named.id, named.route, named.line);
    gatherSites(
        finding, finding.needsFreshValues ? firstSteps(mixed, needed) : [&] { return finding.recipe; });
    return finding;
}

void GrowthHunt::gatherSites(Finding& finding, const RecipeSource& source)
{
    const int64_t headroom = m_last ? headroomOf(*m_last) : 0;
    m_last.reset();
    if (finding.kind == Kind::Retention) {
        const int siteRounds = m_samples ? 3 : 1;
        const auto hasOwnFrame = [&] {
            return std::ranges::any_of(finding.stack,
                                       [](const auto& frame) { return frame.starts_with(ownFrameMark); });
        };
        // Enough for some hundreds of samples, and from more requests than the server has threads.
        const double enough = std::max(256.0 * Survivors::huntIntervalBytes, 64 * finding.worst.value_or(1));
        // A thread may only be sampled from its next allocation buffer on, which a round's collection gives it.
        for (int round = 0; round < siteRounds && !hasOwnFrame() && !m_inspection.mustStop(); ++round) {
            const Instant start = m_inspection.target.now();
            for (double kept = 0; kept < std::min(enough, static_cast<double>(headroom) / 16)
                 && m_inspection.target.now() - start < 2s && !m_inspection.mustStop();
                 kept += finding.worst.value_or(1))
                m_inspection.fire(source(), "profile=retention");
            setProfile(finding, m_inspection.target.retainedSites().value_or(std::vector<WeightedStack>()),
                       Unit::Bytes);
        }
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
    for (const Kind kind : m_screened) {
        if (batch && m_inspection.settings.policy.watches(kind) && batch->rise(kind) > batch->noise(kind))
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
    const auto first = run(withSomeFreshValues(source), screenFirings, screenTime);
    bool explained = false;
    for (const Kind kind : risingIn(first)) {
        if (kind == Kind::Retention && explained && first->risePerFiring(kind) < ownRetentionBytes)
            continue;
        explained |= pursue(kind, source).has_value();
    }
}

std::optional<Finding> GrowthHunt::pursue(Kind kind, const RecipeSource& source)
{
    const auto finding = follow(kind, withSomeFreshValues(source));
    if (!finding)
        return std::nullopt;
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
    return pinned;
}

} // namespace basquin
