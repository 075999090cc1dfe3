#include "common/Files.h"
#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/Services.h"
#include "support/Tomcats.h"

#include <csignal>
#include <thread>

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;

namespace {

const std::string saving = "@sequence save\n  /edit?page=${page} <<form=form:#edit\n  POST /save ${{form}}&text=new\n";

Arguments loading(const TestTomcat& tomcat, const Arguments& options)
{
    return Arguments{"load", "--url", tomcat.url} + options;
}

} // namespace

// Load against a Tomcat with the valve.
class TestLoad : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_tomcat = TestTomcat::serve("probe11", {"--context", "/wiki"}); }
    void cleanupTestCase() { m_tomcat.reset(); }

    void redirectsEqualTheServersTally_data();
    void redirectsEqualTheServersTally();
    void eachUserLogsInAndAReadIsNoWrite();
    void loginHasItsOwnVerdictsAndRequests();
    void valveTakesNoLock();
    void driversOwnDelayIsNoLatency();
    void readsChunkedAndCompressedBodies();
    void serverErrorsHaveTheirCauseAndCount();
    void errorThatOutrunsTheValveKeepsItsCause();
    void thresholdsDecideTheExitCode_data();
    void thresholdsDecideTheExitCode();
    void replaysAnExploreCampaignsCorpus();
    void replaysTheOriginalCorpusFormat();
    void deadlockIsReportedAndTheRunEnds();
    void deadlockThatTakesEveryWorkerHasItsStacksToo();
    void deadlockThatTakesTheOnlyTwoWorkersToo();
    void spinIsReportedAndTheRunEnds_data();
    void spinIsReportedAndTheRunEnds();
    void httpsNeedsATrustedCertificateForThatHost();

private:
    Results load(const Arguments& options) const
    {
        return runCampaign(loading(*m_tomcat, options + Arguments{"--triage", "0s"}), {{"PASSWORD", "sesame-4711"}});
    }
    Json fetchJson(const std::string& path) const { return Json::parse(m_tomcat->get(path).body); }

    std::unique_ptr<TestTomcat> m_tomcat;
};

void TestLoad::redirectsEqualTheServersTally_data()
{
    QTest::addColumn<QString>("declaration");
    QTest::addColumn<QString>("limit");
    QTest::newRow("declared, for a count") << "    @accept /view\n"
                                           << "--requests=3001";
    QTest::newRow("guessed, for a time") << ""
                                         << "--duration=1s";
}

void TestLoad::redirectsEqualTheServersTally()
{
    QFETCH(QString, declaration);
    QFETCH(QString, limit);
    const Json before = fetchJson("/tally");
    const Results results =
        load(grammarOption("$page = ~[a-z]{8} | two words | é&=x | <nonce>\n" + saving + declaration.toStdString()
                           + "POST /save page=${page}&_csrf=stale\n" + declaration.toStdString())
             + Arguments{limit.toStdString(), "--warmup", "0s", "--concurrency", "16", "--workers", "3"});
    const Json after = fetchJson("/tally");
    const auto tally = [&](const char* outcome) {
        return after.at(outcome).get<int>() - before.at(outcome).get<int>();
    };
    const int refused = tally("conflicts") + tally("loggedOut");

    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.at("/routes/1/redirectTargets"),
                Json{{"/view", tally("saved")}, {"/conflict", tally("conflicts")}, {"/login", tally("loggedOut")}});
    CHECK_EQUAL(results.at("/routes/2/redirectTargets"), Json{{"/view?page=SessionExpired", tally("badToken")}});
    CHECK_EQUAL(results.at("/redirectTargets").size(), 4);
    CHECK_EQUAL(results.at("/redirects"), tally("saved") + refused + tally("badToken"));
    CHECK_EQUAL(results.at("/writes"),
                Json{{"accepted", tally("saved")},
                     {"refused", refused + tally("badToken")},
                     {"unknown", 0},
                     {"guessed", declaration.isEmpty()}});
    CHECK_EQUAL(results.at("/captureMisses"), 0);
    Json finding = results.finding("silent-rejection", "POST /save ${{form}}");
    CHECK_EQUAL(finding["count"], refused);
    QCOMPARE(finding["worst"].get<double>(), static_cast<double>(refused) / (refused + tally("saved")));
    CHECK_EQUAL(contains(finding.value("summary", ""), "guess"), declaration.isEmpty());
}

