// Explore and load for twenty minutes, side by side on a Tomcat each, over routes that have no fault.
#include "Bench.h"
#include "common/Regex.h"

#include <QCoreApplication>

#include <cstdio>
#include <list>
#include <map>
#include <thread>

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;

namespace {

// The JVM's heap is all resident from the start, so that its growth is that of native memory, where the agent lives.
const Arguments fixedHeap{"--jvm=-Xms256m", "--jvm=-Xmx256m", "--jvm=-XX:+AlwaysPreTouch"};
const std::string harmless = "$x = <int> | <string> | a\n$n = <nonce>\n/branch?x=${x}&n=${n}\n/page?kb=40\n/flushed\n"
                             "@sequence form\n  /edit?page=${n} <<form=form:#edit\n  POST /echo ${{form}}\n";

// The pages of files count as at the first reading, or the kernel's dropping of them would hide growth.
double residentMegabytes(int64_t pid)
{
    static std::map<int64_t, double> firstFilePages;
    const std::string status = contentsOf("/proc/" + std::to_string(pid) + "/status");
    const auto megabytes = [&](const std::string& field) {
        return std::stod(Regex(field + R"(:\s*(\d+))").find(status).value()) / 1024;
    };
    return megabytes("RssAnon") + firstFilePages.try_emplace(pid, megabytes("RssFile")).first->second;
}

struct Soak {
    Soak(std::string itsMode, int seconds)
        : mode(std::move(itsMode))
        , campaign(Arguments{mode, "--url", tomcat->url, "--duration", std::to_string(seconds) + "s", "--off",
                             "cold-start,latency-spread"}
                   + grammarOption(harmless))
    {
    }

    std::map<std::string, double> megabytes() const
    {
        const Response gauges =
            fetch(tomcat->url, {"GET", "/__basquin/gauges?run=soak&collect", {{"X-Basquin-Token", testToken}}, {}});
        return {{"the driver", residentMegabytes(campaign.process.pid())},
                {"the JVM outside its heap", residentMegabytes(tomcat->jvmPid) - 256},
                {"the JVM's retained heap", Json::parse(gauges.body).at("retainedBytes").get<double>() / (1 << 20)}};
    }

    std::string mode;
    std::unique_ptr<TestTomcat> tomcat = TestTomcat::serve("probe11", fixedHeap);
    RunningCampaign campaign;
};

} // namespace

int main(int argc, char** argv)
{
    return Bench::run(argc, argv, [](Bench& bench) {
        const int seconds = QCoreApplication::arguments().contains("--quick") ? 120 : 1200;
        std::list<Soak> soaks;
        for (const char* mode : {"explore", "load"})
            soaks.emplace_back(mode, seconds + 45); // so that the last reading is still of a running campaign
        const auto start = std::chrono::steady_clock::now();
        std::map<std::string, std::vector<double>> series;
        for (int quarter = 1; quarter <= 4; ++quarter) {
            std::this_thread::sleep_until(start + quarter * seconds * 250ms);
            for (const Soak& soak : soaks) {
                const Pairs headers{{"X-Basquin-Token", testToken}, {"Content-Type", "application/json"}};
                fetch(soak.tomcat->url, {"POST", "/__basquin/begin?run=soak", headers, R"({"coverage": false})"});
                for (const auto& [what, megabytes] : soak.megabytes())
                    series[soak.mode + ", " + what].push_back(megabytes);
                fetch(soak.tomcat->url, {"GET", "/__basquin/end?run=soak", headers, {}});
            }
        }
        for (const auto& [what, megabytes] : series) {
            std::printf("%s, MB at each quarter: %.1f %.1f %.1f %.1f\n", what.c_str(), megabytes[0], megabytes[1],
                        megabytes[2], megabytes[3]);
            const double growth = megabytes[3] / megabytes[0];
            bench.check("  The last as a multiple of the first", growth, "under 1.1", growth < 1.1);
        }
        for (Soak& soak : soaks) {
            const Results results = soak.campaign.wait();
            std::printf("%s made %.0f requests. %s\n", soak.mode.c_str(), results.number("/requests"),
                        results.findings().c_str());
            bench.check("  Its findings", static_cast<double>(results.at("/findings").size()), "none, and exit code 0",
                        results.exitCode == 0 && results.at("/findings").empty());
        }
    });
}
