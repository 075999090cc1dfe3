// Does the search find three faults among 25 other routes, where sampling does not?
#include "support/Campaigns.h"
#include "support/Tomcats.h"

#include <QCoreApplication>

#include <iostream>

using namespace basquin;
using namespace basquin::test;

namespace {

const Pairs faults{{"server-error", "GET /lock"}, {"server-error", "GET /report"}, {"heap", "GET /listing"}};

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

} // namespace

int main(int argc, char** argv)
try {
    const QCoreApplication application(argc, argv);
    std::cout
        << "| Seed | Feedback | Requests | Seven digits | Magic string | Growing cost |\n|---|---|---|---|---|---|\n";
    bool held = true;
    for (int seed = 1; seed <= 5; ++seed) {
        const Arguments campaign{"explore",
                                 "--war",
                                 testApplication("maze"),
                                 "--grammar",
                                 inSource("tests/apps/maze/maze.grammar"),
                                 "--heap-kb",
                                 "4096",
                                 "--duration",
                                 "60s",
                                 "--triage",
                                 "0s",
                                 "--seed",
                                 std::to_string(seed)};
        // At the same time, so that both have the same machine.
        RunningCampaign sampled(campaign + Arguments{"--no-feedback"});
        held &= score(seed, true, runCampaign(campaign)) == faults.size();
        held &= score(seed, false, sampled.wait()) == 0;
    }
    return held ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
}
