#include "Commands.h"
#include "Console.h"
#include "SettingOptions.h"
#include "report/Reports.h"
#include "report/Wording.h"

#include <filesystem>

namespace basquin {

void addReportCommand(CommandLine& line)
{
    const auto folder = std::make_shared<std::string>();
    const auto format = std::make_shared<ReportFormat>(ReportFormat::Text);
    const auto given = std::make_shared<CampaignSettings>();
    Command& command = line.add("report", "Print a campaign's results");
    command.argument("DIR", *folder, "The campaign's folder");
    command.choice("--format", {"text", "json", "html", "junit", "sarif", "csv"}, "The format (default text)",
                   [format](size_t index) { *format = static_cast<ReportFormat>(index); });
    addSettings(command, std::vector<std::string>{"--source"}, *given);
    command.onRun([folder, format, given] {
        auto campaign = readCampaign(*folder);
        if (!campaign)
            return report(campaign.problem());
        for (const std::string& source : given->sources) {
            if (std::error_code ignored; !std::filesystem::exists(source, ignored))
                return report({ExitCode::BadInput, "--source: there is no " + source});
        }
        if (!given->sources.empty())
            campaign->setup.settings["sources"] = given->sources;
        printData(renderReport(*campaign, *format));
        // A table of findings has no place to say so.
        if (const auto why = untrustedBecause(campaign->summary); why && *format == ReportFormat::Csv)
            printNote("warning: the campaign has no trustworthy result: " + *why);
        return ExitCode::Clean;
    });
}

} // namespace basquin
