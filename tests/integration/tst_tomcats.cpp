#include "model/Measurement.h"
#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/Tomcats.h"

#include <future>

using namespace basquin;
using namespace basquin::test;

// The valve as a script sees it, and a short campaign, in each kind of Tomcat.
class TestTomcats : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data();
    void init();
    void cleanupTestCase() { m_tomcats.clear(); }

    void saysWhatItCanMeasure();
    void controlRoutesNeedTheToken();
    void noSpellingOfTheirPathGetsPastTheToken();
    void leavesOtherRequestsUntouched();
    void otherRequestsDoNotWaitForOurs();
    void hidesItsHeadersFromTheApplication();
    void resultRidesAnOpenResponse();
    void resultFollowsTheLastChunk();
    void resultOfACommittedResponseIsFetchedOnce_data();
    void resultOfACommittedResponseIsFetchedOnce();
    void reportsTheExceptionAndItsStack();
    void neverOverflowsTheResponseHeaders();
    void timesAsynchronousRequestsToTheirEnd();
    void allocationIsTheRequestsOwn();
    void campaignMeasuresEveryRequestAndHop();

private:
    Response measured(const std::string& path);
    Response control(const std::string& route, const std::string& token = testToken) const;
    // Of the last measured request.
    Json result() const { return Json::parse(control("result?id=" + m_id).body); }

    std::map<QString, std::unique_ptr<TestTomcat>> m_tomcats;
    TestTomcat* m_tomcat = nullptr;
    std::string m_id;
    int m_requests = 0;
};

Response TestTomcats::measured(const std::string& path)
{
    m_id = "script-" + std::to_string(++m_requests);
    return m_tomcat->get(path, {{"X-Basquin-Token", testToken}, {"X-Basquin-Req", m_id}, {"X-Basquin-Opt", "route=1"}});
}

Response TestTomcats::control(const std::string& route, const std::string& token) const
{
    return fetch(m_tomcat->url,
                 {"GET", "/__basquin/" + route, token.empty() ? Pairs() : Pairs{{"X-Basquin-Token", token}}, {}});
}

void TestTomcats::initTestCase_data()
{
    QTest::addColumn<int>("major");
    QTest::addColumn<QString>("context");
    QTest::addColumn<bool>("agents");
    QTest::newRow("embedded-9") << 9 << "" << true;
    QTest::newRow("embedded-9-context") << 9 << "/a/b" << true;
    QTest::newRow("embedded-11") << 11 << "" << true;
    QTest::newRow("embedded-11-context") << 11 << "/shop" << true;
    QTest::newRow("stock-10-context") << 10 << "/shop" << true;
    QTest::newRow("stock-10-no-agents") << 10 << "" << false;
}

void TestTomcats::init()
{
    QFETCH_GLOBAL(int, major);
    QFETCH_GLOBAL(QString, context);
    QFETCH_GLOBAL(bool, agents);
    auto& tomcat = m_tomcats[QString::number(major) + context];
    if (!tomcat && major == 10)
        tomcat =
            TestTomcat::stock("probe11", context.toStdString(),
                              agents ? Arguments{nativeAgentOption(), jacocoAgentOption("output=none")} : Arguments());
    if (!tomcat)
        tomcat = TestTomcat::serve("probe" + std::to_string(major),
                                   context.isEmpty() ? Arguments() : Arguments{"--context", context.toStdString()});
    m_tomcat = tomcat.get();
}

void TestTomcats::saysWhatItCanMeasure()
{
    QFETCH_GLOBAL(int, major);
    QFETCH_GLOBAL(bool, agents);
    Json hello = Json::parse(control("hello").body);
    CHECK_EQUAL(hello["protocol"], 1);
    CHECK_CONTAINS(hello["server"], "Tomcat/" + std::to_string(major) + ".");
    CHECK_EQUAL(hello["threadTracking"], agents ? "jvmti" : "ThreadMXBean");
    CHECK_EQUAL(hello["hooksUnavailable"].is_null(), agents);
    CHECK_EQUAL(hello["jacoco"], agents);
    CHECK_EQUAL(hello["allocation"], true);
}

void TestTomcats::controlRoutesNeedTheToken()
{
    measured("/flushed");
    for (const std::string& route :
         Arguments{"hello", "begin?run=x", "status", "gauges?collect", "exec", "end", "result?id=" + m_id, "unknown"}) {
        CHECK_EQUAL(control(route, "").status, 401);
        CHECK_EQUAL(control(route, testToken + "x").status, 403);
        CHECK_EQUAL(control(route, testToken.substr(0, 5)).body, R"({"error":"wrong-token"})");
    }
    QVERIFY(result().contains("ns"));
}

