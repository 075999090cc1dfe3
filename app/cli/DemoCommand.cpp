#include "Commands.h"
#include "Progress.h"
#include "SharedOptions.h"
#include "campaign/Demo.h"
#include "common/Files.h"

#include <filesystem>

namespace basquin {

void addDemoCommand(CommandLine& line)
{
    const auto settings = std::make_shared<CampaignSettings>(demoSettings());
    Command& command = line.add("demo", "Explore the built-in shop, which has a few planted faults");
    command.text("--out", "DIR", settings->folder, "The folder for the results (default: a temporary one)");
    command.duration("--duration", std::chrono::milliseconds(1), "How long to run (default 10s)",
                     [=](Duration value) { settings->duration = value; });
    command.onRun([settings] {
        if (settings->folder.empty())
            settings->folder = std::filesystem::temp_directory_path() / ("basquin-demo-" + randomWord(6));
        settings->grammar = loadGrammar(demoGrammar());
        const ExitCode code = settings->grammar ? runWithProgress(*settings) : ExitCode::BadInput;
        return code == ExitCode::Findings ? ExitCode::Clean : code; // finding them is the demo's success
    });
}

} // namespace basquin
