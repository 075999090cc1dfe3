#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/Tomcats.h"

#include <csignal>

using namespace basquin;
using namespace basquin::test;

// The verdict's logic is tested on the scripted target. These need load's sockets, a real valve or a real process.
class TestNoFalsePass : public QObject {
    Q_OBJECT

    Results against(const std::string& mode, const std::string& grammar, const Arguments& options) const
    {
        return runCampaign(Arguments{mode, "--url", m_tomcat->url} + grammarOption(grammar) + options);
    }

    std::unique_ptr<TestTomcat> m_tomcat;

private slots:
    void initTestCase() { m_tomcat = TestTomcat::serve("verdicts", {"--context", "/shop"}); }
    void cleanupTestCase() { m_tomcat.reset(); }

    void healthyApplicationPassesWithTheDefaults()
    {
        const std::string grammar = "@login\n  POST /login word=right\n/ok\n/account\n";
        for (const Results& results :
             {against("explore", grammar, {"--iterations", "100"}), against("load", grammar, {"--duration", "3s"})}) {
            CHECK_EXIT(results, 0);
            CHECK_EQUAL(results.at("/checks/retention/state"), "checked");
            CHECK_EQUAL(results.at("/login/state"), "proved");
            CHECK_EQUAL(results.at("/neverServed"), Json::array());
            CHECK_CONTAINS(results.out, "Slowest (p99)");
        }
    }

    void wrongContextPathIsNoPass()
    {
        const std::string root = m_tomcat->url.substr(0, m_tomcat->url.rfind('/'));
        for (const auto& [mode, count] : Pairs{{"explore", "--iterations"}, {"load", "--requests"}}) {
            const Results results =
                runCampaign(Arguments{mode, "--url", root, count, "20", "--triage", "0s"} + grammarOption("/ok\n"));
            CHECK_EXIT(results, 3);
            CHECK_CONTAINS(results.err, "context path");
            CHECK_EQUAL(results.at("/neverServed"), Json{"GET /ok"});
        }
    }

    void loadStopsAtALoginWithNoEffect()
    {
        const Results results =
            against("load", "@login\n  POST /login word=wrong\n/ok\n/account\n", {"--duration", "5m"});
        CHECK_EXIT(results, 3);
        CHECK_CONTAINS(results.err, "the login has no effect");
    }

    void loadSendsEveryRouteOrSaysSo()
    {
        CHECK_EXIT(against("load", "/a\n/b\n/c\n/d\n", {"--requests", "4", "--triage", "0s"}), 0);
        const Results results = against("load", "@sequence s\n  /form <<t=input:t\n  POST /save t=${{t}}\n",
                                        {"--requests", "20", "--triage", "0s"});
        CHECK_EXIT(results, 3);
        CHECK_EQUAL(results.at("/neverSent"), Json{"POST /save t=${{t}}"});
    }

    void interruptedRunIsNoPass()
    {
        RunningCampaign campaign(Arguments{"explore", "--url", m_tomcat->url, "--duration", "5m"}
                                 + grammarOption("/ok\n"));
        campaign.awaitRequests();
        campaign.process.signal(SIGTERM);
        const Results results = campaign.wait();
        CHECK_EXIT(results, 3);
        CHECK_EQUAL(results.at("/checks/thread-leak/state"), "incomplete");
    }

    void cutResponsesAreNoPass()
    {
        const Results results = against("explore", "/cut\n/ok\n", {"--iterations", "20", "--triage", "0s"});
        CHECK_EXIT(results, 3);
        CHECK_CONTAINS(results.err, "truncated on GET /cut");
    }

    void errorPageHidesNothingFromLoad()
    {
        const Results explored = against("explore", "/hidden\n", {"--iterations", "2", "--triage", "0s"});
        const Results loaded = against("load", "/hidden\n", {"--requests", "20", "--triage", "0s"});
        CHECK_EXIT(loaded, 1);
        CHECK_EQUAL(loaded.finding("server-error").at("id"), explored.finding("server-error").at("id"));
    }

    void hardShareStopsTheLoad()
    {
        const Results results =
            against("load", "/worsens\n",
                    {"--rate", "100", "--duration", "5m", "--hard", "server-error", "--max-error-share", "0.05"});
        CHECK_EXIT(results, 1);
        CHECK_EQUAL(results.at("/state"), "stopped");
    }

    void loadFindsDescriptorsWithRetentionOff()
    {
        const Results results = against("load", "/open\n/ok\n", {"--requests", "100", "--off", "retention"});
        CHECK_EQUAL(results.findings(), "descriptor-leak GET /open");
    }

    void requestsStuckAtTheEndOfLoadAreHangs()
    {
        const Results results = against("load", "/block\n", {"--duration", "1s", "--timeout", "4s", "--triage", "0s"});
        CHECK_EQUAL(results.findings(), "hang GET /block");
        CHECK_EQUAL(
            against("load", "/never\n/ok\n", {"--duration", "1s", "--timeout", "1s", "--triage", "0s"}).findings(),
            "hang GET /never");
    }

    void huntLeavesASmallHeapAlive()
    {
        const auto small = TestTomcat::serve("verdicts", {"--jvm=-Xmx128m"});
        const Results results =
            runCampaign(Arguments{"explore", "--url", small->url, "--iterations", "5000", "--off", "cold-start"}
                        + grammarOption("/keep\n/ok\n"));
        CHECK_EQUAL(results.findings(), "retention GET /keep");
        CHECK_EQUAL(small->get("/ok").status, 200);
    }

    void replayAndRetestSendWhatCameBefore()
    {
        const Arguments exploring = Arguments{"explore", "--war", testApplication("verdicts"), "--triage", "0s"}
            + grammarOption("/take\n/use\n");
        const Results before = runCampaign(exploring + Arguments{"--iterations", "80", "--no-feedback"});
        CHECK_EXIT(runBasquin({"replay", before.folder, before.finding("server-error").at("id")}), 1);
        const Results after =
            runCampaign(exploring + Arguments{"--iterations", "2", "--retest", before.folder, "--jvm=-Dfixed=true"});
        // On a slow machine, the first campaign lasts long enough to find the lost permits too.
        const std::string compared = runBasquin({"compare", before.folder, after.folder}).out;
        CHECK_CONTAINS(compared, " gone, 0 changed, 0 unchanged, 0 not retested");
        CHECK_CONTAINS(compared, "server-error  GET /use");
    }
};

QTEST_GUILESS_MAIN(TestNoFalsePass)
#include "tst_no_false_pass.moc"
