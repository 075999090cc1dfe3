#include "Bench.h"

using namespace basquin;
using namespace basquin::test;

namespace {

Arguments exploring(const Bench& bench, const std::string& path)
{
    return Arguments{"explore", "--url", bench.url(), "--latency-ms", "5000", "--heap-kb", "8192", "--threads", "0"}
    + grammarOption("$q = <string> | <int>\n" + path + "?q=${q}");
}

void raceWithWrk(Bench& bench, const std::string& what, const std::string& path, double least)
{
    const Arguments explore = exploring(bench, path) + Arguments{"--duration", roundTime};
    std::vector<Contender> contenders{{"wrk -t1 -c1", [&] { return runWrk(bench.url() + path + "?q=word", 1); }},
                                      {"basquin explore", [&] { return runClean(explore); }}};
    bench.race(contenders);
    const double share = ratio(contenders[1], contenders[0], &Round::requestsPerSecond);
    bench.check("Explore's requests a second " + what + ", as a share of wrk's", share, "at least " + fixed(least, 1),
                share >= least);
}

} // namespace

// Explore, with every measurement, budget and coverage feedback on, beside wrk on one connection.
int main(int argc, char** argv)
{
    return Bench::run(argc, argv, [](Bench& bench) {
        bench.checkPeakMemory("a million iterations", 200,
                              exploring(bench, "/trivial") + Arguments{"--iterations", "1000000"});
        for (const auto& [classes, least] : {std::pair{300, 0.6}, std::pair{3000, 0.5}, std::pair{30'000, 0.5}}) {
            bench.serve(largeApplication(classes));
            raceWithWrk(bench, "with " + std::to_string(classes) + " covered classes", "/few", least);
        }
    });
}
