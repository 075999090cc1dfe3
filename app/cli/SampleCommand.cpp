#include "CampaignInputs.h"
#include "Commands.h"
#include "Console.h"

namespace basquin {

void addSampleCommand(CommandLine& line)
{
    struct Options {
        std::string file;
        int64_t count = 20;
        uint64_t seed = 1;
    };
    const auto options = std::make_shared<Options>();
    Command& command = line.add("sample", "Print requests that a grammar gives, without sending any");
    command.argument("FILE", options->file, "The grammar");
    command.integer("--count", 0, INT64_MAX, "How many requests (default 20)",
                    [=](int64_t value) { options->count = value; });
    command.integer("--seed", 0, INT64_MAX, "The random seed (default 1)",
                    [=](int64_t value) { options->seed = static_cast<uint64_t>(value); });
    command.onRun([options] {
        const auto grammar = loadGrammar(options->file);
        if (!grammar)
            return ExitCode::BadInput;
        Sampler sampler(*grammar, options->seed);
        NonceSource nonces;
        for (int64_t left = options->count; left > 0;) {
            const Recipe recipe = sampler.next();
            const std::string nonce = nonces.next();
            for (size_t i = 0; i < recipe.steps.size() && left > 0; ++i, --left)
                print(describe(*recipe.steps[i], recipe, nonce));
        }
        return ExitCode::Clean;
    });
}

} // namespace basquin
