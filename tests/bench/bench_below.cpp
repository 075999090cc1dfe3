#include "Bench.h"

#include <algorithm>
#include <cstdio>

using namespace basquin;
using namespace basquin::test;

namespace {

constexpr size_t pairs = 7;

// Of the time with the hooks to that without, taken in turns.
double medianRatio(const char* what, const std::function<double(bool hooked)>& millisecondsOf)
{
    std::vector<std::array<double, 3>> rounds;
    while (rounds.size() < pairs) {
        const double with = millisecondsOf(true);
        const double without = millisecondsOf(false);
        rounds.push_back({with / without, with, without});
    }
    std::ranges::sort(rounds);
    const auto [ratio, with, without] = rounds[pairs / 2];
    std::printf("%s: %.3f ms with the hooks, %.3f ms without\n", what, with, without);
    return ratio;
}

std::unique_ptr<TestTomcat> serveLibraries(bool hooked)
{
    return TestTomcat::serve("libraries", hooked ? Arguments() : Arguments{"--no-native-agent"});
}

} // namespace

// What seeing below the request costs, beside the same server without the native agent, which has no hook at all.
int main(int argc, char** argv)
{
    return Bench::run(argc, argv, [](Bench& bench) {
        const double startUp = medianRatio("Start-up", [](bool hooked) {
            const Instant start = Clock::now();
            const auto tomcat = serveLibraries(hooked);
            return millisecondsOf(Clock::now() - start);
        });
        bench.check("Start-up, as a multiple", startUp, "at most 1.3", startUp <= 1.3);

        const std::array tomcats{serveLibraries(false), serveLibraries(true)};
        const auto medianLatency = [&](bool hooked) {
            return runCampaign(Arguments{"explore", "--url", tomcats.at(hooked ? 1 : 0)->url, "--duration", roundTime,
                                         "--triage", "0s", "--strict-grammar"}
                               + grammarOption("/twenty-queries"))
                .number("/latencyMs/p50");
        };
        for (const bool hooked : {true, false, true, false, true, false}) // until the compiler is done
            medianLatency(hooked);
        const double page = medianRatio("A page of 20 queries", medianLatency);
        bench.check("A page of 20 queries, as a multiple", page, "at most 1.15", page <= 1.15);
    });
}
