#include "support/Checks.h"
#include "support/Planted.h"
#include "support/Tomcats.h"

#include <QRegularExpression>

using namespace basquin;
using namespace basquin::test;

namespace {

const Arguments withoutGrowth{"--off", "retention,descriptor-leak,class-leak"};

} // namespace

// Races, contention and the limit, on an application whose faults take a crowd.
class TestCrowds : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_tomcat = TestTomcat::serve("crowds"); }
    void cleanupTestCase() { m_tomcat.reset(); }

    void findsEachRaceAtItsLine_data();
    void findsEachRaceAtItsLine();
    void leavesSafeSharingAlone();
    void raceHasItsFieldAndBothParties();
    void replayProvesARaceUntilItHasItsLock();
    void provingARaceDoesNotLetItHappen();
    void hooksAreTakenOutAfterTheHunt();
    void cacheThatTheLoadFillsIsCaughtInTheWarmUp();
    void librariesAreHuntedWhenAsked();
    void namesWhatRequestsQueueFor_data();
    void namesWhatRequestsQueueFor();
    void victimsAreListedAndNotBlamed();
    void busyCoresAndBriefLocksAreNoContention();
    void slowRouteHasItsStackAndTheRunItsFigures();
    void limitOfALockIsFoundWithItsCause();
    void oneSlowRequestIsNoFaultButASlowRouteIs();
    void errorSaysWhetherItNeedsACrowd();
    void errorInTheDefaultWarmUpIsReported();
    void captureBehindARedirectBinds();
    void stuckUsersDoNotEndTheLoad();

private:
    Results load(const std::string& grammar, const Arguments& options) const
    {
        return runCampaign(Arguments{"load", "--url", m_tomcat->url} + grammarOption(grammar) + withoutGrowth
                           + options);
    }
    // At a low rate, so that the races stay latent in the measured load.
    Results hunt(const std::string& grammar) const
    {
        return load(grammar, {"--rate", "40", "--duration", "1s", "--triage", "3m"});
    }
    const Results& allRaces()
    {
        if (!m_allRaces)
            m_allRaces = hunt(contentsOf(inSource("tests/apps/crowds/crowds.grammar")));
        return *m_allRaces;
    }

    std::unique_ptr<TestTomcat> m_tomcat;
    std::optional<Results> m_allRaces;
};

void TestCrowds::findsEachRaceAtItsLine_data()
{
    QTest::addColumn<QString>("path");
    for (const PlantedFault& fault : plantedFaults("crowds"))
        QTest::newRow(fault.path.c_str()) << fault.path.c_str();
}

void TestCrowds::findsEachRaceAtItsLine()
{
    QFETCH(QString, path);
    CHECK_EXIT(allRaces(), 1);
    const Json race = allRaces().finding("race", "GET " + path.toStdString() + "?");
    QVERIFY2(!race.is_null(), allRaces().out.c_str());
    CHECK_CONTAINS(race.at("stack").at(0).get<std::string>(), "(" + plantedLine("crowds", path.toStdString()) + ")");
}

void TestCrowds::leavesSafeSharingAlone()
{
    for (const std::string& path : harmlessPaths("crowds"))
        CHECK_EQUAL(allRaces().finding("race", "GET " + path + "?"), nullptr);
    CHECK_EQUAL(allRaces().at("/checks/race/state"), "checked");
    // Those under a monitor, a lock, a read-write lock, a permit, and a subclass's own monitor were all held.
    const auto held = Regex(R"(where (\d+) writes)").find(allRaces().at("/checks/race/reason").get<std::string>());
    QVERIFY(held && parseInteger(*held) >= 5);
}

void TestCrowds::raceHasItsFieldAndBothParties()
{
    Json race = allRaces().finding("race", "GET /locked-write");
    CHECK_EQUAL(race["cause"], "java.util.ArrayList in Races.news");
    CHECK_EQUAL(
        race["summary"],
        "Two threads can be inside one ArrayList at once: one in set (a write), and the other in next (a read).");
    CHECK_CONTAINS(jsonText(race["recipe"]), "GET /locked-write?q=");
    CHECK_CONTAINS(jsonText(race["facts"]["The other request"]), "GET /unlocked-read?q=");
    CHECK_CONTAINS(jsonText(race["facts"]["The other stack"]), "crowds.Races.lambda$pages$");
    CHECK_EQUAL(allRaces().finding("race", "GET /date-format")["cause"], "java.text.SimpleDateFormat in Races.DAY");
    CHECK_EQUAL(allRaces().finding("race", "GET /set")["cause"], "java.util.HashSet in Races.online");
    CHECK_BETWEEN(allRaces().number("/requests"), 1, 41); // the hunt is in no figure
}

void TestCrowds::replayProvesARaceUntilItHasItsLock()
{
    const Arguments replay{"replay", allRaces().folder, allRaces().finding("race", "GET /lost-update").value("id", "")};
    const Ended again = runBasquin(replay + Arguments{"--url", m_tomcat->url});
    CHECK_EXIT(again, 1);
    const Ended fixed = runBasquin(replay + Arguments{"--war", testApplication("crowds"), "--jvm=-Dcrowds.fixed=true"});
    CHECK_EXIT(fixed, 0);
    CHECK_CONTAINS(fixed.out, "no longer happens");
}

