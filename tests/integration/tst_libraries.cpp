#include "support/Checks.h"
#include "support/Planted.h"
#include "support/Tomcats.h"

using namespace basquin;
using namespace basquin::test;

namespace {

// Run once, for all the rows that look at it.
const Results& wholeCampaign()
{
    static const Results results = runCampaign({"explore", "--war", testApplication("libraries"), "--grammar",
                                                inSource("tests/apps/libraries/libraries.grammar"), "--duration", "20s",
                                                "--triage", "200s", "--off", "cold-start"});
    return results;
}

Json routeOf(const Results& results, const std::string& path)
{
    for (const Json& route : results.at("/routes")) {
        if (splitOnce(route.at("route").get<std::string>(), '?').first == "GET " + path)
            return route;
    }
    return {};
}

Json mostOf(const Results& results, const std::string& path, const std::string& metric)
{
    return routeOf(results, path).at("metrics").at(metric).at("max");
}

Results exploreBriefly(const Arguments& target, const std::string& grammar, const Arguments& more = {})
{
    return runCampaign(Arguments{"explore", "--iterations", "12", "--strict-grammar", "--off",
                                 "cold-start,retention,descriptor-leak,class-leak,thread-leak,executor-leak"}
                       + target + grammarOption(grammar) + more);
}

} // namespace

