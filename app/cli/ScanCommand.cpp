#include "CampaignInputs.h"
#include "Commands.h"
#include "Console.h"
#include "SettingOptions.h"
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
    command.onRun([settings] {
        if (!settings->target.url.empty() && !settings->target.tomcat.contextPath.empty())
            return report({ExitCode::BadInput, "--context does not go with --url; end the URL with the context path"});
        return readInputsAndRun(*settings);
    });
}

} // namespace basquin
