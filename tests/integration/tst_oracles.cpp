#include "support/Checks.h"
#include "support/Planted.h"
#include "support/Tomcats.h"

#include <QDir>

using namespace basquin;
using namespace basquin::test;

namespace {

// Spinning threads would starve the other routes on a small machine, so they get a campaign of their own.
bool goesWithSpins(std::string_view path)
{
    return contains(" /spin /pool-spin /pool-task /busy-worker ", " " + std::string(path) + " ");
}

Arguments exploring(const std::vector<std::string>& paths)
{
    std::string grammar;
    const std::string whole = contentsOf(inSource("tests/apps/faults/faults.grammar"));
    for (const auto line : split(whole, '\n')) {
        if (line.starts_with('$') || std::count(paths.begin(), paths.end(), splitOnce(line, '?').first) > 0)
            grammar.append(line).append("\n");
    }
    return Arguments{"explore", "--war", testApplication("faults"), "--latency-ms", "100", "--heap-kb", "2048"}
    + grammarOption(grammar);
}

// Each campaign is run once, for all the rows that look at it.
const Results& campaignFor(std::string_view path, bool native)
{
    static std::map<std::pair<bool, bool>, Results> campaigns;
    const std::pair key(goesWithSpins(path), native);
    if (!campaigns.contains(key)) {
        std::vector<std::string> paths = harmlessPaths();
        for (const PlantedFault& fault : plantedFaults())
            paths.push_back(fault.path);
        std::erase_if(paths, [&](const std::string& each) { return goesWithSpins(each) != key.first; });
        campaigns[key] = runCampaign(exploring(paths) + (native ? Arguments() : Arguments{"--no-native-agent"})
                                     + Arguments{"--jvm=-Dfaults.background=true", "--timeout", "5s", "--triage",
                                                 "240s", "--duration", key.first ? "6s" : "20s"});
    }
    return campaigns.at(key);
}

} // namespace

