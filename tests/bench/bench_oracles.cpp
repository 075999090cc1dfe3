// Does a campaign confirm every planted fault on its own route, and nothing on the harmless ones?
#include "support/Planted.h"
#include "support/Tomcats.h"

#include <QCoreApplication>

#include <iostream>

using namespace basquin;
using namespace basquin::test;

namespace {

bool scoresInFull(const std::string& application, const Arguments& campaign, int seed)
{
    const Results results =
        runCampaign(campaign
                    + Arguments{"--war", testApplication(application), "--grammar",
                                inSource("tests/apps/" + application + "/" + application + ".grammar"), "--triage",
                                "90s", "--seed", std::to_string(seed)});
    const auto faults = plantedFaults(application);
    size_t confirmed = 0;
    size_t withLine = 0;
    for (const PlantedFault& fault : faults) {
        if (const std::string why = whyMissed(results, fault); !why.empty()) {
            std::cout << "  " << fault.kind << " on " << fault.path << ": " << why << "\n";
            continue;
        }
        ++confirmed;
        const Json finding = findingsOn(results, fault.path).front();
        if (contains(jsonText(finding.at("stack")), "(" + plantedLine(application, fault.path) + ")"))
            ++withLine;
        else
            std::cout << "  " << fault.kind << " on " << fault.path << " lacks its line: " << finding.at("facts")
                      << "\n";
    }
    for (const Json& kind : results.at("/notEvaluated")) {
        if (const Json check = results.at("/checks/" + kind.get<std::string>()); check.at("state") == "incomplete")
            std::cout << "  " << kind << " is incomplete: " << check.at("reason") << "\n";
    }
    size_t falseAlarms = 0;
    for (const Json& finding : results.at("/findings")) {
        const std::string route = finding.at("route");
        const bool planted = std::any_of(faults.begin(), faults.end(), [&](const auto& fault) {
            return route.starts_with("GET " + fault.path + "?");
        });
        if (!planted && finding.at("failsRun") == true && !finding.at("facts").contains("Caused by the leak")) {
            std::cout << "  false alarm: " << finding.at("kind") << " on " << route << ": " << finding.at("summary")
                      << "\n";
            ++falseAlarms;
        }
    }
    std::cout << application << ", " << campaign.front() << ", seed " << seed << ": " << confirmed << " of "
              << faults.size() << " faults confirmed, " << withLine << " with the planted line, " << falseAlarms
              << " false alarms on " << harmlessPaths(application).size() << " harmless routes, "
              << results.count("/requests") << " requests" << std::endl;
    return confirmed == faults.size() && withLine == confirmed && falseAlarms == 0;
}

// A closed loop queues behind one bottleneck only, so each has a campaign of its own.
bool scoresContention(int seed)
{
    const std::vector<std::string> paths{"/lock", "/call-under-lock", "/pool", "/own-pool", "/executor", ""};
    size_t named = 0;
    size_t falseAlarms = 0;
    for (const std::string& path : paths) {
        const Results results =
            runCampaign(Arguments{"load", "--war", testApplication("crowds"), "--concurrency", "16", "--duration", "5s",
                                  "--triage", "0s", "--seed", std::to_string(seed)}
                        + grammarOption((path.empty() ? "/cpu\n/sleep\n/dependency" : path)
                                        + "\n/behind-lock\n/monitor\n/reentrant"));
        if (!path.empty() && results.finding("contention").is_null())
            std::cout << "  " << path << " was missed: " << results.at("/checks/contention") << "\n";
        for (const Json& finding : results.at("/findings")) {
            const bool isIt = finding.at("kind") == "contention" && finding.at("route") == "GET " + path
                && contains(jsonText(finding.at("stack")), "(" + plantedLine("crowds", path) + ")");
            ++(isIt ? named : falseAlarms);
            if (!isIt)
                std::cout << "  false alarm on " << finding.at("route") << ": " << finding.at("summary") << "\n";
        }
    }
    std::cout << "contention, seed " << seed << ": " << named << " of " << paths.size() - 1
              << " named with the holder's line, " << falseAlarms << " false alarms" << std::endl;
    return named == paths.size() - 1 && falseAlarms == 0;
}

bool scoresCrowds(int seed)
{
    const bool races = scoresInFull("crowds", {"load", "--duration", "5s"}, seed);
    return scoresContention(seed) && races;
}

} // namespace

int main(int argc, char** argv)
try {
    const QCoreApplication application(argc, argv);
    bool held = true;
    const auto isWanted = [&](const std::string& name) { return argc < 2 || argv[1] == name; };
    for (const int seed : {1, 2, 3}) {
        if (isWanted("faults"))
            held &= scoresInFull("faults",
                                 {"explore", "--jvm=-Dfaults.background=true", "--latency-ms", "100", "--heap-kb",
                                  "2048", "--duration", "60s"},
                                 seed);
        if (isWanted("libraries"))
            held &= scoresInFull("libraries", {"explore", "--duration", "90s"}, seed);
        if (isWanted("load")) // its pools run dry within seconds, and then it only waits
            held &= scoresInFull("libraries", {"load", "--duration", "15s"}, seed);
        if (isWanted("crowds"))
            held &= scoresCrowds(seed);
        if (isWanted("busy")) {
            std::cout << "While another process keeps a core busy:\n";
            const Process hog("sh", {"-c", "while :; do :; done"});
            held &= scoresCrowds(seed);
        }
    }
    return held ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
}
