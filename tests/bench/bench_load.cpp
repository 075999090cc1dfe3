#include "Bench.h"

#include <QStandardPaths>

#include <cstdio>

using namespace basquin;
using namespace basquin::test;

namespace {

const std::string page = "/page?kb=2";

Sent runK6(const std::string& url)
{
    const std::string script = scratchFile("k6.js",
                                           "import http from 'k6/http';\nexport const options = "
                                           "{discardResponseBodies: true};\nexport default function () { http.get('"
                                               + url + "'); }\n");
    const std::string summary = scratchPath("k6.json");
    const Ended ended = Process("k6",
                                {"run", "--quiet", "--no-usage-report", "--address=", "--vus", "8", "--duration",
                                 roundTime, "--summary-export", summary, script})
                            .wait();
    if (ended.exitCode != 0)
        throw std::runtime_error("k6: " + ended.text());
    const Json metrics = Json::parse(contentsOf(summary)).at("metrics");
    if (metrics.at("http_req_failed").at("value") != 0)
        throw std::runtime_error("k6: " + ended.text());
    const double requests = metrics.at("http_reqs").at("count");
    return {requests, requests / metrics.at("http_reqs").at("rate").get<double>()};
}

} // namespace

// Load on one thread and eight connections, beside wrk and k6 on the same page.
int main(int argc, char** argv)
{
    return Bench::run(argc, argv, [](Bench& bench) {
        const Arguments load{"load", "--url", bench.url(), "--concurrency", "8", "--workers", "1"};
        bench.checkPeakMemory("ten million requests to distinct URLs", 150,
                              load + grammarOption("$n = <nonce>\n" + page + "&n=${n}")
                                  + Arguments{"--requests", "10000000"});

        const Arguments timed =
            load + grammarOption(page) + Arguments{"--duration", roundTime, "--warmup", "0s", "--triage", "0s"};
        std::vector<Contender> contenders{{"wrk -t1 -c8", [&] { return runWrk(bench.url() + page, 8); }},
                                          {"basquin load", [&] { return runClean(timed); }},
                                          {"basquin load, no token", [&] {
                                               return runClean(timed, {{"BASQUIN_TOKEN", ""}});
                                           }}};
        contenders.push_back({"basquin load, not sampled", [&] {
                                  return runClean(timed + Arguments{"--off", "contention"});
                              }});
        if (QStandardPaths::findExecutable("k6").isEmpty())
            std::puts("k6 is not on PATH, so it is left out.");
        else
            contenders.push_back({"k6, 8 users", [&] { return runK6(bench.url() + page); }});
        bench.race(contenders, 15); // a shared machine changes its speed by more than the margins here

        std::printf("The JVM's CPU a request with the valve watching, as a multiple of that without: %.2f\n",
                    ratio(contenders[1], contenders[2], &Round::targetMicroseconds));
        const double sampled = ratio(contenders[1], contenders[3], &Round::targetMicroseconds);
        bench.check("The JVM's CPU a request while sampled, as a multiple of that without", sampled, "under 1.03",
                    sampled < 1.03);
        const double multiple = ratio(contenders[1], contenders[0], &Round::driverMicroseconds);
        bench.check("Driver CPU a request, as a multiple of wrk's", multiple, "at most 1.1", multiple <= 1.1);
    });
}
