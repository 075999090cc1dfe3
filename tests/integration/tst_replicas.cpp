#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/Services.h"
#include "support/Tomcats.h"

#include <csignal>

using namespace basquin;
using namespace basquin::test;

namespace {

// Each line reaches code of its own. Most commit their response, so that the result has to be fetched.
const std::string distinctRoutes =
    "/branch?x=a\n/branch?x=b\n/branch?x=c\n/branch?x=-1\n/branch?x=0\n/branch?x=5000\n/branch?x=\n"
    "/page?kb=40\n/flushed\n/gzip\n/echo\n/status?code=404\n";
const Arguments quiet{"--off", "cold-start,retention,descriptor-leak,class-leak"};

} // namespace

class TestReplicas : public QObject {
    Q_OBJECT

private slots:
    void initTestCase();
    void cleanupTestCase() { m_tomcats.clear(); }

    void coverageIsTheirUnion();
    void aSequenceStaysOnItsReplica_data() { addBothWays(); }
    void aSequenceStaysOnItsReplica();
    void loadReachesThemAll_data() { addBothWays(); }
    void loadReachesThemAll();
    void exploresThroughAnHttpsProxy();
    void eachObstacleHasItsOwnMessage_data();
    void eachObstacleHasItsOwnMessage();
    void losingOneIsShownAndSurvived();
    void pacedLoadMovesToThoseLeft();

private:
    static void addBothWays()
    {
        QTest::addColumn<bool>("balanced");
        QTest::newRow("behind a balancer") << true;
        QTest::newRow("by their addresses") << false;
    }
    Arguments target(bool balanced) const;

    std::vector<std::unique_ptr<TestTomcat>> m_tomcats;
    Arguments m_urls;
    std::unique_ptr<TestProxy> m_balancer;
};

void TestReplicas::initTestCase()
{
    while (m_tomcats.size() < 3)
        m_urls.push_back(m_tomcats.emplace_back(TestTomcat::serve("probe11"))->url);
    m_balancer = std::make_unique<TestProxy>(m_urls);
}

Arguments TestReplicas::target(bool balanced) const
{
    return balanced ? Arguments{"--url", m_balancer->url}
                    : Arguments{"--url", m_urls[0], "--url", m_urls[1], "--url", m_urls[2]};
}

void TestReplicas::coverageIsTheirUnion()
{
    // Every line is fired once, so no replica has seen them all.
    const Arguments once =
        Arguments{"explore", "--iterations", "12", "--no-feedback"} + quiet + grammarOption(distinctRoutes);
    const Results shared = runCampaign(once + target(true));
    CHECK_EXIT(shared, 0);
    CHECK_EQUAL(shared.at("/measurements/received"), 12);
    CHECK_EQUAL(shared.at("/measurements/missed"), 0);
    CHECK_EQUAL(shared.at("/target/replicas").size(), 3);
    for (const Json& replica : shared.at("/target/replicas"))
        CHECK_BETWEEN(replica.at("requests"), 1, 10);

    const Results alone = runCampaign(once + Arguments{"--war", testApplication("probe11")});
    QVERIFY(alone.count("/coverage/covered") > alone.count("/coverage/atStart"));
    CHECK_EQUAL(shared.at("/coverage"), alone.at("/coverage"));
}

void TestReplicas::aSequenceStaysOnItsReplica()
{
    QFETCH(bool, balanced);
    const Results results = runCampaign(
        Arguments{"explore", "--iterations", "300", "--no-feedback", "--off", "silent-rejection"} + quiet
        + target(balanced) + grammarOption("@sequence save\n  /edit?page=a <<form=form:#edit\n  POST /save ${{form}}"));
    CHECK_EXIT(results, 0);
    CHECK_EQUAL(results.at("/measurements/missed"), 0);
    for (const auto& tomcat : m_tomcats) { // a token from another replica would be bad
        const Json tally = Json::parse(tomcat->get("/tally").body);
        QVERIFY(tally.at("saved") > 0);
        CHECK_EQUAL(tally.at("badToken"), 0);
    }
    for (const Json& replica : results.at("/target/replicas"))
        QVERIFY(replica.at("requests") > 0);
}

void TestReplicas::loadReachesThemAll()
{
    QFETCH(bool, balanced);
    const Results results = runCampaign(Arguments{"load", "--requests", "600", "--concurrency", "6"} + quiet
                                        + target(balanced) + grammarOption("/fail"));
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.at("/statuses/500"), 600);
    CHECK_EQUAL(results.finding("server-error").at("replicas").size(), 3);
}

