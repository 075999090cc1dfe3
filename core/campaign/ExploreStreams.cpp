#include "campaign/ExploreStreams.h"

#include "campaign/ExploreRun.h"
#include "common/Baton.h"

#include <thread>

namespace basquin {
namespace {

constexpr double toleratedFailureShare = 0.01;

Search::Settings searchSettingsOf(const CampaignSettings& settings, const Summary& summary)
{
    // A resumed campaign must not repeat its draws.
    Search::Settings search{settings.seed + static_cast<uint64_t>(summary.earlier.value_or(EarlierLegs()).iterations),
                            settings.feedback, settings.strictGrammar};
    if (settings.policy.latencyMs)
        search.enoughMs = 2 * *settings.policy.latencyMs;
    if (settings.policy.heapKb)
        search.enoughBytes = std::max(search.enoughBytes / 8, 2048 * *settings.policy.heapKb);
    return search;
}

} // namespace

ExploreStreams::ExploreStreams(Recorder& recorder, const Targets& targets, const Environment& environment)
    : search(*recorder.settings.grammar, searchSettingsOf(recorder.settings, recorder.summary))
    , m_recorder(recorder)
{
    recorder.summary.measurements.emplace();
    for (const auto& target : targets)
        m_streams.push_back(std::make_unique<ExploreRun>(recorder, *this, *target, environment));
}

ExploreStreams::~ExploreStreams() = default;

void ExploreStreams::run(const std::vector<CorpusItem>& ownCorpus)
{
    for (const CorpusItem& item : ownCorpus)
        search.seed(item);
    for (const Recipe& recipe : m_recorder.settings.corpus)
        search.seed({0, recipe});
    if (search.unusedSeeds() > 0)
        m_recorder.warn("seeds",
                        counted(search.unusedSeeds(), "input")
                            + " of the corpus were left out, since this grammar does not allow them.");
    m_recorder.startClock(Clock::now());
    m_recorder.enter(CampaignState::Running, "Exploring");
    together(&ExploreRun::explore);
    m_recorder.stopClock(Clock::now());

    if (!isAlone())
        together(&ExploreRun::shareLastCoverage);
    for (const auto& stream : m_streams) {
        stream->takeOver();
        if (stream->saveCoverage())
            break;
    }
    m_recorder.enter(CampaignState::Triage, "Waiting for threads to settle");
    together(&ExploreRun::triage);
    explainFailures();
}

// A Tomcat of ours is alone, and belongs to the campaign's own thread.
void ExploreStreams::together(void (ExploreRun::*phase)())
{
    if (isAlone())
        return (*m_streams.front().*phase)();
    Baton baton;
    std::vector<std::jthread> threads;
    for (const auto& stream : m_streams) {
        threads.emplace_back([&baton, phase, run = stream.get()] {
            const Baton::Hold hold(baton, [run] { run->takeOver(); });
            (run->*phase)();
        });
    }
}

const ExploreRun* ExploreStreams::lead() const
{
    const auto first = std::ranges::find(m_streams, false, &ExploreRun::isDown);
    return first == m_streams.end() ? nullptr : first->get();
}

const ExploreRun* ExploreStreams::replayerOf(const Finding& finding) const
{
    const auto witness = std::ranges::find_if(m_streams, [&](const auto& stream) {
        return !stream->isDown() && std::ranges::count(finding.replicas, stream->replica()) > 0;
    });
    return witness == m_streams.end() ? lead() : witness->get();
}

void ExploreStreams::shareCoverage(const ExploreRun& from, const std::string& exec)
{
    for (const auto& stream : m_streams) {
        if (stream.get() != &from && !exec.empty())
            stream->offerCoverage(from.replica(), exec);
    }
}

void ExploreStreams::explainFailures()
{
    int64_t failed = 0;
    for (const auto& [failure, count] : m_recorder.tally.total().failures)
        failed += count;
    // A known finding fails no run, so it excuses only what its kind can cause.
    const bool explained = std::ranges::any_of(m_recorder.book.all(), [](const auto& each) {
        return !each.second.known || canCostResponses(each.second.kind) || each.second.kind == Kind::ServerError;
    });
    if (!explained
        && static_cast<double>(failed) > toleratedFailureShare * static_cast<double>(m_recorder.tally.total().requests))
        m_recorder.fail(counted(failed, "request") + " got no whole response, and no finding says why");
}

} // namespace basquin
