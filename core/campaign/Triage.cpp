#include "campaign/Triage.h"

#include "triage/GrowthHunt.h"
#include "triage/Minimiser.h"

#include <algorithm>

namespace basquin {

Triage::Triage(Recorder& recorder, Search& search, const Replayer& replayer, const ThreadWatch& threads,
               std::function<bool()> restart, std::function<bool(const Finding&)> isOwn)
    : m_recorder(recorder)
    , m_search(search)
    , m_replayer(replayer)
    , m_threads(threads)
    , m_restart(std::move(restart))
    , m_isOwn(std::move(isOwn))
{
}

void Triage::run(const GrowthWatch& growth)
{
    confirm({Kind::Latency, Kind::Heap, Kind::RedirectLoop, Kind::SilentRejection, Kind::ServerError});
    confirmLeakSuspects();
    confirm({Kind::Hang});
    if (growth.suspicious() && !huntAllGrowth(growth, false)) {
        for (const Kind kind : growthKinds)
            m_recorder.notEvaluated(kind, "the gauges rose, and triage ended before every route had been replayed");
    }
    attributeSpins();
    minimiseAll();
}

void Triage::confirm(std::initializer_list<Kind> kinds)
{
    for (const Kind kind : kinds) {
        for (Finding& finding : m_recorder.book.gravestFirst()) {
            if (finding.kind != kind || !m_isOwn(finding) || m_replayer.mustStop())
                continue;
            activity("Replaying " + std::string(nameOf(kind)) + " on " + finding.route);
            confirmByReplay(m_replayer, finding, m_recorder.book.latestRecipe(finding.id));
            m_recorder.book.replace(finding);
        }
    }
}

void Triage::confirmLeakSuspects()
{
    FindingBook& book = m_recorder.book;
    auto byId = m_threads.leakSuspects();
    for (const auto& [id, finding] : book.all()) {
        if (isLeftRunning(finding.kind) && m_isOwn(finding))
            byId[id] = finding;
        else if (isLeftRunning(finding.kind))
            byId.erase(id);
    }
    std::vector<Finding> leaks;
    for (const auto& [id, finding] : byId) {
        if (book.policy().watches(finding.kind) && !finding.recipe.steps.empty())
            leaks.push_back(finding);
    }
    if (leaks.empty())
        return;
    activity("Replaying what left threads or executors behind");
    confirmLeaks(m_replayer, leaks);
    for (const Finding& leak : leaks) {
        if (leak.proof == Finding::Proof::Reproduced || (book.all().contains(leak.id) && leak.replays > 0))
            book.replace(leak);
        else if (leak.replays == 0 && !book.all().contains(leak.id))
            m_recorder.notEvaluated(leak.kind,
                                    "something was still alive when triage ended, too young or too rare to judge");
    }
}

bool Triage::hasShown(size_t entry, bool (*matches)(Kind)) const
{
    const auto& all = m_recorder.book.all();
    return std::any_of(all.begin(), all.end(), [&](const auto& each) {
        const Finding& finding = each.second;
        const auto entries = matches(finding.kind) && (finding.failsRun() || finding.known)
            ? m_search.entriesOf(finding.route)
            : std::vector<size_t>();
        return std::count(entries.begin(), entries.end(), entry) > 0;
    });
}

bool Triage::huntAllGrowth(const GrowthWatch& growth, bool untilOneIsFound)
{
    bool complete = true;
    GrowthHunt hunt(m_replayer);
    const auto& entries = m_recorder.settings.grammar->entries;
    for (const size_t entry : growth.suspects(entries.size())) {
        const size_t corpusSize = m_search.stockOf(entry).kept.size();
        const auto cleared = m_cleared.find(entry);
        if ((cleared != m_cleared.end() && cleared->second == corpusSize) || hasShown(entry, isDangerous)
            || (hasShown(entry, isGrowth) && (untilOneIsFound || cleared != m_cleared.end())))
            continue; // a hunt that was cut short after its finding is finished at the end
        if (m_replayer.mustStop())
            return false;
        activity("Looking for growth in " + entries[entry].name);
        if (hunt.investigate(m_recorder.book, [&] { return m_search.variantOf(entry); }))
            m_cleared[entry] = corpusSize;
        else
            complete = false;
        if (untilOneIsFound && hasShown(entry, isGrowth))
            return false;
    }
    return complete;
}

void Triage::attributeSpins()
{
    for (auto [id, finding] : std::map(m_threads.unattributed())) {
        std::vector<Recipe> suspects; // the input that first ran the spinning code is in the corpus
        for (size_t entry = 0; entry < m_recorder.settings.grammar->entries.size(); ++entry) {
            if (hasShown(entry, isDangerous))
                continue;
            for (const EntryCorpus::Kept& kept : m_search.stockOf(entry).kept)
                suspects.push_back(kept.item.recipe);
            suspects.push_back(m_search.variantOf(entry));
        }
        const Recipe* trigger = nullptr;
        if (finding.kind == Kind::Spin && !m_replayer.mustStop()) {
            activity("Looking for the request that starts a spin");
            trigger = findSpinTrigger(m_replayer, finding.cause, suspects);
            if (!trigger && !m_replayer.mustStop() && m_restart()) // the pool may have no thread left to lose
                trigger = findSpinTrigger(m_replayer, finding.cause, suspects);
        }
        if (trigger) {
            const Finding named =
                makeFinding(Kind::Spin, trigger->steps.back()->route, trigger->steps.back()->line, finding.cause);
            std::tie(finding.id, finding.route, finding.line) = std::tie(named.id, named.route, named.line);
            finding.recipe = *trigger;
            finding.reproduced = finding.replays = 1;
        }
        m_recorder.book.state(finding);
    }
}

void Triage::minimiseAll()
{
    for (Finding& finding : m_recorder.book.gravestFirst()) {
        if (finding.reproduced == 0 || !finding.failsRun() || !m_isOwn(finding) || m_replayer.mustStop())
            continue;
        activity("Minimising " + std::string(nameOf(finding.kind)) + " on " + finding.route);
        minimiseFinding(m_replayer, finding);
        m_recorder.book.replace(finding);
    }
}

void minimiseFinding(const Replayer& replayer, Finding& finding)
{
    if (!isMinimisable(finding.kind))
        return;
    const auto shows = [&](const Recipe& recipe) {
        if (isLeftRunning(finding.kind))
            return leavesSomething(replayer.prober.fireAfresh(recipe), finding);
        // One slow firing may be a stall.
        return replayer.show(finding, recipe) && (finding.kind != Kind::Latency || replayer.show(finding, recipe));
    };
    const Instant giveUp = Clock::now() + std::chrono::seconds(10); // one slow finding must not use up the budget
    finding.minimised = minimise(finding.recipe, shows, [&] { return replayer.mustStop() || Clock::now() > giveUp; });
}

} // namespace basquin
