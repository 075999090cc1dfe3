#include "Commands.h"
#include "Console.h"
#include "report/CoverageReport.h"

namespace basquin {

void addCoverageCommand(CommandLine& line)
{
    const auto folder = std::make_shared<std::string>();
    const auto limit = std::make_shared<size_t>(15);
    Command& command = line.add("coverage", "Show what a campaign did not reach, the largest first");
    command.argument("DIR", *folder, "The campaign's folder");
    command.integer("--top", 1, INT64_MAX, "Rows in each table (default 15)",
                    [limit](int64_t value) { *limit = static_cast<size_t>(value); });
    command.onRun([folder, limit] {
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
