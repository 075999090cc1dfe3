#include "Commands.h"
#include "Console.h"
#include "Progress.h"
#include "ProjectOption.h"
#include "SharedOptions.h"

namespace basquin {

void addExploreCommand(CommandLine& line)
{
    const auto settings = std::make_shared<CampaignSettings>();
    const auto grammar = std::make_shared<std::string>();
    const auto corpus = std::make_shared<std::string>();
    Command& command = line.add("explore", "Search an application for faults, one measured request at a time");
    addProjectOption(command, *settings, *grammar);
    command.text("--grammar", "FILE", *grammar, "The requests to draw from");
    addTargetOptions(command, settings->target);
    command.integer("--restarts", 0, 1000, "How often to restart it when it goes down (default 3)",
                    [=](int64_t value) { settings->restarts = static_cast<int>(value); });
    command.flag("--reset", "Also restart it after a spin, deadlock, hang or thread leak",
                 [=] { settings->resetWhenDirty = true; });
    addBudgetOptions(command, settings->policy);
    command.number("--cold-start-ms", 0, 1e9, "The least time for a cold start (default 500)",
                   [=](double value) { settings->policy.coldStartMs = value; });
    addCampaignOptions(command, *settings);
    command.integer("--iterations", 1, INT64_MAX, "How many routes and sequences to fire",
                    [=](int64_t value) { settings->count = value; });
    command.flag("--resume", "Go on with the campaign that is in --out", [=] { settings->resume = true; });
    command.text("--corpus", "DIR", *corpus, "Start from another campaign's inputs");
    command.flag("--strict-grammar", "Send only what the grammar could give", [=] { settings->strictGrammar = true; });
    command.flag("--no-feedback", "Send exactly what 'basquin sample' prints", [=] { settings->feedback = false; });
    command.requireOneOf({"--url", "--war"}, true);
    command.requireOneOf({"--grammar"}, true);
    command.requireOneOf({"--duration", "--iterations"}, false);
    command.onlyWith({"--context", "--include", "--tomcat", "--jvm", "--env", "--classpath", "--no-native-agent",
                      "--restarts", "--reset"},
                     "--war");
    command.onRun([settings, grammar, corpus] {
        auto seeds = corpus->empty() ? std::vector<Recipe>() : readRecipes(*corpus);
        if (!seeds)
            return report(seeds.problem());
        settings->corpus = std::move(*seeds);
        settings->grammar = loadGrammar(*grammar);
        return settings->grammar ? runWithProgress(*settings) : ExitCode::BadInput;
    });
}

} // namespace basquin