// Its key stays inside the map for milliseconds, so two threads that were let go together would meet there.
void TestCrowds::provingARaceDoesNotLetItHappen()
{
    const Results results = hunt("/probed");
    const std::string before = m_tomcat->get("/overlaps").body;
    CHECK_EXIT(runBasquin({"replay", results.folder, results.finding("race").value("id", ""), "--url", m_tomcat->url}),
               1);
    CHECK_EQUAL(m_tomcat->get("/overlaps").body, before);

    load("/probed", {"--requests", "100", "--triage", "0s"});
    QVERIFY(m_tomcat->get("/overlaps").body != before); // nothing keeps them apart any more
}

// The JVM logs the size of a class each time that it is loaded or woven again.
void TestCrowds::hooksAreTakenOutAfterTheHunt()
{
    const std::string log = scratchPath("classes.log");
    const auto tomcat = TestTomcat::serve("crowds", {"--jvm=-Xlog:class+load=debug:file=" + log + "::filecount=0"});
    const Results results = runCampaign(Arguments{"load", "--url", tomcat->url, "--requests", "20"}
                                        + grammarOption("/list") + withoutGrowth);
    QVERIFY(!results.finding("race").is_null());

    const QRegularExpression loaded(R"( crowds\.Races source: [^\n]*\n[^\n]* bytes: (\d+))");
    std::vector<int> sizes;
    for (const auto& match : loaded.globalMatch(QString::fromStdString(contentsOf(log))))
        sizes.push_back(match.captured(1).toInt());
    QVERIFY(sizes.size() >= 3);
    const int hooks = std::ranges::max(sizes) - sizes.front();
    QVERIFY(hooks > 1000);
    QVERIFY(sizes.back() < sizes.front() + hooks / 2); // their constants stay in the class's pool
}

void TestCrowds::cacheThatTheLoadFillsIsCaughtInTheWarmUp()
{
    const Results results =
        load("$key = ~[a-h]{2}\n/lazy-cache?q=${key}\n/only-read", {"--duration", "1s", "--warmup", "4s"});
    CHECK_EQUAL(results.finding("race", "GET /lazy-cache")["cause"], "java.util.HashMap in Races.filledOnce");
    CHECK_EQUAL(results.finding("race", "GET /only-read"), nullptr);
}

void TestCrowds::librariesAreHuntedWhenAsked()
{
    const auto tomcat = TestTomcat::serve("crowds", {"--include", "crowds.CrowdServlet"});
    const Arguments campaign =
        Arguments{"load", "--url", tomcat->url, "--requests", "20"} + grammarOption("/list") + withoutGrowth;
    CHECK_EQUAL(runCampaign(campaign).finding("race"), nullptr);
    CHECK_EQUAL(runCampaign(campaign + Arguments{"--race-in", "crowds"}).finding("race")["cause"],
                "java.util.ArrayList in Races.slots");
}

void TestCrowds::namesWhatRequestsQueueFor_data()
{
    QTest::addColumn<QString>("path");
    QTest::addColumn<QString>("words");
    QTest::newRow("a monitor") << "/lock"
                               << "the monitor of a java.lang.Object, which Limits.reload holds while sleeping";
    QTest::newRow("across a call") << "/call-under-lock"
                                   << "a ReentrantLock, which Limits.fetchRates holds while waiting for 127.0.0.1:";
    QTest::newRow("HikariCP") << "/pool"
                              << "a JDBC connection from com.zaxxer.hikari.HikariDataSource, which Limits.report holds";
    QTest::newRow("a queue") << "/own-pool"
                             << "something from a shared queue, which Limits.print holds";
    QTest::newRow("an executor") << "/executor"
                                 << "a thread of an executor, which Limits.render holds";
}

void TestCrowds::namesWhatRequestsQueueFor()
{
    QFETCH(QString, path);
    QFETCH(QString, words);
    const Results results = load(path.toStdString(), {"--concurrency", "24", "--duration", "3s", "--triage", "0s"});
    CHECK_EXIT(results, 1);
    Json contention = results.finding("contention", "GET " + path.toStdString());
    CHECK_CONTAINS(jsonText(contention["summary"]), words.toStdString());
    CHECK_CONTAINS(jsonText(contention["stack"]), "(" + plantedLine("crowds", path.toStdString()) + ")");
}

void TestCrowds::victimsAreListedAndNotBlamed()
{
    const Arguments options{"--concurrency", "24", "--duration", "3s", "--triage", "0s", "--latency-ms", "200"};
    const Results results = load("/lock\n/behind-lock", options);
    CHECK_EQUAL(results.findings(), "contention GET /lock");
    CHECK_CONTAINS(jsonText(results.finding("contention")["facts"]["Victims"]), "GET /behind-lock  (waited ");
    QVERIFY(results.number("/routes/1/latencyMs/p99") > 200);
}

