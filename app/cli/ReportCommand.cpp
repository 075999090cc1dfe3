#include "Commands.h"
#include "Console.h"
#include "report/Reports.h"
#include "report/Wording.h"

namespace basquin {

void addReportCommand(CommandLine& line)
{
    const auto folder = std::make_shared<std::string>();
    const auto format = std::make_shared<ReportFormat>(ReportFormat::Text);
    Command& command = line.add("report", "Print a campaign's results");
    command.argument("DIR", *folder, "The campaign's folder");
    command.choice("--format", {"text", "json", "html", "junit", "sarif", "csv"}, "The format (default text)",
                   [format](size_t index) { *format = static_cast<ReportFormat>(index); });
    command.onRun([folder, format] {
        const auto campaign = readCampaign(*folder);
        if (!campaign)
            return report(campaign.problem());
        printData(renderReport(*campaign, *format));
        // A table of findings has no place to say so.
        if (const auto why = untrustedBecause(campaign->summary); why && *format == ReportFormat::Csv)
            printNote("warning: the campaign has no trustworthy result: " + *why);
        return ExitCode::Clean;
    });
}

} // namespace basquin
