#include "CampaignInputs.h"
#include "Commands.h"
#include "SettingOptions.h"
#include "campaign/Demo.h"
#include "common/Files.h"

#include <filesystem>

namespace basquin {

void addDemoCommand(CommandLine& line)
{
    const auto settings = std::make_shared<CampaignSettings>(demoSettings());
    Command& command = line.add("demo", "Explore the built-in shop, which has a few planted faults");
    command.text("--out", "DIR", settings->folder, "The folder for the results (default: a temporary one)");
    addSettings(command, {"--duration"}, *settings);
    command.onRun([settings] {
        if (settings->folder.empty())
            settings->folder = std::filesystem::temp_directory_path() / ("basquin-demo-" + randomWord(6));
        settings->grammarPath = demoGrammar();
        const ExitCode code = readInputsAndRun(*settings);
        return code == ExitCode::Findings ? ExitCode::Clean : code; // finding them is the demo's success
    });
}

} // namespace basquin