void TestReplicas::exploresThroughAnHttpsProxy()
{
    const std::string pem = certificateFor("IP:127.0.0.1");
    const TestProxy proxy({m_urls[0]}, {}, pem);
    const Results results = runCampaign(Arguments{"explore", "--url", proxy.url, "--ca", pem, "--iterations", "100"}
                                        + quiet + grammarOption(distinctRoutes));
    CHECK_EXIT(results, 0);
    CHECK_EQUAL(results.at("/measurements/received"), results.at("/requests"));
    QVERIFY(results.count("/coverage/covered") > results.count("/coverage/atStart"));
}

void TestReplicas::eachObstacleHasItsOwnMessage_data()
{
    QTest::addColumn<QString>("rule");
    QTest::addColumn<QString>("message");
    QTest::newRow("wrong token") << "http-request set-header X-Basquin-Token other"
                                 << "refused the token; set BASQUIN_TOKEN";
    QTest::newRow("stripped going in") << "http-request del-header x-basquin- -m beg"
                                       << "the token did not reach the valve";
    QTest::newRow("stripped coming out") << "http-response del-header x-basquin- -m beg"
                                         << "its headers did not arrive; let the proxy";
    QTest::newRow("another protocol") << "http-response set-header X-Basquin-Valve 2"
                                      << "speaks protocol 2 and this driver 1; install";
    QTest::newRow("not forwarded") << "http-request deny deny_status 404 if { path_beg /__basquin/ }"
                                   << "there is no Basquin valve";
}

void TestReplicas::eachObstacleHasItsOwnMessage()
{
    QFETCH(QString, rule);
    QFETCH(QString, message);
    const TestProxy proxy({m_urls[0]}, rule.toStdString());
    const Results results =
        runCampaign(Arguments{"explore", "--url", proxy.url, "--iterations", "1"} + grammarOption("/trivial"));
    CHECK_EXIT(results, 3);
    CHECK_CONTAINS(results.err, message.toStdString());
}

void TestReplicas::losingOneIsShownAndSurvived()
{
    RunningCampaign campaign(Arguments{"explore", "--duration", "4m"} + quiet + target(true)
                             + grammarOption("$x = <int> | a | b\n/branch?x=${x}\n/trivial"));
    campaign.awaitRequests();
    const std::string victim = std::to_string(m_tomcats[1]->jvmPid);
    kill(static_cast<pid_t>(m_tomcats[1]->jvmPid), SIGKILL);
    QVERIFY(eventually([&] { return contains(readSummary(campaign.folder)["warnings"].dump(), "2 of 3"); }));
    const int64_t atLoss = readSummary(campaign.folder)["requests"];
    QVERIFY(eventually([&] { return readSummary(campaign.folder)["requests"] > atLoss + 200; }));
    campaign.process.signal(SIGINT);

    const Results results = campaign.wait();
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.at("/measurements/missed"), 0);
    CHECK_EQUAL(results.at("/findings").size(), 1);
    const std::string named = results.finding("target-down").at("replicas").at(0);
    QVERIFY2(named.ends_with(victim), named.c_str());
    for (const Json& replica : results.at("/target/replicas"))
        CHECK_EQUAL(replica.at("up"), replica.at("name") != named);
    CHECK_CONTAINS(results.text(), "2 of 3");
}

void TestReplicas::pacedLoadMovesToThoseLeft()
{
    const auto doomed = TestTomcat::serve("probe11");
    RunningCampaign campaign(Arguments{"load", "--url", doomed->url, "--url", m_urls[0], "--rate", "100",
                                       "--concurrency", "4", "--duration", "12s"}
                             + quiet + grammarOption("/trivial"));
    campaign.awaitRequests();
    kill(static_cast<pid_t>(doomed->jvmPid), SIGKILL);

    const Results results = campaign.wait();
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.finding("target-down").at("replicas").size(), 1);
    CHECK_EQUAL(results.count("/requests") + results.count("/load/unsent"), 1200); // no slot is lost or sent twice
    CHECK_BETWEEN(results.number("/requests") - results.number("/statuses/200"), 2, 6); // two users found it gone
}

QTEST_GUILESS_MAIN(TestReplicas)
#include "tst_replicas.moc"
