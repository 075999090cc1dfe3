#include "campaign/ExploreRun.h"

#include "campaign/LoginCheck.h"
#include "campaign/TargetDescription.h"
#include "http/Tallying.h"

#include <algorithm>
#include <utility>

namespace basquin {
namespace {

constexpr Duration idleStep = std::chrono::milliseconds(20);
constexpr double toleratedFailureShare = 0.01;

// Another machine's data is less likely to be ours to lose.
bool isKeptWithinGrammar(const CampaignSettings& settings, const std::vector<Target*>& targets)
{
    return settings.feedback && !settings.strictGrammar && !settings.beyondGrammar
        && std::ranges::any_of(targets, [](const Target* target) { return !target->facts().origin.isLoopback(); });
}

Search::Settings searchSettingsOf(const CampaignSettings& settings, const Summary& summary,
                                  const std::vector<Target*>& targets)
{
    const bool strict = settings.strictGrammar || isKeptWithinGrammar(settings, targets);
    // A resumed campaign must not repeat its draws.
    Search::Settings search{settings.seed + static_cast<uint64_t>(summary.earlier.value_or(EarlierLegs()).iterations),
                            settings.feedback, strict};
    search.enoughMs = 2 * settings.policy.latencyBudgetMs();
    search.enoughBytes = std::max(32.0 * 1024 * 1024, 2048 * settings.policy.heapBudgetKb());
    search.traces = targets.front()->facts().handshake.value_or(Handshake()).traces;
    search.ownDataOnly = settings.scan;
    return search;
}

} // namespace

ExploreRun::ExploreRun(DriverContext& context, const std::vector<Target*>& targets)
    : m_context(context)
    , m_settings(context.settings)
    , m_record(context.record)
    , m_search(*m_settings.grammar, searchSettingsOf(m_settings, m_record.summary, targets), m_record.secrets)
    , m_throttle(m_search, m_record.routes)
    , m_replicas(context.watch(targets, inputSources()))
    , m_coverage(m_record, context.publisher, m_replicas)
    , m_streams(targets.size())
{
    m_record.summary.measurements.emplace();
    m_record.summary.secondsSpent.emplace();
    if (isKeptWithinGrammar(m_settings, targets))
        m_record.warn("remote-search",
                      "The target is another machine, so the search stayed within the grammar. --beyond-grammar lets "
                      "it try names and values of its own.");
    if (targets.size() > 1)
        m_threads.emplace(targets.size());
}

std::vector<InputSource> ExploreRun::inputSources()
{
    std::vector<InputSource> sources;
    for (const Entry& entry : m_settings.grammar->entries) {
        const size_t index = sources.size();
        const auto kept = [this, index] {
            std::vector<Recipe> recipes;
            for (const auto& each : m_search.corpusOf(index).kept)
                recipes.push_back(each.item.recipe);
            return recipes;
        };
        sources.push_back({entry.name, entry.steps, [this, index] { return m_search.variantOf(index); }, kept, false,
                           [this, index] { return m_search.corpusOf(index).costliestRecipes(); },
                           [this, index](const Recipe& recipe) { return m_search.maySend(recipe, index); }});
    }
    return sources;
}

Ending ExploreRun::run(const std::vector<CorpusItem>& ownCorpus)
{
    const auto seed = [this](const CorpusItem& item) {
        const int64_t unused = m_search.unusedSeeds();
        m_search.seed(item);
        if (m_search.unusedSeeds() == unused) // one from another grammar may bring routes of its own
            m_record.routes.add(item.recipe.steps, false);
    };
    std::ranges::for_each(ownCorpus, seed);
    for (const Recipe& recipe : m_settings.corpus)
        seed({0, recipe});
    if (m_search.unusedSeeds() > 0)
        m_record.warn(
            "seeds",
            counted(m_search.unusedSeeds(), "input")
                + " of the corpus were left out, since this grammar does not allow them or they may destroy data.");

    m_record.stopwatch.start(m_record.now());
    m_record.enter(CampaignState::Running, "Exploring");
    explore();
    m_record.stopwatch.stop(m_record.now());
    m_coverage.save();
    const Instant explored = m_record.now();
    const Ending ending = m_context.conclude(m_replicas, toleratedFailureShare);
    m_record.summary.secondsSpent->triage = secondsOf(m_record.now() - explored);
    return ending;
}

bool ExploreRun::isOver() const
{
    // A retest comes on top of the iterations that were asked for.
    return !m_anyUp || m_record.mustStop() || m_context.control.finishEarly
        || m_throttle.retiredEntries() == m_settings.grammar->entries.size()
        || (m_settings.duration && m_record.stopwatch.elapsed(m_record.now()) >= *m_settings.duration)
        || (m_settings.count && m_picksSent >= *m_settings.count && m_retestsSent == m_context.retest.firings.size());
}

void ExploreRun::explore()
{
    for (;;) {
        bool sent = false;
        for (size_t replica = 0; replica < m_streams.size(); ++replica)
            sent |= advance(replica);
        m_record.showProgress(false);

        if (std::ranges::any_of(m_streams, &Stream::inFlight)) {
            if (auto done = m_threads->awaitAny(idleStep))
                digest(done->replica, std::move(done->firing), done->took);
        } else if (isOver()) {
            return;
        } else if (m_context.control.paused) {
            pause();
        } else if (!sent) { // every route is resting
            const Instant now = m_record.now();
            Instant due = now + idleStep;
            for (const Stream& stream : m_streams)
                due = stream.pick ? std::min(due, stream.pick->notBefore) : due;
            m_replicas.front()->inspection.target.sleep(std::max(due - now, Duration()));
            m_record.summary.secondsSpent->resting += secondsOf(m_record.now() - now);
        }
    }
}

void ExploreRun::pause()
{
    m_record.stopwatch.stop(m_record.now());
    m_record.enter(CampaignState::Paused, "Paused");
    while (m_context.control.paused && !isOver()) {
        m_replicas.front()->inspection.target.sleep(idleStep);
        for (size_t replica = 0; replica < m_streams.size(); ++replica)
            takeStatus(replica);
        m_record.showProgress(false);
    }
    m_record.stopwatch.start(m_record.now());
    m_record.enter(CampaignState::Running, "Exploring");
}

void ExploreRun::takeStatus(size_t replica)
{
    const auto status = m_replicas[replica]->inspection.target.polledStatus();
    if (!status)
        return;
    m_replicas[replica]->observeStatus(*status);
    m_throttle.heard(*status, m_record.book, m_record.now());
    if (const size_t retired = m_throttle.retiredEntries(); retired > 0)
        m_record.warn("retired",
                      counted(static_cast<int64_t>(retired), "route")
                          + " would have drained a pool, and so got no more requests once that was known.");
    m_coverage.observe(replica, *status);
}

// A history means something only in its order and on one JVM, so the first replica takes all of a retest.
void ExploreRun::takePick(size_t replica, Instant now)
{
    Stream& stream = m_streams[replica];
    Inspection& inspection = m_replicas[replica]->inspection;
    const auto& retests = m_context.retest.firings;
    stream.isRetest = m_retestsSent < retests.size() && inspection.isLead();
    if (!stream.isRetest) {
        if (!m_settings.count || m_picksSent < *m_settings.count)
            stream.pick = m_search.next(now);
        return;
    }
    if (retests[m_retestsSent].afresh)
        inspection.prober().forgetSession();
    stream.pick = Search::Pick{retests[m_retestsSent].recipe, now};
}

bool ExploreRun::advance(size_t replica)
{
    Stream& stream = m_streams[replica];
    Inspection& inspection = m_replicas[replica]->inspection;
    if (stream.inFlight || inspection.whyDown())
        return false;
    takeStatus(replica);
    if (isOver() || m_context.control.paused)
        return false;
    m_coverage.deliverTo(replica);
    const Instant now = m_record.now();
    if (!stream.pick)
        takePick(replica, now);
    if (!stream.pick || now < stream.pick->notBefore)
        return false;

    stream.isRetest ? void(++m_retestsSent) : void(++m_picksSent);
    const std::string_view option = !m_search.wantsHints() || stream.isRetest ? ""
        : stream.pick->traced                                                 ? "learn;compare"
                                                                              : "learn";
    if (m_threads) {
        stream.inFlight = true;
        m_threads->start(replica, [&prober = inspection.prober(), recipe = std::move(stream.pick->recipe), option] {
            return prober.fire(recipe, option);
        });
        return true;
    }
    Firing firing = inspection.prober().fire(std::move(stream.pick->recipe), option, inspection.waiting());
    digest(replica, std::move(firing), m_record.now() - now);
    return true;
}

void ExploreRun::digest(size_t replica, Firing firing, Duration took)
{
    Stream& stream = m_streams[replica];
    DetectorSet& detectors = *m_replicas[replica];
    const Search::Pick pick = *std::exchange(stream.pick, std::nullopt);
    stream.inFlight = false;
    if (firing.cancelled())
        return;

    detectors.inspection.remember(firing);
    count(replica, firing);
    countTime(firing, took);
    m_throttle.fired(firing, m_record.now(),
                     detectors.inspection.target.facts().launched
                         && m_record.summary.target.restarts < m_settings.restarts);
    if (!stream.isRetest)
        learn(pick, firing, took);
    else if (m_retestsSent == m_context.retest.firings.size())
        m_record.summary.retested = m_context.retest.findingIds;
    if (firing.failed()) // the status may say what held it up
        takeStatus(replica);
    const auto wentWrong = [](const Exchange& exchange) {
        return exchange.outcome.verdict == Verdict::Refused || (exchange.cost && exchange.cost->exception);
    };
    firing.strays = std::ranges::any_of(firing.exchanges, wentWrong)
        && (stream.isRetest ? std::ranges::any_of(firing.recipe.bindings, &Binding::strays)
                            : m_search.strays(firing.recipe, pick.entry));
    detectors.observeFiring(firing);

    if (!detectors.inspection.whyDown() && firing.loginFailure)
        return m_record.fail(*firing.loginFailure);
    if (loginIsInDoubt(m_record) && (!m_search.inFirstPass() || m_record.tally.served == 0))
        checkLogin(detectors.inspection);
    // Replays would break into the history that a retest is sending.
    if (!detectors.inspection.whyDown() && (!stream.isRetest || m_retestsSent == m_context.retest.firings.size())) {
        const Instant before = m_record.now();
        detectors.each(&Detector::betweenFirings);
        m_record.summary.secondsSpent->checking += secondsOf(m_record.now() - before);
    }
    if (detectors.inspection.whyDown() || detectors.inspection.isDrained() || needsReset())
        recover(replica);
}

void ExploreRun::count(size_t replica, const Firing& firing)
{
    Tally& tally = m_record.tally;
    MeasurementCounts& measurements = *m_record.summary.measurements;
    ++tally.iterations;
    if (auto& listed = m_record.summary.target.replicas; !listed.empty())
        listed[replica].requests = listed[replica].requests.value_or(0) + std::ssize(firing.exchanges);
    if (!firing.failed() && !firing.loginFailure && firing.skipped.empty())
        m_record.inputs.add(firing.recipe);

    for (const Exchange& exchange : firing.exchanges) {
        const auto& cost = exchange.cost;
        std::optional<Duration> latency;
        if (cost || exchange.response.failure == Failure::Timeout || exchange.response.leftStreaming)
            latency = cost ? std::chrono::nanoseconds(cost->ns) : exchange.roundTrip;
        countRequest(tally, exchange.route,
                     {*exchange.step, firing.recipe, exchange.response, exchange.outcome, m_record.secrets, latency});
        if (cost) {
            ++measurements.received;
            tally.route(exchange.route).add(*cost);
        } else if (exchange.response.leftStreaming) {
            m_record.warn("streams", "Event streams were left after their first event, so their cost is not measured.");
        } else if (!exchange.response.failure && !exchange.stall) {
            ++(exchange.rejected ? measurements.rejected : measurements.missed);
        }
    }
    for (const Step* step : firing.skipped)
        ++tally.route(m_record.routes.numberOf(step->route)).captureMisses;
}

// A request with no measurement has timed out or failed, so the wait for it was the application's.
void ExploreRun::countTime(const Firing& firing, Duration took)
{
    Duration serving{};
    for (const Exchange& exchange : firing.exchanges)
        serving += exchange.cost ? Duration(std::chrono::nanoseconds(exchange.cost->ns)) : exchange.roundTrip;
    serving = std::min(serving, took);
    m_record.summary.secondsSpent->serving += secondsOf(serving);
    m_record.summary.secondsSpent->measuring += secondsOf(took - serving);
}

void ExploreRun::learn(const Search::Pick& pick, const Firing& firing, Duration took)
{
    for (const CorpusItem& item : m_search.learn(pick, firing, took))
        m_context.publisher.put(item);
    Summary& summary = m_record.summary;
    summary.corpusSize = m_search.corpusSize();
    for (const Exchange& exchange : firing.exchanges) {
        if (!exchange.cost || !exchange.cost->hints)
            continue;
        const TargetHints::OfRoute& known = m_search.hints().of(exchange.step->route);
        if (!known.parameters.empty())
            summary.learnedParameters[exchange.step->route] = known.parameters.texts();
        if (!known.headers.empty())
            summary.learnedHeaders[exchange.step->route] = known.headers.texts();
    }
    if (const std::string& lines = m_search.learnedLines();
        std::exchange(m_learnedBytesSaved, lines.size()) != lines.size())
        m_context.publisher.putFile(
            "learned.grammar",
            "# Inputs that reached something new by going beyond the grammar. Add the ones you like to it.\n" + lines);
}

bool ExploreRun::needsReset()
{
    return m_settings.resetWhenDirty && std::ranges::any_of(m_record.book.all(), [this](const auto& each) {
               return harmsTarget(each.second.kind) && each.second.kind != Kind::TargetDown
                   && m_resetFor.insert(each.first).second;
           });
}

void ExploreRun::recover(size_t replica)
{
    Inspection& inspection = m_replicas[replica]->inspection;
    for (const Finding& finding :
         inspection.whyDown() ? inspection.ownFindings(Kind::TargetDown) : std::vector<Finding>())
        m_search.rest(finding.route, m_record.now(), std::chrono::hours(24), {});
    inspection.takeDrained();
    if (const auto status = inspection.whyDown() ? std::nullopt : inspection.target.status())
        m_throttle.heard(*status, m_record.book, m_record.now()); // a restart forgets what leaks
    if (int& restarts = m_record.summary.target.restarts; restarts < m_settings.restarts && !m_record.mustStop()) {
        m_record.stopwatch.stop(m_record.now());
        restarts += inspection.restart() ? 1 : 0;
        m_record.stopwatch.start(m_record.now());
    }
    m_anyUp = noteLostReplicas(m_replicas);
}

} // namespace basquin