void TestLoad::eachUserLogsInAndAReadIsNoWrite()
{
    const Results bounced = load(grammarOption("/account") + Arguments{"--requests", "50"});
    CHECK_EXIT(bounced, 3);
    CHECK_CONTAINS(bounced.err, "redirected to /login");
    CHECK_EQUAL(bounced.at("/redirectTargets"), Json{{"/login", 50}});
    CHECK_EQUAL(bounced.at("/routes/0/writes"), nullptr);

    const std::string login = "@login\n  /login <<t=input:_csrf\n  POST /login user=ann&_csrf=${{t}}&password=";
    const Results loggedIn = load(grammarOption(login + "${env:PASSWORD}\n/echo")
                                  + Arguments{"--rate", "100", "--concurrency", "4", "--requests", "100"});
    CHECK_EXIT(loggedIn, 0);
    CHECK_EQUAL(loggedIn.at("/redirectTargets"), Json{{"/account", 4}});
    std::set<Json> cookies;
    for (Json& request : fetchJson("/echoed"))
        cookies.insert(request["headers"]["cookie"]);
    CHECK_EQUAL(cookies.size(), 4);

    const Results refused = load(grammarOption(login + "wrong\n/echo") + Arguments{"--duration", "4m"});
    CHECK_EXIT(refused, 3);
    CHECK_CONTAINS(refused.err, "the login failed");
}

void TestLoad::loginHasItsOwnVerdictsAndRequests()
{
    const std::string login = "@login\n  /login <<t=input:_csrf\n  POST /login "
                              "user=ann&_csrf=${{t}}&password=${env:PASSWORD}\n    @accept /account\n";
    const Results results =
        load(grammarOption(login + "/trivial") + Arguments{"--rate", "20", "--concurrency", "2", "--duration", "2s"});
    CHECK_EQUAL(results.at("/routes/1/destinations/0/destination"), "/account");
    CHECK_EQUAL(results.at("/routes/1/destinations/0/accepted"), 2);
    CHECK_EQUAL(results.at("/writes/accepted"), 0);

    const Results failing =
        load(grammarOption("@login\n  /trivial\n  /status?code=503\n    @accept status 503\n/branch?x=a")
             + Arguments{"--requests", "30"});
    CHECK_EQUAL(failing.finding("server-error")["recipe"], Arguments{"GET /trivial", "GET /status?code=503"});
}

void TestLoad::valveTakesNoLock()
{
    // One at a time, the last of them would take 16 seconds and time out.
    const Results results = load(grammarOption("/sleep?ms=500") + Arguments{"--requests", "32", "--concurrency", "32"});
    CHECK_EQUAL(results.at("/statuses"), Json{{"200", 32}});
}

void TestLoad::driversOwnDelayIsNoLatency()
{
    RunningCampaign campaign(loading(*m_tomcat,
                                     grammarOption("/sleep?ms=200")
                                         + Arguments{"--requests", "60", "--concurrency", "2", "--triage", "0s"}));
    campaign.awaitRequests();
    QVERIFY(readSummary(campaign.folder)["requests"] < 60);
    campaign.process.signal(SIGSTOP);
    std::this_thread::sleep_for(4s);
    campaign.process.signal(SIGCONT);

    const Results results = campaign.wait();
    CHECK_EQUAL(results.at("/statuses"), Json{{"200", 60}});
    QVERIFY(results.number("/latencyMs/p50") >= 199);
    QVERIFY2(results.number("/latencyMs/max") < 4000, results.text().c_str());
}

void TestLoad::readsChunkedAndCompressedBodies()
{
    const Results results =
        load(grammarOption("/page?kb=300\n/flushed\nHEAD /page?kb=2\n@sequence s\n  /gzip <<t=input:t\n  "
                           "/echo?t=${{t}}\n@sequence missing\n  /trivial <<t=input:t\n  /never?t=${{t}}")
             + Arguments{"--requests", "300"});
    CHECK_EXIT(results, 3); // a step was never sent
    CHECK_EQUAL(results.at("/statuses"), Json{{"200", 300}});
    CHECK_EQUAL(results.at("/routes/6/captureMisses"), results.count("/routes/5/requests"));
    CHECK_EQUAL(results.at("/captureMisses"), results.count("/routes/5/requests"));
    Json echoed = fetchJson("/echoed");
    CHECK_EQUAL(echoed.size(), results.count("/routes/4/requests"));
    CHECK_EQUAL(echoed[0]["params"]["t"][0], "zipped");
    QVERIFY(!contains(jsonText(echoed), "x-basquin"));
}

void TestLoad::serverErrorsHaveTheirCauseAndCount()
{
    const Results results =
        load(grammarOption("/fail?why=load\n/status?code=503\n/trivial") + Arguments{"--requests", "300"});
    CHECK_EXIT(results, 1);
    Json thrown = results.finding("server-error", "GET /fail");
    CHECK_EQUAL(thrown["count"], results.count("/statuses/500"));
    CHECK_EQUAL(thrown["stack"][0], "probe.FailServlet.service(FailServlet.java:12)");
    CHECK_EQUAL(results.finding("server-error", "GET /status")["count"], results.count("/statuses/503"));

    const Results hard = load(grammarOption("/status?code=503")
                              + Arguments{"--rate", "50", "--duration", "1m", "--hard", "server-error"});
    CHECK_EXIT(hard, 1);
    CHECK_EQUAL(hard.at("/state"), "stopped");
    QVERIFY(hard.count("/requests") < 3000);
}

