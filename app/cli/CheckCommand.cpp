#include "CampaignInputs.h"
#include "Commands.h"
#include "Console.h"

namespace basquin {

void addCheckCommand(CommandLine& line)
{
    const auto file = std::make_shared<std::string>();
    Command& command = line.add("check", "Report every mistake in a grammar");
    command.argument("FILE", *file, "The grammar");
    command.onRun([file] {
        const auto grammar = loadGrammar(*file);
        if (!grammar)
            return ExitCode::BadInput;
        int64_t requests = 0;
        for (const Entry& entry : grammar->entries)
            requests += std::ssize(entry.steps);
        print(*file + ": " + counted(std::ssize(grammar->rules), "rule") + ", " + counted(requests, "request")
              + (grammar->login ? ", a login" : ""));
        return ExitCode::Clean;
    });
}

} // namespace basquin
