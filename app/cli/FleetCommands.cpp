#include "CampaignInputs.h"
#include "Commands.h"
#include "Console.h"
#include "SettingOptions.h"
#include "dashboard/DashboardServer.h"
#include "dashboard/Fleet.h"
#include "fleet/DashboardClient.h"
#include "project/KubernetesJob.h"
#include "store/StoredCampaign.h"

#include <QStandardPaths>

namespace basquin {
namespace {

ExitCode serve(ServerSettings settings, const std::string& folder)
{
    static std::atomic<bool> stop = false;
    stopOnSignal(stop);
    settings.token = dashboardToken();
    std::vector<std::string> skipped;
    const auto fleet = Fleet::open(folder, skipped);
    if (!fleet)
        return report(fleet.problem());
    for (const std::string& file : skipped)
        printNote("warning: left out " + file);
    const auto problem = serveDashboard(
        settings, **fleet,
        [&](const std::string& url) {
            print("The dashboard is at " + url + ", and keeps its data in " + folder + ".");
        },
        stop);
    return problem ? report(*problem) : ExitCode::Clean;
}

void addDashboardCommand(CommandLine& line)
{
    const auto settings = std::make_shared<ServerSettings>(ServerSettings{.explainer = Explainer::fromEnvironment()});
    const auto folder = std::make_shared<std::string>(
        QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString() + "/basquin/dashboard");
    Command& command = line.add("dashboard", "Gather and show what any number of drivers report");
    command.integer("--port", 0, UINT16_MAX, "The port, 0 for any (default 7070)",
                    [=](int64_t value) { settings->port = static_cast<uint16_t>(value); });
    command.text("--bind", "ADDRESS", settings->address,
                 "The address (default 127.0.0.1); any other needs BASQUIN_DASHBOARD_TOKEN");
    command.text("--data", "DIR", *folder, "Where it keeps what it is told (default ~/.local/share/basquin/dashboard)");
    command.section("Explaining findings, with ANTHROPIC_API_KEY");
    command.text("--model", "NAME", settings->explainer.model, "The model (default " + settings->explainer.model + ")");
    command.text("--api-url", "URL", settings->explainer.baseUrl,
                 "The API's base URL (default ANTHROPIC_BASE_URL, or Anthropic's)");
    command.onRun([=] { return serve(*settings, *folder); });
}

void addPushCommand(CommandLine& line)
{
    const auto folder = std::make_shared<std::string>();
    const auto settings = std::make_shared<CampaignSettings>();
    Command& command = line.add("push", "Give a dashboard a campaign that it has missed");
    command.argument("DIR", *folder, "The campaign's folder");
    addSettings(command, {"--dashboard", "--campaign"}, *settings);
    command.requireOneOf({"--dashboard"}, true);
    command.onRun([=] {
        const auto campaign = readCampaign(*folder);
        if (!campaign)
            return report(campaign.problem());
        Pusher pusher(settings->dashboard);
        pusher.offerCoverage(readCoverageExec(*folder));
        pusher.offer(campaign->summary, campaign->findings, {});
        const auto problem = pusher.finish(std::chrono::seconds(5 + campaign->findings.size() / 100));
        return problem ? report(*problem) : ExitCode::Clean;
    });
}

void addJobCommand(CommandLine& line)
{
    const auto settings = std::make_shared<JobSettings>();
    const auto path = std::make_shared<std::string>();
    Command& command = line.add("job", "Print a Kubernetes Indexed Job of drivers, for kubectl apply");
    command.text("--image", "IMAGE", settings->image, "An image made with packaging/Containerfile");
    command.text("--grammar", "FILE", *path, "It goes into a ConfigMap, with its value files");
    command.text("--dashboard", "URL", settings->dashboard, "Where the drivers push to");
    command.integer("--shards", 1, 1000, "How many drivers",
                    [=](int64_t value) { settings->shards = static_cast<int>(value); });
    command.text("--secret", "NAME", settings->secret,
                 "The Secret with the tokens and the grammar's variables (default basquin)");
    command.text("--name", "NAME", settings->name, "Of the job and the campaign (default basquin)");
    command.rest("COMMAND", settings->arguments, "After --: explore or load, with its options");
    for (const char* name : {"--image", "--grammar", "--dashboard", "--shards"})
        command.requireOneOf({name}, true);
    command.onRun([=] {
        const auto grammar = loadGrammar(*path);
        if (!grammar)
            return ExitCode::BadInput;
        const auto manifest = jobManifest(*settings, grammar->sources);
        if (!manifest)
            return report(manifest.problem());
        printData(*manifest);
        return ExitCode::Clean;
    });
}

} // namespace

void addFleetCommands(CommandLine& line)
{
    addDashboardCommand(line);
    addPushCommand(line);
    addJobCommand(line);
}

} // namespace basquin
