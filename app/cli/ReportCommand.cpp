#include "Commands.h"
#include "Console.h"
#include "report/TextReport.h"
#include "store/StoredCampaign.h"

namespace basquin {

void addReportCommand(CommandLine& line)
{
    const auto folder = std::make_shared<std::string>();
    const auto format = std::make_shared<std::string>("text");
    Command& command = line.add("report", "Print a campaign's results");
    command.argument("DIR", *folder, "The campaign's folder");
    command.option("--format", "text|json", "The format (default text)", [format](const std::string& given) {
        *format = given;
        return given == "text" || given == "json" ? std::nullopt : std::optional<std::string>("text or json");
    });
    command.onRun([folder, format] {
        const auto campaign = readCampaign(*folder);
        if (!campaign)
            return report(campaign.problem());
        if (*format == "json") {
            printData(summaryText(campaign->summary, campaign->findings));
            return ExitCode::Clean;
        }
        print(textReport(campaign->summary, {}));
        for (const Finding& finding : campaign->findings)
            print(findingText(finding, true));
        return ExitCode::Clean;
    });
}

} // namespace basquin
