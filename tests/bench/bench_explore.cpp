#include "Bench.h"

using namespace basquin::test;

// Explore, with every measurement, budget and coverage feedback on, beside wrk on one connection.
int main(int argc, char** argv)
{
    return Bench::run(argc, argv, [](Bench& bench) {
        const Arguments explore =
            Arguments{"explore", "--url", bench.url(), "--latency-ms", "5000", "--heap-kb", "8192", "--threads", "0"}
            + grammarOption("$q = <string> | <int>\n/trivial?q=${q}");
        bench.checkPeakMemory("a million iterations", 200, explore + Arguments{"--iterations", "1000000"});

        std::vector<Contender> contenders{{"wrk -t1 -c1", [&] { return runWrk(bench.url() + "/trivial?q=word", 1); }},
                                          {"basquin explore", [&] {
                                               return runClean(explore + Arguments{"--duration", roundTime});
                                           }}};
        bench.race(contenders);
        const double share = ratio(contenders[1], contenders[0], &Round::requestsPerSecond);
        bench.check("Explore's requests a second, as a share of wrk's", share, "at least 0.6", share >= 0.6);
    });
}
