#include "Commands.h"
#include "Console.h"
#include "report/Comparison.h"

namespace basquin {

void addCompareCommand(CommandLine& line)
{
    struct Options {
        std::string before;
        std::string after;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    Command& command = line.add("compare", "Show what is new, gone and changed from one campaign to another");
    command.argument("BEFORE", options->before, "The earlier campaign's folder");
    command.argument("AFTER", options->after, "The later campaign's folder");
    command.choice("--format", {"text", "json"}, "The format (default text)",
                   [options](size_t index) { options->json = index == 1; });
    command.onRun([options] {
        const auto before = readCampaign(options->before);
        const auto after = before ? readCampaign(options->after) : before.problem();
        if (!after)
            return report(after.problem());
        const Comparison comparison = compareCampaigns(*before, *after);
        options->json ? printData(comparisonJson(comparison)) : print(trimmed(comparisonText(comparison)));
        return comparison.exitCode;
    });
}

} // namespace basquin
