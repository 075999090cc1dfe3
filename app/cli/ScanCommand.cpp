#include "CampaignInputs.h"
#include "Commands.h"
#include "Console.h"
#include "SettingOptions.h"
#include "project/SettingsTable.h"
#include "scan/Scan.h"

namespace basquin {

void addScanCommand(CommandLine& line)
{
    const auto settings = std::make_shared<CampaignSettings>();
    settings->scan = true;
    settings->duration = usualScanDuration;
    Command& command = line.add("scan",
                                "Find an application's routes and its faults, with no grammar. It logs in as "
                                "BASQUIN_USER with BASQUIN_PASSWORD, if those are set");
    command.text("APP", "", settings->target.tomcat.application, "A WAR or a Spring Boot jar, or its folder");
    addSettings(command, Setting::Scan, *settings);
    command.requireOneOf({"APP", "--url", "--war"}, true);
    command.requireOneOf({"--out"}, true);
    command.onRun([settings, &command] {
        for (const Setting& setting : allSettings()) {
            if (setting.details.needs == "--war" && (setting.uses & Setting::Scan) != 0 && command.given(setting.flag)
                && command.given("--url"))
                return report(
                    {ExitCode::BadInput, setting.flag + " is for an application that Basquin launches, not for --url"});
        }
        return readInputsAndRun(*settings);
    });
}

} // namespace basquin