void TestLoad::errorThatOutrunsTheValveKeepsItsCause()
{
    const Results results = load(grammarOption("/fail-late") + Arguments{"--requests", "1", "--off", "retention"});
    CHECK_EQUAL(results.at("/findings").size(), 1U);
    CHECK_EQUAL(results.at("/findings/0/summary"), "It answered 500 after java.lang.IllegalStateException.");
}

void TestLoad::thresholdsDecideTheExitCode_data()
{
    QTest::addColumn<QString>("grammar");
    QTest::addColumn<QString>("broken");
    QTest::addColumn<QString>("kept");
    QTest::addColumn<QString>("kind");
    for (const char* option : {"--p50-ms", "--p90-ms", "--latency-ms", "--p999-ms"})
        QTest::newRow(option) << "/sleep?ms=10" << option + QString("=5") << option + QString("=60000") << "latency";
    QTest::newRow("errors") << "/trivial\n/status?code=500"
                            << "--max-error-share=0.2"
                            << "--max-error-share=0.8"
                            << "server-error";
    QTest::newRow("refusals") << ("$page = <nonce>\n" + saving).c_str() << "--max-refused-share=0.1"
                              << "--max-refused-share=0.6"
                              << "silent-rejection";
}

void TestLoad::thresholdsDecideTheExitCode()
{
    QFETCH(QString, grammar);
    QFETCH(QString, broken);
    QFETCH(QString, kept);
    QFETCH(QString, kind);
    const Arguments common =
        grammarOption(grammar.toStdString()) + Arguments{"--requests", "100", "--off", "retention"};
    const Results failed = load(common + Arguments{broken.toStdString()});
    CHECK_EXIT(failed, 1);
    CHECK_EQUAL(failed.finding(kind.toStdString())["failsRun"], true);
    const Results passed = load(common + Arguments{kept.toStdString()});
    CHECK_EXIT(passed, 0);
    CHECK_EQUAL(passed.at("/checks/" + kind.toStdString() + "/state"), "checked");
}

void TestLoad::replaysAnExploreCampaignsCorpus()
{
    const Results explored = runCampaign(
        Arguments{"explore", "--url", m_tomcat->url, "--iterations", "100", "--triage", "0s", "--strict-grammar"}
        + grammarOption("$x = a | b | 7\n$n = <nonce>\n@sequence s\n  /branch?x=${x} <<said=regex:\\w+\n  "
                        "/echo?said=${{said}}&n=${n}"));
    CHECK_EXIT(explored, 0);
    fetchJson("/echoed");
    const Results results = load({"--corpus", explored.folder, "--requests", "400"});
    CHECK_EXIT(results, 0);
    std::set<Json> said;
    std::set<Json> nonces;
    for (Json& request : fetchJson("/echoed")) {
        said.insert(request["params"]["said"][0]);
        nonces.insert(request["params"]["n"]);
    }
    CHECK_EQUAL(said, Arguments{"first", "odd", "second"});
    CHECK_EQUAL(nonces.size(), results.count("/routes/1/requests"));
}

void TestLoad::replaysTheOriginalCorpusFormat()
{
    const Json before = fetchJson("/tally");
    const Results results =
        load({"--corpus",
              scratchFile("corpus.txt", "/edit?page=Main <<t=input:_csrf\tPOST /save page=p${{@nonce}}&_csrf=${{t}}\n"),
              "--requests", "200", "--max-refused-share", "1"});
    const Json after = fetchJson("/tally");
    CHECK_EXIT(results, 0);
    CHECK_EQUAL(after.at("badToken"), before.at("badToken"));
    CHECK_EQUAL(results.count("/redirectTargets/~1view"), after.value("saved", 0) - before.value("saved", 0));
}

void TestLoad::deadlockIsReportedAndTheRunEnds()
{
    const auto tomcat = TestTomcat::serve("probe9");
    // Were it to wait for the stuck requests' time-outs, it would take longer than it is given here.
    const Results results = RunningCampaign(loading(*tomcat,
                                                    grammarOption("$from = a | b\n/transfer?from=${from}")
                                                        + Arguments{"--duration", "3s", "--timeout", "5m"}))
                                .wait(1min);
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.findings(), "deadlock GET /transfer?from=${from}");
    Json deadlock = results.finding("deadlock");
    CHECK_CONTAINS(jsonText(deadlock["stack"]), "probe.TransferServlet.transfer(");
    CHECK_CONTAINS(jsonText(deadlock["facts"]), "probe.TransferServlet.transfer("); // the other thread's
    QCOMPARE(results.number("/elapsedSeconds"), 3.0);
    CHECK_EQUAL(results.at("/failures"), Json{{"cancelled", 8}});
}

