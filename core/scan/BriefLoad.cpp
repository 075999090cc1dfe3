#include "scan/BriefLoad.h"

#include "common/Files.h"
#include "model/Fault.h"
#include "store/StoredCampaign.h"

namespace basquin {
namespace {

constexpr int briefUsers = 4;
constexpr int drawsOfAnEntry = 16;
constexpr std::array kindsOfACrowd{Kind::Race, Kind::Contention};
// Exploring has judged these, and a full machine would make every route slow.
constexpr std::array kindsLeftToExploring{Kind::Latency,         Kind::LatencySpread, Kind::Retention,
                                          Kind::ClassLeak,       Kind::ColdStart,     Kind::DescriptorLeak,
                                          Kind::SilentRejection, Kind::RepeatedQuery, Kind::LogFlood};

struct Inputs {
    std::vector<Recipe> recipes;
    int64_t sparedEntries = 0;
};

// A route that is known to harm or to hog the server would drown the others.
Inputs inputsToLoad(const CampaignSettings& settings, const FindingBook& book)
{
    std::set<std::string> spared;
    for (const auto& [id, finding] : book.all()) {
        const bool hogs =
            finding.kind == Kind::GrowingCost || finding.kind == Kind::Heap || finding.kind == Kind::Latency;
        if (finding.proof != Finding::Proof::NotReproduced && (hogs || harmsTarget(finding.kind)))
            spared.insert(finding.route);
    }
    Random random(settings.seed);
    Inputs inputs;
    for (const Entry& entry : settings.grammar->entries) {
        const bool isSpared =
            std::ranges::any_of(entry.steps, [&](const auto& step) { return spared.contains(step->route); });
        inputs.sparedEntries += isSpared ? 1 : 0;
        for (int draw = 0; draw < drawsOfAnEntry && !isSpared; ++draw)
            inputs.recipes.push_back(drawRecipe(*settings.grammar, entry, random));
    }
    return inputs;
}

CampaignSettings loadSettingsOf(CampaignSettings settings, std::vector<Recipe> corpus, Duration duration,
                                Duration triage)
{
    settings.mode = CampaignMode::Load;
    settings.corpus = std::move(corpus);
    settings.grammar.reset();
    settings.folder += "/load";
    settings.dashboard = {};
    settings.duration = duration;
    settings.triage = triage;
    settings.plan.concurrency = briefUsers;
    for (const Kind kind : kindsLeftToExploring)
        settings.policy.modes[kind] = Policy::Mode::Off;
    return settings;
}

void takeOver(CampaignRecord& record, const StoredCampaign& load, int64_t sparedEntries)
{
    std::set<std::string> known;
    for (const auto& [id, finding] : record.book.all())
        known.insert({id, faultIdOf(finding)});
    for (Finding finding : load.findings) {
        if (known.contains(finding.id) || known.contains(faultIdOf(finding)))
            continue;
        finding.history.reset(); // its journal is in the other folder
        finding.setFact("Found", "under the load of " + counted(briefUsers, "user"));
        record.book.replace(std::move(finding));
    }
    for (const Kind kind : kindsOfACrowd)
        record.summary.checks[kind] = checkOf(load.summary.checks, kind);
    if (sparedEntries > 0)
        record.warn("spared",
                    "The load left out " + counted(sparedEntries, "route")
                        + " with a graver finding, so races and contention were not looked for there.");
}

} // namespace

std::vector<Target*> plainTargetsOf(const ValveTargets& targets)
{
    std::vector<Target*> plain;
    for (const auto& target : targets)
        plain.push_back(target.get());
    return plain;
}

std::optional<Problem> beginAnotherOn(const ValveTargets& targets, const RunOptions& options)
{
    const std::string run = randomWord(10);
    for (const auto& target : targets) {
        if (auto problem = target->beginAnother(options, run))
            return problem;
        target->poll(options.load ? StatusPoller::Watching::Load : StatusPoller::Watching::Exploration);
    }
    return std::nullopt;
}

void loadBriefly(DriverContext& explored, const ValveTargets& targets, Duration duration, Duration triage)
{
    CampaignRecord& record = explored.record;
    const auto settle = [&record](const Check& check) {
        for (const Kind kind : kindsOfACrowd)
            record.summary.checks[kind] =
                record.settings.policy.watches(kind) ? check : Check::off("it is switched off");
    };
    Inputs inputs = inputsToLoad(explored.settings, record.book);
    const CampaignSettings settings = loadSettingsOf(explored.settings, std::move(inputs.recipes), duration, triage);
    if (std::ranges::none_of(kindsOfACrowd, [&](Kind kind) { return settings.policy.watches(kind); })
        || settings.corpus.empty())
        return settle(Check::off("every route has a graver finding", "Fix those, and run again."));
    record.setActivity("Loading it with " + counted(briefUsers, "user"));
    for (const auto& target : targets) // a fresh start for each of its errors would take longer than the load
        target->keepRunning();
    CampaignControl control;
    const auto follow = [&](const auto&) {
        control.stop = explored.control.stop.load();
        record.showProgress(false);
    };
    const auto problem = beginAnotherOn(targets, runOptionsOf(settings));
    const auto result =
        problem ? *problem : runCampaignOn(plainTargetsOf(targets), standardDetectors, settings, control, follow);
    const auto stored = result ? readCampaignToResend(settings.folder) : result.problem();
    if (stored)
        takeOver(record, *stored, inputs.sparedEntries);
    else
        settle(Check::incomplete("the load could not run: " + stored.problem().message));
}

} // namespace basquin