void TestTomcats::noSpellingOfTheirPathGetsPastTheToken()
{
    for (const std::string& prefix :
         Arguments{"/%5f_basquin/", "/__%62asquin/", "/__basquin%2f", "/__basquin%5c", "/./__basquin/",
                   "/x/../__basquin/", "/shop/%2e%2e/__basquin/", "//__basquin/", "/__basquin;a=b/", "/__basquin/./",
                   "/__basquin//", "/__basquin/x/../", "/__BASQUIN/", "/;/__basquin/",
                   parseOrigin(m_tomcat->url)->basePath + "/__basquin/"}) {
        measured("/flushed");
        for (const std::string& route : Arguments{"hello", "result?id=" + m_id}) {
            const Response response = fetch(m_tomcat->url, {"GET", prefix + route, {{"X-Basquin-Req", "other-2"}}, {}});
            QVERIFY2(response.status == 400 || response.status == 401 || response.status == 404,
                     (prefix + route).c_str());
        }
        QVERIFY2(result().contains("ns"), prefix.c_str());
        CHECK_EQUAL(control("result?id=other-2").status, 404);
    }
}

void TestTomcats::otherRequestsDoNotWaitForOurs()
{
    // Ours holds the lock at the gate, which only another request can open.
    m_tomcat->get("/stall?ms=50000");
    auto ours = std::async(std::launch::async, [this] {
        return m_tomcat->get("/gate", {{"X-Basquin-Token", testToken}, {"X-Basquin-Req", "held-1"}}).status;
    });
    for (int round = 0; round < 20; ++round) {
        CHECK_EQUAL(m_tomcat->get("/trivial", {{"X-Basquin-Req", "other-3"}}).status, 200);
        QVERIFY(ours.wait_for(std::chrono::milliseconds(10)) == std::future_status::timeout);
    }
    m_tomcat->get("/stall?ms=0");
    CHECK_EQUAL(ours.get(), 200);
}

void TestTomcats::leavesOtherRequestsUntouched()
{
    for (const Pairs& headers :
         {Pairs{{"X-Basquin-Req", "other-1"}}, Pairs{{"X-Basquin-Req", "other-1"}, {"X-Basquin-Token", "wrong"}}}) {
        const Response response = m_tomcat->get("/echo", headers);
        CHECK_EQUAL(Json::parse(response.body)["headers"]["x-basquin-req"], "other-1");
        for (const auto& [name, value] : response.headers)
            QVERIFY2(!contains(lowered(name), "basquin"), name.c_str());
        CHECK_EQUAL(control("result?id=other-1").status, 404);
    }
}

void TestTomcats::hidesItsHeadersFromTheApplication()
{
    const Json plain = Json::parse(m_tomcat->get("/echo").body);
    QVERIFY(plain.at("headers").contains("host"));
    CHECK_EQUAL(Json::parse(measured("/echo").body), plain);
}

void TestTomcats::resultRidesAnOpenResponse()
{
    measured("/trivial"); // the first is slow enough to be sampled, and samples do not fit a header
    std::optional<Measurement> cost;
    Response response;
    QVERIFY(eventually(
        [&] {
            response = measured("/trivial");
            return response.header("X-Basquin-Cost") && (cost = parseCostHeader(*response.header("X-Basquin-Cost")));
        },
        std::chrono::seconds(10)));
    CHECK_EQUAL(response.body, "ok\n");
    CHECK_EQUAL(*response.header("X-Basquin-Invariant-Count"), "0");
    CHECK_CONTAINS(*response.header("X-Basquin-Pod"), ":" + std::to_string(m_tomcat->jvmPid));
    const Json stored = result();
    QVERIFY(cost->ns > 0);
    CHECK_EQUAL(cost->ns, stored.at("ns"));
    CHECK_EQUAL(cost->cpuNs(), stored.at("cpuNs"));
    CHECK_EQUAL(cost->bytes(), stored.at("bytes"));
}

void TestTomcats::resultFollowsTheLastChunk()
{
    Response response;
    QVERIFY(eventually([&] { return (response = measured("/flushed")).header("X-Basquin-Cost") != nullptr; },
                       std::chrono::seconds(10)));
    CHECK_EQUAL(parseCostHeader(*response.header("X-Basquin-Cost")).value().ns, result().at("ns"));
    CHECK_EQUAL(response.body, m_tomcat->get("/flushed").body);
    QVERIFY(!m_tomcat->get("/flushed").header("X-Basquin-Cost"));
}

