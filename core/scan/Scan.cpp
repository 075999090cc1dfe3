#include "scan/Scan.h"

#include "common/Files.h"
#include "grammar/GrammarFile.h"
#include "report/Reports.h"
#include "scan/BriefLoad.h"
#include "scan/Discovery.h"

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr Duration longestDiscovery = 90s;
constexpr Duration longestLoad = 15s;

Result<scanning::Discovered> discoverOn(Target& target, const CampaignSettings& settings, Duration time,
                                        CampaignControl& control, const std::function<void(std::string)>& show)
{
    Instant shown;
    const auto onRequest = [&](int64_t requests) {
        if (target.now() - shown >= 100ms) {
            shown = target.now();
            show("Discovering its routes, after " + counted(requests, "request"));
        }
    };
    return scanning::discover(target, {target.now() + time, [&control] { return control.stop.load(); }, onRequest},
                              {settings.seed, !isOnAnotherMachine(settings.target) || settings.beyondGrammar,
                               settings.grammar, settings.environment});
}

// Exploring starts with what discovery has covered, which is still new to its search.
std::optional<Problem> beginExploring(const ValveTargets& targets, const CampaignSettings& settings)
{
    RunOptions options = runOptionsOf(settings);
    options.exec = targets.front()->coverage().value_or("");
    options.resumed = true;
    return beginAnotherOn(targets, options);
}

std::optional<Problem> writeReport(const std::string& folder)
{
    const auto campaign = readCampaign(folder);
    return campaign ? writeFile(folder + "/" + scanReportFile, renderReport(*campaign, ReportFormat::Html))
                    : campaign.problem();
}

} // namespace

Result<CampaignResult> runScan(CampaignSettings settings, CampaignControl& control, const SnapshotListener& listener)
{
    if (auto problem = StoreWriter::checkFree(settings.folder))
        return *problem;
    const auto show = [&listener](std::string activity) {
        if (listener)
            listener(std::make_shared<const Snapshot>(Snapshot{.activity = std::move(activity)}));
    };
    show(settings.target.url.empty() ? "Starting Tomcat" : "Connecting");
    const auto targets = ValveTarget::openAll(settings.target, {.timeout = settings.timeout, .paths = {"/"}},
                                              ValveTarget::Valve::Required, [&control] { return control.stop.load(); });
    if (!targets)
        return targets.problem();
    Target& lead = *targets->front();
    const auto coveredAtStart = lead.facts().handshake.value_or(Handshake()).covered;
    const Duration whole = settings.duration.value_or(usualScanDuration);
    const Instant start = lead.now();
    const auto discovered =
        discoverOn(lead, settings, std::clamp<Duration>(whole / 3, 20s, longestDiscovery), control, show);
    if (control.stop || !discovered)
        return control.stop ? Problem{ExitCode::Untrustworthy, "it was stopped before it had discovered the routes"}
                            : discovered.problem();

    const Duration load = std::clamp<Duration>(whole / 15, 2s, longestLoad);
    const Duration triageOfLoad = settings.triage / 4;
    settings.scan = true;
    settings.grammar = std::make_shared<const Grammar>(parseGrammarSources(discovered->grammar).grammar);
    settings.duration =
        std::chrono::ceil<std::chrono::seconds>(std::max(whole - load - (lead.now() - start), whole / 3));
    settings.triage -= triageOfLoad;
    if (auto problem = beginExploring(*targets, settings))
        return *problem;

    const auto before = [&](DriverContext& context) {
        if (auto& coverage = context.record.summary.coverage; coverage && coveredAtStart)
            coverage->atStart = *coveredAtStart;
        context.publisher.putFile(discoveredGrammarFile, discovered->grammar.text);
        for (size_t i = 0; i < discovered->warnings.size(); ++i)
            context.record.warn("discovery " + std::to_string(i), discovered->warnings[i]);
    };
    const auto after = [&](DriverContext& context, const Ending& ending) {
        context.record.summary.checks[Kind::ColdStart] = Check::off("discovery had warmed the application");
        if (!ending.stopped && !ending.hardBreach)
            loadBriefly(context, *targets, load, triageOfLoad);
    };
    settings.policy.modes[Kind::ColdStart] = Policy::Mode::Off;
    auto result =
        runCampaignOn(plainTargetsOf(*targets), standardDetectors, settings, control, listener, {before, after});
    if (const auto problem = result ? writeReport(settings.folder) : std::nullopt)
        result->summary.warnings.push_back("The report was not written: " + problem->message + ".");
    return result;
}

} // namespace basquin