void TestCrowds::busyCoresAndBriefLocksAreNoContention()
{
    const Results results = load("/cpu\n/monitor\n/reentrant\n/sleep", {"--duration", "3s", "--triage", "0s"});
    CHECK_EQUAL(results.finding("contention"), nullptr);
    CHECK_EQUAL(results.at("/checks/contention/state"), "checked");
}

void TestCrowds::slowRouteHasItsStackAndTheRunItsFigures()
{
    const Results results =
        load("/pool", {"--concurrency", "2", "--duration", "3s", "--triage", "0s", "--p50-ms", "5"});
    if (results.at("/checks/latency/state") == "checked") // else other processes had the cores
        CHECK_CONTAINS(jsonText(results.finding("latency")["stack"]), "(" + plantedLine("crowds", "/pool") + ")");
    CHECK_CONTAINS(jsonText(results.at("/load/calls")), "* crowds.Limits.report");
    CHECK_BETWEEN(results.number("/timeline/1/poolUsers"), 0.1, 2);
    CHECK_BETWEEN(results.number("/timeline/1/cpuShare"), 0, 1);
    CHECK_BETWEEN(results.number("/timeline/1/pausedShare"), 0, 1);
    QVERIFY(results.count("/timeline/1/usedHeapBytes") > 1 << 20);
    QVERIFY(results.count("/timeline/1/covered") > results.count("/coverage/atStart"));
    CHECK_CONTAINS(runBasquin({"report", results.folder, "--format", "html"}).out, ">Limits.report</text>");
}

void TestCrowds::limitOfALockIsFoundWithItsCause()
{
    const Results results = load("/lock", {"--find-limit", "--warmup", "0s", "--step", "2s", "--triage", "0s"});
    CHECK_EXIT(results, 0);
    CHECK_EQUAL(results.at("/load/limit/saturated"), "lock");
    CHECK_BETWEEN(results.number("/load/limit/requestsPerSecond"), 1, 55);
    CHECK_EQUAL(results.at("/load/limit/steps/1/users"), 2);
    CHECK_CONTAINS(results.out, "Ran out first   A lock.");
    CHECK_CONTAINS(runBasquin({"report", results.folder, "--format", "html"}).out, "A lock ran out first.");

    const Results refused = load("/lock", {"--find-limit", "--rate", "5"});
    CHECK_EXIT(refused, 2);
    CHECK_CONTAINS(refused.err, "takes no rate");
}

void TestCrowds::oneSlowRequestIsNoFaultButASlowRouteIs()
{
    const Arguments options{"--concurrency", "1", "--off", "race,repeated-query,log-flood"};
    const Results once = load("/slow-once", options + Arguments{"--requests", "10"});
    CHECK_EXIT(once, 0);
    CHECK_EQUAL(once.findings(), "");
    QVERIFY(once.number("/latencyMs/p99") > 1000);

    const Results always = load("/slow", options + Arguments{"--requests", "2"});
    if (always.at("/checks/latency/state") == "checked")
        CHECK_EQUAL(always.finding("latency")["reproduced"], 2);
    const Results untried = load("/slow", {"--requests", "1", "--latency-ms", "500", "--triage", "0s"});
    CHECK_EXIT(untried, 3);
}

void TestCrowds::errorSaysWhetherItNeedsACrowd()
{
    const Results results = load("/conflict\n/broken", {"--requests", "200", "--off", "race"});
    CHECK_CONTAINS(jsonText(results.finding("server-error", "GET /conflict")["summary"]), "does not fail alone");
    CHECK_EQUAL(results.finding("server-error", "GET /broken")["summary"],
                "It answered 500 after java.lang.NumberFormatException.");
}

void TestCrowds::errorInTheDefaultWarmUpIsReported()
{
    const Results results = load("/fails-at-first", {"--duration", "2s", "--triage", "0s"});
    CHECK_EQUAL(results.at("/load/warmUpSeconds"), 0.4);
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.finding("server-error")["facts"]["Seen"], "only during the warm-up");
}

void TestCrowds::captureBehindARedirectBinds()
{
    const Results results = load("@sequence s\n  /moved <<t=input:t\n  /quick?q=${{t}}",
                                 {"--requests", "30", "--concurrency", "1", "--triage", "0s"});
    CHECK_EXIT(results, 0);
    CHECK_EQUAL(results.at("/routes/1/requests"), 10);
    CHECK_EQUAL(results.at("/redirectTargets"), Json{{"/form", 10}});
}

void TestCrowds::stuckUsersDoNotEndTheLoad()
{
    const Results results = load("/stuck\n/quick", {"--duration", "5s", "--timeout", "6s", "--triage", "0s"});
    CHECK_EQUAL(results.findings(), "hang GET /stuck");
    QVERIFY2(results.count("/routes/1/requests") > 200, results.out.c_str()); // each user is stuck after about one
    CHECK_CONTAINS(jsonText(results.at("/warnings")), "users took over");
}

QTEST_GUILESS_MAIN(TestCrowds)
#include "tst_crowds.moc"