void TestLoad::deadlockThatTakesEveryWorkerHasItsStacksToo()
{
    const auto tomcat = TestTomcat::serve("probe11");
    const Results results =
        RunningCampaign(loading(*tomcat,
                                grammarOption("$from = a | b\n/transfer?from=${from}")
                                    + Arguments{"--duration", "4m", "--concurrency", "300", "--timeout", "4s"}))
            .wait(2min);
    CHECK_EXIT(results, 1);
    QVERIFY2(!results.finding("target-down").is_null(), results.out.c_str());
    CHECK_CONTAINS(jsonText(results.finding("deadlock")["stack"]), "probe.TransferServlet.transfer(");
}

void TestLoad::deadlockThatTakesTheOnlyTwoWorkersToo()
{
    const std::string base = makeCatalinaBase("probe11", "", true);
    std::string serverXml = contentsOf(base + "/conf/server.xml");
    replaceAll(serverXml, "<Connector ", R"(<Connector maxThreads="2" minSpareThreads="1" )");
    QVERIFY(!writeFile(base + "/conf/server.xml", serverXml));
    const auto tomcat = TestTomcat::inBase(base, "");
    const Results results = runCampaign(loading(*tomcat,
                                                grammarOption("$from = a | b\n/transfer?from=${from}")
                                                    + Arguments{"--duration", "1m", "--timeout", "4s"}));
    CHECK_CONTAINS(jsonText(results.finding("deadlock")["stack"]), "probe.TransferServlet.transfer(");
}

void TestLoad::spinIsReportedAndTheRunEnds_data()
{
    QTest::addColumn<QString>("application");
    QTest::addColumn<QString>("route");
    QTest::addColumn<QString>("harmless");
    QTest::addColumn<QString>("frame");
    QTest::newRow("Tomcat's worker") << "probe11"
                                     << "/spin"
                                     << "/trivial"
                                     << "probe.SpinServlet.service(";
    QTest::newRow("a pool's worker") << "faults"
                                     << "/pool-spin"
                                     << "/busy-worker"
                                     << "faults.SpinServlet.rebuildMenu(";
}

void TestLoad::spinIsReportedAndTheRunEnds()
{
    QFETCH(QString, application);
    QFETCH(QString, route);
    QFETCH(QString, harmless);
    QFETCH(QString, frame);
    const auto tomcat = TestTomcat::serve(application.toStdString());
    const Results results =
        RunningCampaign(loading(*tomcat,
                                grammarOption((route + "\n" + harmless).toStdString())
                                    + Arguments{"--concurrency", "2", "--duration", "3s", "--off", "latency-spread"}))
            .wait(1min);
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.findings(), "spin GET " + route.toStdString());
    CHECK_CONTAINS(jsonText(results.finding("spin")["stack"]), frame.toStdString());
    QCOMPARE(results.number("/elapsedSeconds"), 3.0);
}

void TestLoad::httpsNeedsATrustedCertificateForThatHost()
{
    const std::string pem = certificateFor("IP:127.0.0.1");
    const auto tomcat = TestTomcat::stock("probe11", "", {}, pem);
    const Arguments work = grammarOption("$big = ~x{200000}\n/page?kb=40\nPOST /trivial a=${big}")
        + Arguments{"--requests", "200", "--triage", "0s"};
    const Results trusted = runCampaign(loading(*tomcat, work + Arguments{"--ca", pem}));
    CHECK_EXIT(trusted, 0);
    CHECK_EQUAL(trusted.at("/statuses"), Json{{"200", 200}});

    std::string byName = tomcat->url;
    replaceAll(byName, "127.0.0.1", "localhost");
    for (const auto& [options, cause] : std::map<Arguments, std::string>{
             {{"--url", tomcat->url}, "self-signed"},
             {{"--url", tomcat->url, "--ca", certificateFor("DNS:another")}, "certificate"},
             {{"--url", byName, "--ca", pem}, "hostname mismatch"}}) {
        const Results refused = runCampaign(Arguments{"load"} + options + work);
        CHECK_EXIT(refused, 3);
        CHECK_CONTAINS(refused.err, "no secure connection");
        CHECK_CONTAINS(refused.err, cause);
    }
}

QTEST_GUILESS_MAIN(TestLoad)
#include "tst_load.moc"
