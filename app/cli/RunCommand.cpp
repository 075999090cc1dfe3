#include "Commands.h"
#include "Progress.h"
#include "SharedOptions.h"

namespace basquin {

void addRunCommand(CommandLine& line)
{
    const auto settings = std::make_shared<CampaignSettings>();
    settings->mode = CampaignMode::InProcess;
    Command& command = line.add("run", "Measure a Java class with no HTTP in front of it");
    command.argument("CLASS", settings->inProcess.className, "It implements com.basquin.runner.IterationTarget");
    command.text("--inputs", "DIR", settings->inProcess.inputFolder, "A folder of files to feed it, in turn");
    addJavaOptions(command, settings->target.tomcat.java);
    command.flag("--reset", "Load its package anew when an iteration leaves it unclean",
                 [=] { settings->resetWhenDirty = true; });
    command.integer("--restarts", 0, 1000, "How often it may be reset (default 3)",
                    [=](int64_t value) { settings->restarts = static_cast<int>(value); });
    addBudgetOptions(command, settings->policy);
    addCampaignOptions(command, *settings);
    command.integer("--iterations", 1, INT64_MAX, "How many iterations to run",
                    [=](int64_t value) { settings->count = value; });
    command.requireOneOf({"--duration", "--iterations"}, false);
    command.onRun([settings] { return runWithProgress(*settings); });
}

} // namespace basquin
