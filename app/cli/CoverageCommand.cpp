#include "Commands.h"
#include "Console.h"
#include "SettingOptions.h"
#include "report/CampaignCode.h"

namespace basquin {

namespace {

ExitCode printListing(const std::string& folder, const std::string& file, const std::vector<std::string>& sources)
{
    if (const auto problem = checkSources(sources))
        return report(*problem);
    const auto campaign = readCampaign(folder);
    auto listing =
        campaign ? coverageListing(readCampaignCode(folder, campaign->setup, sources), file) : campaign.problem();
    if (!listing)
        return report(listing.problem());
    replaceAll(*listing, "\t", "    ");
    print(*listing);
    return ExitCode::Clean;
}

} // namespace

void addCoverageCommand(CommandLine& line)
{
    const auto folder = std::make_shared<std::string>();
    const auto limit = std::make_shared<size_t>(15);
    Command& command = line.add("coverage", "Show what a campaign did not reach, the largest first");
    command.argument("DIR", *folder, "The campaign's folder");
    command.integer("--top", 1, INT64_MAX, "Rows in each table (default 15)",
                    [limit](int64_t value) { *limit = static_cast<size_t>(value); });
    const auto file = std::make_shared<std::string>();
    const auto given = std::make_shared<CampaignSettings>();
    command.text("--lines", "FILE", *file,
                 "List a source file such as Cart.java instead, with the inputs that reach its lines");
    addSettings(command, std::vector<std::string>{"--source"}, *given);
    command.onRun([=] {
        if (!file->empty())
            return printListing(*folder, *file, given->sources);
        const auto coverage = readCoverageReport(*folder);
        if (!coverage)
            return report(coverage.problem());
        print(coverageTable("Package", coverage->packages, *limit));
        print(coverageTable("Class", coverage->classes, *limit));
        print(coverageTable("Method and line, those never entered first", coverage->methods, *limit));
        return ExitCode::Clean;
    });
}

} // namespace basquin
