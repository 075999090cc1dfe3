#include "CampaignInputs.h"
#include "Commands.h"
#include "Console.h"
#include "SettingOptions.h"

namespace basquin {
namespace {

CampaignSettings& makeCampaignCommand(Command& command, CampaignMode mode)
{
    const auto settings = std::make_shared<CampaignSettings>();
    settings->mode = mode;
    addSettings(command, useOf(mode), *settings);
    command.requireOneOf({"--out"}, true);
    if (mode != CampaignMode::InProcess)
        command.requireOneOf({"--url", "--war"}, true);
    command.onRun([settings, &command] {
        if (settings->plan.findLimit && command.given("--duration"))
            return report({ExitCode::BadInput, "the search for the limit ends by itself; give --step, not --duration"});
        return readInputsAndRun(*settings);
    });
    return *settings;
}

} // namespace

void addCampaignCommands(CommandLine& line)
{
    Command& explore = line.add("explore", "Search an application for faults, one measured request at a time");
    makeCampaignCommand(explore, CampaignMode::Explore);
    explore.requireOneOf({"--grammar"}, true);
    explore.requireOneOf({"--duration", "--iterations"}, false);

    Command& load = line.add("load", "Send requests concurrently, and watch what they do to the target");
    makeCampaignCommand(load, CampaignMode::Load);
    load.requireOneOf({"--grammar", "--corpus"}, true);
    load.requireOneOf({"--duration", "--requests", "--find-limit"}, false);

    Command& run = line.add("run", "Measure a Java class with no HTTP in front of it");
    run.argument("CLASS", makeCampaignCommand(run, CampaignMode::InProcess).inProcess.className,
                 "It implements com.basquin.runner.IterationTarget");
    run.requireOneOf({"--duration", "--iterations"}, false);
}

} // namespace basquin