class TestLibraries : public QObject {
    Q_OBJECT

private slots:
    void findsFault_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("kind");
        for (const auto& [path, kind] : plantedFaults("libraries"))
            QTest::addRow("%s", path.c_str()) << path.c_str() << kind.c_str();
    }

    void findsFault()
    {
        QFETCH(QString, path);
        QFETCH(QString, kind);
        CHECK_EQUAL(whyMissed(wholeCampaign(), {path.toStdString(), kind.toStdString()}), "");
        const Json finding = findingsOn(wholeCampaign(), path.toStdString()).front();
        CHECK_CONTAINS(finding.at("stack").at(finding.at("ownFrames").at(0).get<size_t>()),
                       "(" + plantedLine("libraries", path.toStdString()) + ")");
    }

    void leavesAlone()
    {
        for (const std::string& path : harmlessPaths("libraries")) {
            CHECK_EQUAL(findingsOn(wholeCampaign(), path), Json::array());
            QVERIFY2(routeOf(wholeCampaign(), path).at("requests") > 1, path.c_str());
        }
        CHECK_EQUAL(wholeCampaign().at("/notEvaluated"), Json::array({"cold-start"}));
        CHECK_EQUAL(wholeCampaign().at("/faults").size(), plantedFaults("libraries").size());
    }

    void countsWhatEachRequestDid()
    {
        const Results& results = wholeCampaign();
        CHECK_EQUAL(mostOf(results, "/twenty-queries", "statements"), 20);
        CHECK_EQUAL(mostOf(results, "/closed-connections", "statements"), 3); // one through each pool
        CHECK_EQUAL(mostOf(results, "/batch", "statements"), 2);
        CHECK_EQUAL(mostOf(results, "/lazy-rows", "rows"), 12 + 120);
        CHECK_EQUAL(mostOf(results, "/closed-responses", "calls"), 4); // one with each client
        CHECK_EQUAL(mostOf(results, "/call-per-row", "calls"), 12);
        QVERIFY(mostOf(results, "/call-per-row", "callBytes") > 12 * 100);
        CHECK_EQUAL(mostOf(results, "/logged-dump", "loggedBytes"), 9 * 58 + 71 * 59); // once, though it is queued
        CHECK_EQUAL(mostOf(results, "/upload", "statements"), 0);
        // A pool's threads allocate 128 KB for each request that gets as far as them.
        CHECK_BETWEEN(routeOf(results, "/burst").at("/metrics/bytes/mean"_json_pointer).get<double>(), 64 << 10,
                      1 << 20);
    }

    void keepsNoLiteral()
    {
        const Json finding = wholeCampaign().finding("repeated-query", "GET /query-per-row");
        CHECK_EQUAL(finding.at("facts").at("Repeats"), "select title from Book where author_id = ? and title <> ?");
        CHECK_EQUAL(finding.at("timeline").at("events").size() >= 13, true);
        QVERIFY(!contains(contentsOf(wholeCampaign().folder + "/campaign.sqlite") + wholeCampaign().summary.dump(),
                          "a secret"));
    }

    void saysWhatHoldsTheHeap()
    {
        const Json leak = wholeCampaign().finding("retention", "GET /small-leak");
        CHECK_CONTAINS(leak.at("facts").at("Held by"), "Caches.visits → LinkedList → Visit");
        CHECK_CONTAINS(leak.at("facts").at("Classes that grow"), "libraries.Caches$Visit");
        QVERIFY2(leak.at("worst") > 32 && leak.at("worst") < 64, leak.at("summary").dump().c_str()); // it keeps 48
        CHECK_CONTAINS(wholeCampaign().finding("retention", "GET /unbounded-cache").at("facts").at("Input"), "differ");
    }

    void countsEqualHibernatesOwnAfterALateAttach()
    {
        const auto tomcat = TestTomcat::inBase(makeCatalinaBase("libraries", "/shop"), "/shop");
        CHECK_EXIT(runBasquin({"attach", std::to_string(tomcat->jvmPid)}), 0);
        const auto before = parseInteger(tomcat->get("/hibernate-count").body).value();
        CHECK_EQUAL(tomcat->get("/lazy-rows").body, "120");
        const auto statements = parseInteger(tomcat->get("/hibernate-count").body).value() - before;
        const Results results =
            exploreBriefly({"--url", tomcat->url}, "/lazy-rows\n/okhttp-leak?q=beta\n/lock-leak?q=beta");
        CHECK_EQUAL(mostOf(results, "/lazy-rows", "statements"), statements);
        CHECK_CONTAINS(results.findings(),
                       "repeated-query GET /lazy-rows\nresource-leak GET /lock-leak?q=beta\nresource-leak GET "
                       "/okhttp-leak?q=beta");
    }

    void victimsAreFiledUnderTheLeakOnTheNewestJava()
    {
        const std::string home = jdkWithVirtualThreads();
        const Results results =
            runCampaign(Arguments{"load", "--war", testApplication("libraries"), "--duration", "2s", "--timeout", "3s",
                                  "--off", "latency,latency-spread,retention,descriptor-leak,class-leak"}
                            + grammarOption("$q = alpha | alpha | alpha | beta\n/dbcp-leak?q=${n}\n$n = a | a | a | "
                                            "fourteen-bytes\n/closed-connections?q=${q}"),
                        home.empty() ? Pairs() : Pairs{{"JAVA_HOME", home}});
        CHECK_EXIT(results, 1);
        CHECK_EQUAL(results.at("/faults").size(), 1U);
        CHECK_EQUAL(results.at("/faults/0/cause"), "JDBC connection in Connections.returnsEarly");
        CHECK_EQUAL(results.finding("resource-leak").at("recipe").at(0), "GET /dbcp-leak?q=fourteen-bytes");
        CHECK_EQUAL(results.finding("hang").at("facts").at("Waits for"),
                    "a JDBC connection from org.apache.tomcat.dbcp.dbcp2.BasicDataSource, with no time limit");
    }

    void lockLostUnderLoadDoesNotSpoilTheOtherChecks()
    {
        const Results results =
            runCampaign(Arguments{"load", "--war", testApplication("libraries"), "--duration", "2s", "--timeout", "3s",
                                  "--triage", "200s", "--off", "latency,latency-spread"}
                        + grammarOption("$q = alpha | beta\n/lock-leak?q=${q}\n/guarded?q=${q}\n/logged-trace?q=${q}"));
        CHECK_EQUAL(results.at("/faults").size(), 2U);
        CHECK_EQUAL(results.finding("resource-leak").at("recipe").at(0), "GET /lock-leak?q=beta");
        CHECK_EQUAL(results.finding("log-flood").at("recipe").at(0), "GET /logged-trace?q=beta");
        CHECK_EQUAL(results.at("/checks/retention/state"), "checked");
    }

    void replayShowsALeakAgain()
    {
        const Ended replayed = runBasquin(
            {"replay", wholeCampaign().folder, wholeCampaign().finding("resource-leak", "GET /hikari-leak").at("id")});
        CHECK_EXIT(replayed, 1);
    }
};

QTEST_GUILESS_MAIN(TestLibraries)
#include "tst_libraries.moc"
