#include "Commands.h"
#include "Console.h"
#include "Progress.h"
#include "ProjectOption.h"
#include "SharedOptions.h"

namespace basquin {
namespace {

void addPlanOptions(Command& command, LoadPlan& plan)
{
    command.section("Load");
    command.integer("--concurrency", 1, 50'000, "Virtual users (default 8, or 64 with --rate)",
                    [&plan](int64_t value) { plan.concurrency = static_cast<int>(value); });
    command.number("--rate", 0.001, 1e7, "Requests a second, however slowly they are answered",
                   [&plan](double value) { plan.rate = value; });
    command.duration("--ramp", {}, "The time to reach the full concurrency or rate",
                     [&plan](Duration value) { plan.ramp = value; });
    command.duration("--warmup", {}, "Time before the figures begin (default 0s)",
                     [&plan](Duration value) { plan.warmUp = value; });
    command.integer("--workers", 1, 1024, "Driver threads (default: half the cores)",
                    [&plan](int64_t value) { plan.workers = static_cast<int>(value); });
}

void addThresholdOptions(Command& command, CampaignSettings& settings)
{
    LoadThresholds& limits = settings.thresholds;
    command.section("Thresholds");
    command.number("--latency-ms,--p99-ms", 0, 1e9, "Each route's p99",
                   [&settings](double value) { settings.policy.latencyMs = value; });
    command.number("--p50-ms", 0, 1e9, "Each route's median", [&limits](double value) { limits.p50Ms = value; });
    command.number("--p90-ms", 0, 1e9, "Each route's p90", [&limits](double value) { limits.p90Ms = value; });
    command.number("--p999-ms", 0, 1e9, "Each route's p99.9", [&limits](double value) { limits.p999Ms = value; });
    command.number("--max-error-share", 0, 1, "The share of requests that may fail or get 5xx (default 0)",
                   [&limits](double value) { limits.errorShare = value; });
    command.number("--max-refused-share", 0, 1, "The share of a route's writes that may be refused (default 0)",
                   [&limits](double value) { limits.refusedShare = value; });
}

} // namespace

void addLoadCommand(CommandLine& line)
{
    const auto settings = std::make_shared<CampaignSettings>();
    const auto grammar = std::make_shared<std::string>();
    const auto corpus = std::make_shared<std::string>();
    settings->mode = CampaignMode::Load;
    Command& command = line.add("load", "Send requests concurrently, and watch what they do to the target");
    addProjectOption(command, *settings, *grammar);
    command.text("--grammar", "FILE", *grammar, "The requests to draw from");
    command.text("--corpus", "DIR", *corpus, "An explore campaign, or files with one recipe a line");
    addTargetOptions(command, settings->target);
    addPlanOptions(command, settings->plan);
    addThresholdOptions(command, *settings);
    addCampaignOptions(command, *settings);
    command.integer("--requests", 1, INT64_MAX, "How many requests to send",
                    [=](int64_t value) { settings->count = value; });
    command.section("Coverage from a stock JaCoCo agent");
    command.text("--jacoco", "HOST:PORT", settings->jacoco.address, "Its tcpserver");
    command.list("--classes", "PATH", settings->jacoco.classes, "The class files: a folder, a jar or a WAR");
    command.onlyWith({"--jacoco"}, "--classes");
    command.onlyWith({"--classes"}, "--jacoco");

    command.requireOneOf({"--url", "--war"}, true);
    command.requireOneOf({"--grammar", "--corpus"}, true);
    command.requireOneOf({"--duration", "--requests"}, false);
    command.onlyWith({"--context", "--include", "--tomcat", "--jvm", "--env", "--classpath", "--no-native-agent"},
                     "--war");
    command.onRun([settings, grammar, corpus] {
        if (corpus->empty()) {
            settings->grammar = loadGrammar(*grammar);
            if (!settings->grammar)
                return ExitCode::BadInput;
        } else {
            auto recipes = readRecipes(*corpus);
            if (!recipes)
                return report(recipes.problem());
            settings->corpus = std::move(*recipes);
        }
        return runWithProgress(*settings);
    });
}

} // namespace basquin
