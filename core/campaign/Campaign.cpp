#include "campaign/Campaign.h"

#include "campaign/ExploreStreams.h"
#include "campaign/InProcessRun.h"
#include "campaign/LoadRun.h"
#include "store/StoredCampaign.h"

#include <sys/resource.h>

namespace basquin {
namespace {

constexpr size_t maxPaths = 256;
constexpr rlim_t spareDescriptors = 64;

std::optional<Problem> allowConnections(int count)
{
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    // Without some to spare, the results could not be written either.
    const rlim_t needed = static_cast<rlim_t>(count) + spareDescriptors;
    if (limit.rlim_cur >= needed)
        return std::nullopt;
    return Problem{ExitCode::BadInput,
                   counted(count, "virtual user") + " need " + std::to_string(needed) + " open files, and the limit is "
                       + std::to_string(limit.rlim_cur) + "; lower the concurrency, or raise it with ulimit -n"};
}

// All the steps that the campaign may fire, in the grammar's order.
Steps stepsOf(const CampaignSettings& settings)
{
    Steps steps;
    const auto add = [&steps](const Steps& more) { steps.insert(steps.end(), more.begin(), more.end()); };
    if (settings.grammar) {
        add(settings.grammar->login ? settings.grammar->login->steps : Steps());
        for (const Entry& entry : settings.grammar->entries)
            add(entry.steps);
    }
    for (const Recipe& recipe : settings.corpus) {
        add(recipe.login ? recipe.login->steps : Steps());
        add(recipe.steps);
    }
    return steps;
}

Result<Environment> environmentOf(const CampaignSettings& settings)
{
    auto names = settings.grammar ? environmentNames(*settings.grammar) : std::set<std::string>();
    for (const Recipe& recipe : settings.corpus)
        names.merge(environmentNames(recipe));
    return readEnvironment(names, settings.environment);
}

RunOptions runOptionsOf(const CampaignSettings& settings, const Steps& steps)
{
    const bool load = settings.mode == CampaignMode::Load;
    RunOptions options{settings.policy.latencyMs, settings.policy.heapKb, settings.policy.threads, settings.timeout};
    options.coverage = !load;
    if (load) // a user's session must outlast all that the other users open meanwhile
        options.keepSessions = 10'000 + 4 * settings.plan.users();
    std::set<std::string> paths;
    for (const auto& step : steps) {
        const Part& first = step->target.front();
        if (first.kind != Part::Kind::Capture && paths.size() < maxPaths)
            paths.emplace(first.kind == Part::Kind::Literal ? splitOnce(first.text, '?').first : "/");
    }
    options.paths.assign(paths.begin(), paths.end());
    return options;
}

// What a resumed campaign takes over, beside its findings.
struct Inheritance {
    std::vector<CorpusItem> corpus;
    std::string exec;
};

std::optional<Problem> inherit(Recorder& recorder, Inheritance& inheritance)
{
    const std::string& folder = recorder.settings.folder;
    const auto campaign = readCampaign(folder);
    auto corpus = campaign ? readCorpus(folder) : campaign.problem();
    if (!corpus)
        return corpus.problem();
    const Summary& last = campaign->summary;
    if (last.mode != CampaignMode::Explore)
        return Problem{ExitCode::BadInput, "the campaign in " + folder + " did not explore, so it cannot be resumed"};
    const EarlierLegs before = last.earlier.value_or(EarlierLegs());
    recorder.summary.earlier = {before.elapsedSeconds + last.elapsedSeconds, before.iterations + last.iterations,
                                before.requests + last.requests};
    recorder.summary.coverage = last.coverage;
    for (const Finding& finding : campaign->findings)
        recorder.book.replace(finding);
    inheritance.corpus = std::move(*corpus);
    std::sort(inheritance.corpus.begin(), inheritance.corpus.end(),
              [](const auto& a, const auto& b) { return a.id < b.id; });
    inheritance.exec = readCoverageExec(folder);
    return std::nullopt;
}

Result<CampaignSettings> shareOf(CampaignSettings settings)
{
    if (!settings.shard)
        return settings;
    const Shard shard = *settings.shard;
    const auto part = [&](int64_t whole) { return whole / shard.count + (shard.index < whole % shard.count ? 1 : 0); };
    // Far apart, since workers and resumed legs count on from it.
    settings.seed += static_cast<uint64_t>(shard.index) << 32;
    if (settings.count.value_or(shard.count) < shard.count
        || settings.plan.concurrency.value_or(shard.count) < shard.count)
        return Problem{ExitCode::BadInput, "there are more shards than requests or users to share among them"};
    if (settings.count)
        settings.count = part(*settings.count);
    if (settings.plan.concurrency)
        settings.plan.concurrency = static_cast<int>(part(*settings.plan.concurrency));
    if (settings.plan.rate)
        *settings.plan.rate /= shard.count;
    return settings;
}

} // namespace

Result<CampaignResult> runCampaign(const CampaignSettings& whole, CampaignControl& control,
                                   const SnapshotListener& listener)
{
    const auto share = shareOf(whole);
    if (!share)
        return share.problem();
    const CampaignSettings& settings = *share;
    Recorder recorder(settings, control, listener);
    Inheritance inheritance;
    if (auto problem = settings.resume ? inherit(recorder, inheritance) : StoreWriter::checkFree(settings.folder))
        return *problem;
    if (settings.mode == CampaignMode::InProcess) {
        recorder.enter(CampaignState::Starting, "Starting the JVM");
        if (auto problem = runInProcess(recorder))
            return *problem;
        return recorder.finish();
    }
    const auto environment = environmentOf(settings);
    if (!environment)
        return environment.problem();
    const Steps steps = stepsOf(settings);
    for (const auto& step : steps)
        recorder.routes.numberOf(*step);

    const bool load = settings.mode == CampaignMode::Load;
    if (auto problem = load ? allowConnections(settings.plan.users()) : std::nullopt)
        return *problem;
    recorder.enter(CampaignState::Starting, settings.target.url.empty() ? "Starting Tomcat" : "Connecting");
    RunOptions options = runOptionsOf(settings, steps);
    options.exec = inheritance.exec;
    options.resumed = settings.resume;
    const auto targets =
        Target::openAll(settings.target, options, load ? Target::Valve::Optional : Target::Valve::Required,
                        [&control] { return control.stop.load(); });
    if (!targets)
        return targets.problem();
    recorder.describeTargets(*targets);
    if (auto problem = recorder.readJacoco())
        return *problem;
    if (auto problem = recorder.openFolder())
        return *problem;

    if (load)
        LoadRun(recorder, *targets, *environment).run();
    else
        ExploreStreams(recorder, *targets, *environment).run(inheritance.corpus);
    if (const auto problem = recorder.readJacoco()) {
        recorder.summary.coverage.reset();
        recorder.notEvaluated("coverage", problem->message);
    }
    return recorder.finish();
}

} // namespace basquin
