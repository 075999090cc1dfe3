#include "campaign/Campaign.h"

#include "campaign/ExploreRun.h"
#include "campaign/InProcessRun.h"
#include "campaign/LoadRun.h"
#include "campaign/TargetDescription.h"
#include "common/Files.h"
#include "grammar/Destructive.h"
#include "store/StoredCampaign.h"
#include "target/ValveTarget.h"

#include <QDateTime>
#include <sys/resource.h>

namespace basquin {
namespace {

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
    if (settings.grammar) // a corpus is then only where the search starts
        return settings.grammar->allSteps();
    Steps steps;
    const auto add = [&steps](const Steps& more) { steps.insert(steps.end(), more.begin(), more.end()); };
    for (const Recipe& recipe : settings.corpus) {
        add(recipe.login ? recipe.login->steps : Steps());
        add(recipe.steps);
    }
    return steps;
}

Result<Environment> environmentOf(const CampaignSettings& settings, const Retest& retest)
{
    auto names = settings.grammar ? environmentNames(*settings.grammar) : std::set<std::string>();
    for (const Recipe& recipe : settings.corpus)
        names.merge(environmentNames(recipe));
    for (const JournalEntry& entry : retest.firings)
        names.merge(environmentNames(entry.recipe));
    return readEnvironment(names, settings.environment);
}

TypedSecrets typedSecretsOf(const CampaignSettings& settings)
{
    TypedSecrets typed;
    if (settings.grammar)
        typed.add(*settings.grammar);
    else
        std::ranges::for_each(settings.corpus, [&](const Recipe& recipe) { typed.add(recipe); });
    addSecretsOf(settings.target.tomcat.java, typed);
    return typed;
}

std::string whyNotInvent(const CampaignSettings& settings)
{
    if (!settings.feedback || settings.strictGrammar)
        return "the search was to stay within the grammar";
    return isOnAnotherMachine(settings.target) && !settings.beyondGrammar ? "the target is another machine" : "";
}

// What a resumed campaign takes over, beside its findings.
struct Inheritance {
    std::vector<CorpusItem> corpus;
    std::string exec;
};

std::optional<Problem> inherit(CampaignRecord& record, const std::string& folder, Inheritance& inheritance)
{
    const auto campaign = readCampaignToResend(folder);
    auto corpus = campaign ? readCorpus(folder) : campaign.problem();
    if (!corpus)
        return corpus.problem();
    const Summary& last = campaign->summary;
    if (last.mode != CampaignMode::Explore)
        return Problem{ExitCode::BadInput, "the campaign in " + folder + " did not explore, so it cannot be resumed"};
    const EarlierLegs before = last.earlier.value_or(EarlierLegs());
    record.summary.earlier = {before.elapsedSeconds + last.elapsedSeconds, before.iterations + last.iterations,
                              before.requests + last.requests};
    record.summary.coverage = last.coverage;
    for (const Finding& finding : campaign->findings)
        record.book.replace(finding);
    record.inputs = campaign->inputs;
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

// Takes the coverage from a stock JaCoCo agent, if the settings name one.
Result<std::optional<JacocoDump>> readJacoco(const CampaignSettings& settings, Summary& summary)
{
    if (settings.jacoco.address.empty())
        return std::optional<JacocoDump>();
    const auto dump = dumpCoverage(settings.jacoco, settings.target.allowRemote);
    if (!dump)
        return dump.problem();
    if (!dump->otherVersions.empty())
        return Problem{ExitCode::BadInput,
                       "the target runs another build of " + elided(joined(dump->otherVersions, ", "), 200)
                           + " than --classes has"};
    summary.coverage =
        CoverageSummary{dump->covered, dump->total, summary.coverage ? summary.coverage->atStart : dump->covered,
                        dump->classes, dump->includes};
    return std::optional(*dump);
}

void saveJacoco(const CampaignSettings& settings, Summary& summary, Publisher& publisher)
{
    if (const auto dump = readJacoco(settings, summary); !dump) {
        summary.coverage.reset();
        summary.whyNoCoverage = Check::off(dump.problem().message);
    } else if (*dump) {
        publisher.putCoverage((*dump)->exec);
        publisher.putFile("jacoco.xml", (*dump)->xml);
    }
}

Result<std::vector<std::unique_ptr<ValveTarget>>> openTargets(const CampaignSettings& settings,
                                                              const Inheritance& inheritance, CampaignControl& control)
{
    const bool load = settings.mode == CampaignMode::Load;
    if (auto problem = load ? allowConnections(settings.plan.users()) : std::nullopt)
        return *problem;
    RunOptions options = runOptionsOf(settings);
    options.exec = inheritance.exec;
    options.resumed = settings.resume;
    auto targets = ValveTarget::openAll(settings.target, options,
                                        load ? ValveTarget::Valve::Optional : ValveTarget::Valve::Required,
                                        [&control] { return control.stop.load(); });
    for (size_t i = 0; targets && i < targets->size(); ++i) {
        (*targets)[i]->limitBodies(settings.maxBodyBytes);
        (*targets)[i]->poll(load ? StatusPoller::Watching::Load : StatusPoller::Watching::Exploration);
    }
    return targets;
}

Result<CampaignResult> drive(DriverContext& context, const Inheritance& inheritance, std::vector<Target*> targets,
                             const CampaignFrame& frame)
{
    const CampaignSettings& settings = context.settings;
    CampaignRecord& record = context.record;
    std::vector<std::unique_ptr<ValveTarget>> opened;
    if (targets.empty()) {
        record.enter(CampaignState::Starting, settings.target.url.empty() ? "Starting Tomcat" : "Connecting");
        auto real = openTargets(settings, inheritance, context.control);
        if (!real)
            return real.problem();
        opened = std::move(*real);
        for (const auto& target : opened)
            targets.push_back(target.get());
    }
    record.now = [first = targets.front()] { return first->now(); };
    describeTargets(record, targets, settings.target.tomcat.application);
    context.publisher.follow(targets);
    if (const auto dump = readJacoco(settings, record.summary); !dump)
        return dump.problem();
    if (auto problem = context.publisher.openFolder())
        return *problem;
    if (frame.before)
        frame.before(context);

    const Ending ending = settings.mode == CampaignMode::Load ? LoadRun(context, targets).run()
                                                              : ExploreRun(context, targets).run(inheritance.corpus);
    saveJacoco(settings, record.summary, context.publisher);
    if (frame.after)
        frame.after(context, ending);
    return context.publisher.finish(ending);
}

} // namespace

RunOptions runOptionsOf(const CampaignSettings& settings)
{
    const bool load = settings.mode == CampaignMode::Load;
    RunOptions options{settings.policy.latencyBudgetMs(), settings.policy.heapBudgetKb(), settings.policy.threads,
                       settings.timeout};
    options.coverage = settings.jacoco.address.empty();
    options.load = load;
    options.trace = settings.mode == CampaignMode::Explore && whyNotInvent(settings).empty();
    if (load) // a user's session must outlast all that the other users open meanwhile
        options.keepSessions = 10'000 + 4 * settings.plan.users();
    options.paths = pathsOf(stepsOf(settings));
    return options;
}

Result<CampaignResult> runCampaign(const CampaignSettings& whole, CampaignControl& control,
                                   const SnapshotListener& listener)
{
    return runCampaignOn({}, standardDetectors, whole, control, listener);
}

Result<CampaignResult> runCampaignOn(const std::vector<Target*>& targets, const DetectorFactory& detectors,
                                     const CampaignSettings& whole, CampaignControl& control,
                                     const SnapshotListener& listener, const CampaignFrame& frame)
{
    if (const LoadPlan& plan = whole.plan; whole.mode == CampaignMode::Load && plan.findLimit
        && (plan.rate || plan.ramp > Duration() || whole.count || whole.shard))
        return Problem{ExitCode::BadInput,
                       "the search for the limit sets the pace itself, so it takes no rate, ramp, shard or number of "
                       "requests"};
    auto share = shareOf(whole);
    if (!share)
        return share.problem();
    if (whole.mode == CampaignMode::Load && whole.plan.findLimit)
        share->duration.reset(); // a project's is for its ordinary load
    const size_t withheld = whole.mode == CampaignMode::Load ? std::erase_if(share->corpus, inventsDestruction) : 0;
    if (withheld > 0 && share->corpus.empty())
        return Problem{ExitCode::BadInput,
                       "every input of the corpus was invented and may destroy data; use a grammar"};
    const CampaignSettings& settings = *share;
    RouteTable routes;
    routes.add(stepsOf(settings));
    auto retest =
        settings.retest.empty() ? Retest() : planRetest(settings.retest, settings.mode, routes, settings.grammar.get());
    auto environment = retest ? environmentOf(settings, *retest) : retest.problem();
    if (!environment)
        return environment.problem();

    CampaignRecord record({settings.mode, settings.policy, settings.thresholds, settings.timeout, settings.triage,
                           settings.feedback, std::move(*environment), settings.racePackages,
                           settings.plan.warmUpFor(settings.duration, settings.count), whyNotInvent(settings)},
                          control.stop);
    record.routes = std::move(routes);
    if (withheld > 0)
        record.warn("seeds",
                    "Left out " + counted(static_cast<int64_t>(withheld), "invented input")
                        + " of the corpus that may destroy data.");
    record.redaction.setTypedSecrets(typedSecretsOf(settings));
    Summary& summary = record.summary;
    summary.seed = settings.seed;
    summary.run = randomWord(16);
    summary.shard = settings.shard;
    summary.startedAt = QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString();
    if (settings.grammar
            ? settings.grammar->login != nullptr
            : std::ranges::any_of(settings.corpus, [](const Recipe& each) { return each.login != nullptr; }))
        summary.login = {LoginProof::State::Unproved, "its effect was not tried"};
    Inheritance inheritance;
    if (auto problem =
            settings.resume ? inherit(record, settings.folder, inheritance) : StoreWriter::checkFree(settings.folder))
        return *problem;

    Publisher publisher(record, settings, listener);
    DriverContext context{settings, control, record, publisher, detectors, std::move(*retest)};
    if (settings.mode != CampaignMode::InProcess) {
        auto result = drive(context, inheritance, targets, frame);
        return result ? std::move(result) : record.redaction.shown(result.problem());
    }
    record.enter(CampaignState::Starting, "Starting the JVM");
    const auto ending = runInProcess(context);
    return ending ? Result<CampaignResult>(publisher.finish(*ending)) : record.redaction.shown(ending.problem());
}

} // namespace basquin