class TestOracles : public QObject {
    Q_OBJECT

private slots:
    void findsFault_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<bool>("native");
        for (const bool native : {true, false}) {
            for (const auto& [path, kind] : plantedFaults())
                QTest::addRow("%s %s", path.c_str(), native ? "native" : "plain")
                    << path.c_str() << kind.c_str() << native;
        }
    }

    void findsFault()
    {
        QFETCH(QString, path);
        QFETCH(QString, kind);
        QFETCH(bool, native);
        const Results& results = campaignFor(path.toStdString(), native);
        CHECK_EXIT(results, 1);
        CHECK_EQUAL(whyMissed(results, {path.toStdString(), kind.toStdString()}), "");

        const std::string stack = jsonText(findingsOn(results, path.toStdString()).front().at("stack"));
        QVERIFY2(!contains(stack, "basquin") && !contains(stack, "Basquin"), stack.c_str());
        const bool needsAgent = kind == "heap" || kind == "retention" || kind == "descriptor-leak"
            || kind == "class-leak" || path == "/slow-async";
        if (native || !needsAgent)
            CHECK_CONTAINS(stack, "(" + plantedLine("faults", path.toStdString()) + ")");
    }

    void leavesAlone_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<bool>("native");
        for (const bool native : {true, false}) {
            for (const std::string& path : harmlessPaths())
                QTest::addRow("%s %s", path.c_str(), native ? "native" : "plain") << path.c_str() << native;
        }
    }

    void leavesAlone()
    {
        QFETCH(QString, path);
        QFETCH(bool, native);
        const Results& results = campaignFor(path.toStdString(), native);
        CHECK_EQUAL(findingsOn(results, path.toStdString()), Json::array());
        const Json routes = results.at("/routes");
        QVERIFY(std::any_of(routes.begin(), routes.end(), [&](const Json& route) {
            return route.at("route").get<std::string>().starts_with("GET " + path.toStdString() + "?")
                && route.at("requests") > 1;
        }));
        const Json needAgent{"growing-cost", "log-flood", "queue-growth", "repeated-query", "resource-leak"};
        CHECK_EQUAL(results.at("/notEvaluated"), native ? Json::array() : needAgent);
        CHECK_EQUAL(results.finding("spin", "(route unknown)"), nullptr);
    }

    void saysHowThreadsAreFollowed()
    {
        CHECK_EQUAL(campaignFor("/slow", true).at("/target/threadTracking"), "jvmti");
        CHECK_EQUAL(campaignFor("/slow", false).at("/target/threadTracking"), "ThreadMXBean");
        CHECK_CONTAINS(campaignFor("/slow", false).out, "ThreadMXBean");
    }

    void idsAreStableFromRunToRun()
    {
        for (const auto& [path, kind] : plantedFaults()) {
            const auto id = [&, &path = path, &kind = kind](bool native) {
                return campaignFor(path, native).finding(kind, "GET " + path + "?").at("id");
            };
            CHECK_EQUAL(id(true), id(false));
        }
    }

    void evidenceFitsTheKind()
    {
        const Results& results = campaignFor("/slow", true);
        const Json retention = results.finding("retention", "GET /retain?");
        CHECK_BETWEEN(retention.at("worst").get<double>(), 15'000, 18'000); // it keeps 16 KB a request
        QVERIFY(retention.at("growth").size() >= 4);
        QVERIFY(results.count("/memory/sessions") > 0);
        QVERIFY(results.finding("thread-leak").at("facts").contains("Thread"));
        CHECK_CONTAINS(jsonText(results.finding("deadlock").at("facts")), "audit");
        CHECK_EQUAL(results.finding("latency", "GET /slow?").at("minimised"), Json{"GET /slow"});
        CHECK_EQUAL(results.finding("latency", "GET /slow?").at("reproduced"), 5);
        CHECK_EQUAL(results.finding("hang").at("count"), 1);

        const Json poolSpin = campaignFor("/spin", true).finding("spin", "GET /pool-spin").at("facts");
        CHECK_CONTAINS(poolSpin.at("Task handed over").get<std::string>(), "queueMenuRebuild");
        QVERIFY(poolSpin.contains("Began"));
    }

    void stallThatDoesNotRepeatIsKeptAndMarked()
    {
        const auto tomcat = TestTomcat::serve("probe11");
        RunningCampaign campaign(Arguments{"explore", "--url", tomcat->url, "--latency-ms", "400", "--off",
                                           "cold-start", "--no-feedback", "--duration", "8s"}
                                 + grammarOption("/gate\n"));
        campaign.awaitRequests();
        for (int stall = 0; stall < 3; ++stall) { // the first runs new code, and passes for warm-up
            tomcat->get("/stall?ms=600");
            tomcat->get("/gate");
        }
        const Results results = campaign.wait();
        CHECK_EXIT(results, 0);
        CHECK_EQUAL(results.finding("latency").at("confirmed"), false);
    }

    void findingThatWasNeverReplayedFailsTheRun()
    {
        const Results results = runCampaign(exploring({"/hungry"}) + Arguments{"--iterations", "3", "--triage", "0s"});
        CHECK_EXIT(results, 1);
        CHECK_EQUAL(results.finding("heap").at("confirmed"), nullptr);
    }

    void kindsCanBeOffOrHard()
    {
        const Results off = runCampaign(exploring({"/error"})
                                        + Arguments{"--iterations", "9", "--off", "server-error,latency,cold-start"});
        CHECK_EXIT(off, 0);
        CHECK_EQUAL(off.at("/notEvaluated"), Json{"cold-start", "latency", "server-error"});

        const Results hard =
            runCampaign(exploring({"/error"}) + Arguments{"--iterations", "900", "--hard", "server-error"});
        CHECK_EXIT(hard, 1);
        CHECK_EQUAL(hard.finding("server-error").at("count"), 1);
        CHECK_EQUAL(hard.at("/state"), "stopped");
    }

    void deadTargetIsRestartedAndKeepsItsCoverage()
    {
        const Results results = runCampaign(Arguments{"explore", "--war", testApplication("faults"), "--iterations",
                                                      "40", "--triage", "0s", "--off", "cold-start"}
                                            + grammarOption("/hello?q=before\n/halt?q=x\n/garbage?q=after\n"));
        CHECK_EXIT(results, 1);
        CHECK_EQUAL(results.findings(), "target-down GET /halt?q=x");
        CHECK_EQUAL(results.at("/failures"), Json{{"reset", 1}});
        const Json down = results.finding("target-down", "GET /halt");
        CHECK_CONTAINS(jsonText(down.at("facts")), "GET /hello?q=before");
        CHECK_EQUAL(results.count("/target/restarts"), 1);
        CHECK_EQUAL(results.count("/iterations"), 40);
        QVERIFY(results.count("/coverage/covered") > results.count("/coverage/atStart"));
        CHECK_EXIT(runBasquin({"replay", results.folder, down.at("id")}), 1);
    }

    void replayTellsWhatStillHappens_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("kind");
        for (const auto& [path, kind] : plantedFaults()) {
            if (contains(" /cold-start /timer-leak /pool-spin /deadlock /retain-by-key /class-leak ", " " + path + " "))
                QTest::newRow(path.c_str()) << path.c_str() << kind.c_str();
        }
    }

    void replayTellsWhatStillHappens()
    {
        QFETCH(QString, path);
        QFETCH(QString, kind);
        const Results& results = campaignFor(path.toStdString(), true);
        const Ended replay = runBasquin(
            {"replay", results.folder, results.finding(kind.toStdString(), "GET " + path.toStdString()).at("id")});
        CHECK_EXIT(replay, 1);
        CHECK_CONTAINS(replay.out, "It still happens");
    }

    void replayChecksAFix()
    {
        const Results demo = runCampaign({"demo"});
        CHECK_EXIT(demo, 0);
        const auto broken = TestTomcat::serve(inBuild("share/basquin/demo/shop"));
        const auto fixed = TestTomcat::serve(inBuild("share/basquin/demo/shop"), {"--jvm=-Dshop.fixed=true"});
        for (const std::string kind : {"heap", "server-error", "thread-leak", "repeated-query"}) {
            const std::string id = demo.finding(kind).at("id");
            const Ended before = runBasquin({"replay", demo.folder, id, "--url", broken->url});
            CHECK_EXIT(before, 1);
            const Ended after = runBasquin({"replay", demo.folder, id, "--url", fixed->url});
            CHECK_EXIT(after, 0);
            CHECK_CONTAINS(after.out, "Its response: HTTP 200");
        }
        // A route that is not there any more has not been fixed.
        const Ended elsewhere =
            runBasquin({"replay", demo.folder, demo.finding("heap").at("id"), "--url", fixed->url + "/moved"});
        CHECK_EXIT(elsewhere, 3);
    }

    void virtualThreadsAreNotEvaluated()
    {
        const std::string jdk = jdkWithVirtualThreads();
        if (jdk.empty())
            QSKIP("there is no JDK 21 or later in /usr/lib/jvm");
        const Results results = runCampaign(exploring({"/hungry", "/error"})
                                                + Arguments{"--iterations", "6", "--jvm=-Dbasquin.virtualThreads=true"},
                                            {{"JAVA_HOME", jdk}});
        CHECK_EQUAL(results.count("/measurements/received"), 6);
        CHECK_CONTAINS(results.at("/notEvaluatedReasons/heap").get<std::string>(), "virtual threads");
        CHECK_EQUAL(results.at("/routes/0/maxBytes"), nullptr);
        CHECK_EQUAL(results.finding("heap"), nullptr);
        QVERIFY(!results.finding("server-error").is_null());
    }
};

QTEST_GUILESS_MAIN(TestOracles)
#include "tst_oracles.moc"