void TestTomcats::resultOfACommittedResponseIsFetchedOnce_data()
{
    QTest::addColumn<QString>("path");
    QTest::addColumn<int>("status");
    QTest::newRow("40 KB") << "/page?kb=40" << 200;
    QTest::newRow("flushed") << "/flushed" << 200;
    QTest::newRow("closed stream") << "/gzip" << 200;
    QTest::newRow("custom error page") << "/fail?why=x" << 500;
    QTest::newRow("sendError") << "/status?code=403" << 403;
    QTest::newRow("redirect") << "/chain?n=1" << 302;
}

void TestTomcats::resultOfACommittedResponseIsFetchedOnce()
{
    QFETCH(QString, path);
    QFETCH(int, status);
    const Response response = measured(path.toStdString());
    QVERIFY(result().value("ns", int64_t{0}) > 0);
    CHECK_EQUAL(result()["error"], "unknown-id");
    CHECK_EQUAL(response.status, status);
    CHECK_EQUAL(response.body, m_tomcat->get(path.toStdString()).body);
}

void TestTomcats::reportsTheExceptionAndItsStack()
{
    CHECK_CONTAINS(measured("/fail?why=here").body, "Custom error page");
    Json exception = result()["exception"];
    CHECK_EQUAL(exception["type"], "java.lang.IllegalStateException");
    CHECK_EQUAL(exception["message"], "planted here");
    CHECK_CONTAINS(exception["stack"][0], "probe.FailServlet.service(FailServlet.java:12)");

    CHECK_EQUAL(measured("/page?kb=many").status, 500); // Tomcat's own error page
    CHECK_EQUAL(result()["exception"]["site"], "probe.ProbeServlet.number");
}

void TestTomcats::neverOverflowsTheResponseHeaders()
{
    std::set<int> statuses;
    for (int bytes = 7400; bytes <= 8200; bytes += 20) {
        const std::string path = "/big-headers?bytes=" + std::to_string(bytes);
        const int status = m_tomcat->get(path).status;
        statuses.insert(status);
        CHECK_EQUAL(measured(path).status, status);
        QVERIFY2(result().contains("ns"), path.c_str());
    }
    CHECK_EQUAL(statuses, std::set{200, 500}); // the sizes straddle the limit
}

void TestTomcats::timesAsynchronousRequestsToTheirEnd()
{
    for (const auto& [path, body] : Pairs{{"/async?ms=60", "completed\n"}, {"/dispatch?ms=60", "ok\n"}}) {
        CHECK_EQUAL(measured(path).body, body);
        Json cost = result();
        CHECK_EQUAL(cost["async"], true);
        QVERIFY2(cost["ns"] >= 60'000'000, jsonText(cost).c_str());
    }
}

void TestTomcats::allocationIsTheRequestsOwn()
{
    measured("/alloc?bytes=2048"); // loads the servlet
    CHECK_EQUAL(m_tomcat->get("/noise?on=true").body, "on\n");
    const auto quiet = qScopeGuard([this] { m_tomcat->get("/noise?on=false"); });
    for (int round = 0; round < 5; ++round) {
        for (const double truth : {64 << 10, 1 << 20, 8 << 20}) {
            measured("/alloc?bytes=" + fixed(truth, 0));
            const double slack = std::max(truth * 0.02, 4096.0);
            CHECK_BETWEEN(result().at("bytes").get<double>(), truth - slack, truth + slack);
        }
    }
}

void TestTomcats::campaignMeasuresEveryRequestAndHop()
{
    QFETCH_GLOBAL(bool, agents);
    const Results results = runCampaign(
        Arguments{"explore", "--url", m_tomcat->url, "--iterations", "7", "--no-feedback", "--triage", "0s"}
        + grammarOption("/trivial\n/page?kb=40\n/flushed\n/fail?why=x\n/chain?n=3\n/async?ms=1\n/dispatch?ms=1"));
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.at("/requests"), 10);
    CHECK_EQUAL(results.at("/measurements/received"), 10);
    CHECK_EQUAL(results.at("/measurements/missed"), 0);
    CHECK_EQUAL(results.at("/routes/4/statuses"), Json{{"302", 3}, {"200", 1}});
    CHECK_EQUAL(results.findings(), "server-error GET /fail?why=x");
    CHECK_EQUAL(results.finding("server-error")["ownFrames"][0], 0);
    if (agents) {
        QVERIFY(results.count("/coverage/covered") > results.count("/coverage/atStart"));
    } else {
        CHECK_EQUAL(results.at("/coverage"), nullptr);
        CHECK_CONTAINS(results.at("/notEvaluatedReasons/coverage"), "no JaCoCo agent");
        CHECK_CONTAINS(results.out, "ThreadMXBean");
    }
}

QTEST_GUILESS_MAIN(TestTomcats)
#include "tst_tomcats.moc"
