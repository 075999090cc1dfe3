#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/Tomcats.h"

#include <filesystem>
#include <fstream>

using namespace basquin;
using namespace basquin::test;

class TestSearch : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<TestTomcat> m_tomcat;

    Arguments exploring(const std::string& grammar) const
    {
        return Arguments{"explore", "--url", m_tomcat->url, "--triage", "0s", "--off", "cold-start"}
        + grammarOption(grammar);
    }

    static std::string lockGrammar()
    {
        std::string rules;
        std::string request = "/lock";
        for (const std::string name : {"a", "b", "c", "d", "e", "f", "g"}) {
            rules.append("$").append(name).append(" = ~[0-9]\n");
            request.append(name == "a" ? "?" : "&").append(name).append("=${").append(name).append("}");
        }
        return rules + request + "\n";
    }

private slots:
    void initTestCase() { m_tomcat = TestTomcat::serve("maze"); }
    void cleanupTestCase() { m_tomcat.reset(); }

    void patchOutlastsACampaignUntilLoadComes()
    {
        const auto waitsToLift = [this] {
            const std::filesystem::directory_iterator threads("/proc/" + std::to_string(m_tomcat->jvmPid) + "/task");
            return std::ranges::any_of(threads, [](const auto& thread) {
                std::string name;
                std::ifstream(thread.path() / "comm") >> name;
                return name == "basquin-unpatch";
            });
        };
        runCampaign(exploring("/orders") + Arguments{"--iterations", "20"});
        QTRY_VERIFY(waitsToLift());
        runCampaign(Arguments{"load", "--url", m_tomcat->url, "--requests", "20", "--triage", "0s"}
                    + grammarOption("/orders"));
        QTRY_VERIFY(!waitsToLift());
    }

    void reachesWhatSamplingCannot_data()
    {
        QTest::addColumn<QString>("grammar");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("input");
        QTest::addColumn<bool>("withinGrammar");
        QTest::newRow("chain of checks") << lockGrammar().c_str() << "server-error"
                                         << "a=4&b=7&c=2&d=9&e=3&f=8&g=6" << true;
        QTest::newRow("undeclared parameter") << "/report?quarter=1"
                                              << "server-error"
                                              << "&layout=legacy-ledger" << false;
        QTest::newRow("undeclared header") << "/tenant"
                                           << "server-error"
                                           << "/tenant" << false;
        QTest::newRow("id from a link") << "$id = 1 | 2\n/orders\n/order?id=${id}"
                                        << "server-error"
                                        << "/order?id=" << false;
        QTest::newRow("unbounded size") << "$size = ~[1-9][0-9]?\n/listing?size=${size}"
                                        << "heap"
                                        << "/listing?size=" << false;
        QTest::newRow("backtracking") << "$word = ~[a-z]{2,6}\n/match?q=${word}"
                                      << "latency"
                                      << "/match?q=" << false;
    }

    void reachesWhatSamplingCannot()
    {
        QFETCH(QString, grammar);
        QFETCH(QString, kind);
        QFETCH(QString, input);
        QFETCH(bool, withinGrammar);
        const std::string sought = kind.toStdString();
        const Arguments campaign = exploring(grammar.toStdString())
            + (sought == "heap"          ? Arguments{"--heap-kb", "4096"}
                   : sought == "latency" ? Arguments{"--latency-ms", "300"}
                                         : Arguments());

        const Results guided = runCampaign(campaign + Arguments{"--iterations", "100000", "--hard", sought});
        CHECK_EXIT(guided, 1);
        CHECK_CONTAINS(jsonText(guided.finding(sought).at("recipe")), input.toStdString());
        if (sought == "latency")
            return; // a busy machine can stall any request, so its absence would be a test of speed
        const Results sampled = runCampaign(
            campaign + Arguments{"--iterations", "2000", withinGrammar ? "--no-feedback" : "--strict-grammar"});
        CHECK_EQUAL(sampled.findings(), "");
    }

    void offersWhatItLearnedAsGrammarLines()
    {
        const std::string grammar = "$quarter = 1 | 2\n/report?quarter=${quarter}\n/tenant\n";
        const Results first = runCampaign(exploring(grammar) + Arguments{"--iterations", "4000"});
        CHECK_EQUAL(first.at("/learnedParameters").at("GET /report?quarter=${quarter}"), Json{"layout"});
        CHECK_EQUAL(first.at("/learnedHeaders").at("GET /tenant"), Json{"X-Tenant-Id"});

        // With those lines added, plain sampling finds the same.
        const Results second = runCampaign(exploring(grammar + contentsOf(first.folder + "/learned.grammar"))
                                           + Arguments{"--iterations", "200", "--no-feedback"});
        QVERIFY(!second.finding("server-error", "GET /report").is_null());
        QVERIFY(!second.finding("server-error", "GET /tenant").is_null());
    }

    void resumesAndSeeds()
    {
        const Arguments campaign = exploring(lockGrammar());
        const Results first = runCampaign(campaign + Arguments{"--iterations", "100000", "--hard", "server-error"});
        CHECK_EXIT(first, 1);

        const Results seeded = runCampaign(
            campaign
            + Arguments{"--corpus", first.folder, "--iterations", std::to_string(first.count("/corpusSize") + 1)});
        CHECK_EQUAL(seeded.finding("server-error").at("id"), first.finding("server-error").at("id"));

        const Ended resumed = runBasquin(campaign + Arguments{"--resume", "--out", first.folder, "--iterations", "1"});
        CHECK_EXIT(resumed, 1);
        const Json after = readSummary(first.folder);
        CHECK_EQUAL(after.at("earlier").at("iterations"), first.count("/iterations"));
        CHECK_EQUAL(after.at("iterations"), 1);
        QVERIFY(after.at("coverage").at("covered") >= first.count("/coverage/covered"));
        CHECK_EQUAL(after.at("findings").at(0).at("id"), first.finding("server-error").at("id"));
    }

    void saysWhatIsLeft()
    {
        const Results results = runCampaign(exploring("/orders\n") + Arguments{"--iterations", "3"});
        CHECK_EQUAL(results.at("/coverage/atStart"), 0); // the maze runs nothing as it starts, whatever ran since
        const int64_t covered = results.count("/coverage/covered");
        const std::string missed = std::to_string(results.count("/coverage/total") - covered);
        CHECK_CONTAINS(contentsOf(results.folder + "/jacoco.xml"),
                       "</package><counter type=\"INSTRUCTION\" missed=\"" + missed + "\" covered=\""
                           + std::to_string(covered) + "\"/>");

        const Ended report = runBasquin({"coverage", results.folder, "--top", "100"});
        CHECK_EXIT(report, 0);
        CHECK_CONTAINS(report.out, "0.0%  maze.LockServlet.render:");
    }
};

QTEST_GUILESS_MAIN(TestSearch)
#include "tst_search.moc"
