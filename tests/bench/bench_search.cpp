// Does the search find three faults among 25 other routes, and solve the puzzles, where sampling does not?
#include "support/Puzzles.h"
#include "support/Tomcats.h"

#include <QCoreApplication>

#include <iostream>

using namespace basquin;
using namespace basquin::test;

namespace {

const Pairs faults{{"server-error", "GET /lock"}, {"server-error", "GET /report"}, {"heap", "GET /listing"}};

constexpr int seeds = 5;

Arguments campaignOn(const std::string& application, const std::string& grammar, int seed)
{
    return {"explore",
            "--war",
            testApplication(application),
            "--grammar",
            inSource("tests/apps/" + application + "/" + grammar + ".grammar"),
            "--seed",
            std::to_string(seed)};
}

// Prints its row of the table, and returns how many of the faults it found.
size_t score(int seed, bool feedback, const Results& results)
{
    size_t found = 0;
    std::cout << "| " << seed << " | " << (feedback ? "on" : "off") << " | "
              << withThousands(results.count("/requests")) << " |";
    for (const auto& [kind, route] : faults) {
        const bool seen = !results.finding(kind, route).is_null();
        found += seen ? 1 : 0;
        std::cout << (seen ? " found |" : " no |");
    }
    std::cout << std::endl;
    return found;
}

bool searchesMaze()
{
    std::cout
        << "| Seed | Feedback | Requests | Seven digits | Magic string | Growing cost |\n|---|---|---|---|---|---|\n";
    bool held = true;
    for (int seed = 1; seed <= seeds; ++seed) {
        const Arguments campaign =
            campaignOn("maze", "maze", seed) + Arguments{"--heap-kb", "4096", "--duration", "60s", "--triage", "0s"};
        // At the same time, so that both have the same machine.
        RunningCampaign sampled(campaign + Arguments{"--no-feedback"});
        held &= score(seed, true, runCampaign(campaign)) == faults.size();
        held &= score(seed, false, sampled.wait()) == 0;
    }
    return held;
}

bool solvesPuzzles()
{
    std::cout << "| Seed | Locks opened | Without feedback | Growing costs | False alarms |\n|---|---|---|---|---|\n";
    bool held = true;
    for (int seed = 1; seed <= seeds; ++seed) {
        const Arguments onLocks =
            campaignOn("puzzles", "locks", seed) + Arguments{"--duration", "10s", "--triage", "0s"};
        RunningCampaign sampled(onLocks + Arguments{"--no-feedback"});
        const auto openedIn = [](const Results& results) {
            return std::ranges::count_if(locks, [&](const char* lock) { return hasOpened(results, lock); });
        };
        const auto opened = openedIn(runCampaign(onLocks));
        const auto byChance = openedIn(sampled.wait());
        const Results growth =
            runCampaign(campaignOn("puzzles", "growth", seed) + Arguments{"--duration", "5s", "--off", "retention"});
        const auto grows = [&](const char* path) { return !growthOn(growth, path).is_null(); };
        const auto found = std::ranges::count_if(growingPaths, grows);
        const auto alarms = std::ranges::count_if(boundedPaths, grows);
        std::cout << "| " << seed << " | " << opened << " of " << locks.size() << " | " << byChance << " | " << found
                  << " of " << growingPaths.size() << " | " << alarms << " |" << std::endl;
        held &= opened == std::ssize(locks) && found == std::ssize(growingPaths) && alarms == 0;
    }
    return held;
}

} // namespace

int main(int argc, char** argv)
try {
    const QCoreApplication application(argc, argv);
    const auto isWanted = [&](const std::string& name) { return argc < 2 || argv[1] == name; };
    const bool maze = !isWanted("maze") || searchesMaze();
    const bool puzzles = !isWanted("puzzles") || solvesPuzzles();
    return maze && puzzles ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
}
