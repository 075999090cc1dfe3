// On routes whose greatest rate follows from their code: does the search find that rate, and what ran out?
#include "support/Campaigns.h"
#include "support/Tomcats.h"

#include <QCoreApplication>

#include <iostream>
#include <thread>

using namespace basquin;
using namespace basquin::test;

int main(int argc, char** argv)
try {
    const QCoreApplication application(argc, argv);
    const double cores = std::thread::hardware_concurrency();
    bool held = true;
    for (const auto& [path, perSecond, cause] :
         {std::tuple("/lock", 50.0, "lock"), std::tuple("/pool", 400.0, "pool"), std::tuple("/cpu", 100 * cores, "cpu"),
          std::tuple("/dependency", 100.0, "dependency")}) {
        const Results results =
            runCampaign(Arguments{"load", "--war", testApplication("crowds"), "--find-limit", "--triage", "0s"}
                        + grammarOption(path));
        const double found = results.number("/load/limit/requestsPerSecond");
        const Json saturated = results.at("/load/limit/saturated");
        std::cout << path << ": " << fixed(found, 1) << " a second, " << fixed(found / perSecond, 2) << " of the known "
                  << perSecond << "; " << saturated << " ran out" << std::endl;
        held &= std::abs(found / perSecond - 1) <= 0.15 && saturated == cause;
    }
    return held ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
}
