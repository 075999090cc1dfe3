#include "Commands.h"
#include "Console.h"
#include "SettingOptions.h"
#include "report/Reports.h"
#include "report/Sources.h"
#include "report/Wording.h"
#include "store/Baseline.h"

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
    command.text("--baseline", "FILE", given->baselinePath, "Add the states and notes that it has");
    command.onRun([folder, format, given] {
        auto campaign = readCampaign(*folder);
        if (!campaign)
            return report(campaign.problem());
        if (const auto problem = checkSources(given->sources))
            return report(*problem);
        if (const std::string& path = given->baselinePath; !path.empty()) {
            std::error_code ignored;
            const auto baseline = std::filesystem::exists(path, ignored)
                ? readBaseline(path)
                : Problem{ExitCode::BadInput, "--baseline: there is no " + path};
            if (!baseline)
                return report(baseline.problem());
            addReviews(campaign->findings, *baseline);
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
