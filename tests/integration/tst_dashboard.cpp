#include "model/Histogram.h"
#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/Chromium.h"
#include "support/ScriptedServer.h"
#include "support/Services.h"
#include "support/Tomcats.h"

#include <csignal>
#include <list>
#include <mutex>

using namespace basquin;
using namespace basquin::test;

namespace {

const Pairs asJson{{"Content-Type", "application/json"}};

Arguments reportingTo(const std::string& url, const std::string& id)
{
    return {"--dashboard", url, "--campaign", id, "--off", "cold-start,retention,latency-spread", "--triage", "0s"};
}

} // namespace

class TestDashboardCommand : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_tomcat = TestTomcat::serve("probe11"); }
    void cleanupTestCase() { m_tomcat.reset(); }

    void mergesFourShards();
    void mergesCoverageAsAUnion();
    void catchesUpAndKeepsItsData();
    void aStalledOneHoldsNoCampaignUp();
    void refusesOtherSitesAndNames();
    void needsItsTokenWhenItHasOne();
    void refusesWhatItCannotShare();
    void pageShowsHostileTextAsText();
    void explainsOnlyWhatItShowedAndOnlyWhenAsked();

private:
    Arguments exploring(const std::string& grammar, int iterations) const
    {
        return Arguments{"explore", "--url", m_tomcat->url, "--no-feedback", "--iterations", std::to_string(iterations)}
        + grammarOption(grammar);
    }

    std::unique_ptr<TestTomcat> m_tomcat;
};

void TestDashboardCommand::mergesFourShards()
{
    const TestDashboard dashboard;
    std::list<RunningCampaign> shards;
    for (int shard = 0; shard < 4; ++shard) // one is slower, so no average of their percentiles is right
        shards.emplace_back(Arguments{"load", "--url", m_tomcat->url, "--requests", "1002", "--concurrency", "8",
                                      "--shard", std::to_string(shard) + "/4"}
                            + reportingTo(dashboard.url, "sharded")
                            + grammarOption(std::string("/fail\n/sleep?ms=") + (shard == 3 ? "30" : "0")));
    Histogram all;
    int64_t errors = 0;
    std::set<uint64_t> seeds;
    for (RunningCampaign& shard : shards) {
        const Results results = shard.wait();
        CHECK_EXIT(results, 1);
        all.merge(Histogram::decoded(results.at("/latencyHistogram").get<std::string>()).value());
        errors += results.count("/statuses/500");
        seeds.insert(results.at("/seed").get<uint64_t>());
    }
    CHECK_EQUAL(seeds.size(), 4);
    CHECK_EQUAL(all.count(), 1002);

    const Json merged = dashboard.campaign("sharded");
    CHECK_EQUAL(merged.at("state"), "finished");
    CHECK_EQUAL(merged.at("drivers").size(), 4);
    CHECK_EQUAL(merged.at("requests"), 1002);
    CHECK_EQUAL(merged.at("statuses"), Json{{"200", 1002 - errors}, {"500", errors}});
    for (const auto& [name, share] : {std::pair("p50", 0.5), {"p90", 0.9}, {"p99", 0.99}, {"p999", 0.999}})
        CHECK_EQUAL(merged.at("latencyMs").at(name), all.quantileMs(share));
    QVERIFY(merged.at("latencyMs").at("p99") >= 30);
    CHECK_EQUAL(merged.at("findings").size(), 1);
    CHECK_EQUAL(merged.at("findings").at(0).at("count"), errors);
}

void TestDashboardCommand::mergesCoverageAsAUnion()
{
    const TestDashboard dashboard;
    const Arguments grammars{"/branch?x=a\n/branch?x=b\n", "/branch?x=0\n/branch?x=-1\n"};
    runCampaign(exploring(grammars[0] + grammars[1], 4)); // what runs only once is out of the way
    const int64_t both = runCampaign(exploring(grammars[0] + grammars[1], 4)).count("/coverage/covered");
    for (size_t shard = 0; shard < 2; ++shard) {
        const Results results = runCampaign(exploring(grammars[shard], 4) + reportingTo(dashboard.url, "halves")
                                            + Arguments{"--shard", std::to_string(shard) + "/2"});
        QVERIFY(results.count("/coverage/covered") < both);
        CHECK_EQUAL(contains(dashboard.campaign("halves").at("doubts").dump(), "Only 1 of 2 shards"), shard == 0);
    }
    CHECK_EQUAL(dashboard.campaign("halves").at("coverage").at("covered"), both);
    CHECK_EQUAL(dashboard.campaign("halves").at("coverage").at("exact"), true);
}

void TestDashboardCommand::catchesUpAndKeepsItsData()
{
    const std::string port = freePort();
    const std::string data = scratchPath("data");
    RunningCampaign campaign(Arguments{"explore", "--url", m_tomcat->url, "--duration", "4m", "--triage", "0s", "--off",
                                       "cold-start,retention", "--dashboard", "http://127.0.0.1:" + port}
                                 + grammarOption("/fail\n/sleep?ms=5"),
                             {{"HOSTNAME", "driver-7"}});
    campaign.awaitRequests();
    auto dashboard = std::make_unique<TestDashboard>(Pairs(), scratchPath("lost"), port);
    const auto hasTheFinding = [&] { return dashboard->campaign("driver-7")["findingCount"] == 1; };
    QVERIFY(eventually(hasTheFinding));
    dashboard.reset();
    dashboard = std::make_unique<TestDashboard>(Pairs(), data, port);
    QVERIFY(eventually(hasTheFinding));
    campaign.process.signal(SIGINT);
    const Results results = campaign.wait();
    const Json before = dashboard->campaign("driver-7");
    CHECK_EQUAL(before.at("requests"), results.at("/requests"));

    dashboard->process.signal(SIGKILL);
    dashboard.reset();
    CHECK_EQUAL(TestDashboard({}, data).campaign("driver-7"), before);
}

void TestDashboardCommand::aStalledOneHoldsNoCampaignUp()
{
    const ScriptedServer mute([](const auto&) {});
    const Results results = runCampaign(exploring("/fail", 500) + reportingTo(mute.url(), "late"));
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.at("/requests"), 500);
    CHECK_EQUAL(mute.requests(), 1); // so the campaign ended while its first push was still waiting
    CHECK_CONTAINS(results.at("/warnings").dump(), "'basquin push' sends it later");

    const TestDashboard dashboard;
    CHECK_EXIT(runBasquin({"push", results.folder, "--dashboard", dashboard.url, "--campaign", "late"}), 0);
    CHECK_EQUAL(dashboard.campaign("late").at("findings").at(0).at("count"), 500);
}

void TestDashboardCommand::refusesOtherSitesAndNames()
{
    const TestDashboard dashboard;
    const auto status = [&](const char* method, const char* path, const Pairs& headers) {
        return fetch(dashboard.url, {method, path, headers, method == std::string("POST") ? "{}" : ""}).status;
    };
    CHECK_EQUAL(status("GET", "/api/campaigns", {{"Origin", dashboard.url}}), 200);
    CHECK_EQUAL(status("POST", "/api/push", asJson), 400);
    for (const char* path : {"/", "/api/campaigns"})
        CHECK_EQUAL(status("GET", path, {{"Host", "rebound.test"}}), 403);
    for (const char* path : {"/api/push", "/api/campaigns/a/findings/b/explanation"}) {
        CHECK_EQUAL(status("POST", path, {asJson[0], {"Origin", "http://other.test"}}), 403);
        CHECK_EQUAL(status("POST", path, {asJson[0], {"Sec-Fetch-Site", "same-site"}}), 403);
        CHECK_EQUAL(status("POST", path, {{"Content-Type", "text/plain"}}), 415);
    }
}

void TestDashboardCommand::needsItsTokenWhenItHasOne()
{
    const Pairs token{{"BASQUIN_DASHBOARD_TOKEN", "of-the-dashboard"}};
    const TestDashboard dashboard(token);
    for (const char* path : {"/api/campaigns", "/%61pi/campaigns"})
        CHECK_EQUAL(fetch(dashboard.url, {"GET", path, {{"Authorization", "Bearer other"}}, {}}).status, 401);
    const Results refused = runCampaign(exploring("/trivial", 5) + reportingTo(dashboard.url, "guarded"));
    CHECK_EXIT(refused, 0);
    CHECK_CONTAINS(refused.at("/warnings").dump(), "set BASQUIN_DASHBOARD_TOKEN");
    CHECK_EXIT(runBasquin({"push", refused.folder, "--dashboard", dashboard.url}, token), 0);
}

void TestDashboardCommand::refusesWhatItCannotShare()
{
    const std::string data = scratchPath("data");
    const TestDashboard first({}, data);
    for (const auto& [options, message] : std::vector<std::pair<Arguments, std::string>>{
             {{"--bind", "0.0.0.0", "--port", "0", "--data", scratchPath("open")}, "set BASQUIN_DASHBOARD_TOKEN first"},
             {{"--port", std::to_string(parseOrigin(first.url)->port), "--data", scratchPath("second")},
              "cannot listen"},
             {{"--port", "0", "--data", data}, "another dashboard is using"}}) {
        const Ended ended =
            Process(basquinProgram(), Arguments{"dashboard"} + options, {{"BASQUIN_DASHBOARD_TOKEN", ""}})
                .wait(std::chrono::seconds(30));
        CHECK_EXIT(ended, 2);
        CHECK_CONTAINS(ended.err, message);
    }
}

void TestDashboardCommand::pageShowsHostileTextAsText()
{
    const TestDashboard dashboard;
    const Results results = runCampaign(exploring("$why = <img/src=x>message\n/fail?why=${why}&<img/src=x>route", 1234)
                                        + reportingTo(dashboard.url, "<img src=x>name"));
    CHECK_EXIT(results, 1);
    const Ended fleet = inChromium(dashboard.url + "/");
    const Ended page =
        inChromium(dashboard.url + "/#/" + dashboard.campaign("<img src=x>name").at("key").get<std::string>());
    for (const Ended& shown : {fleet, page}) {
        CHECK_CONTAINS(shown.out, "&lt;img src=x&gt;name");
        CHECK_CONTAINS(shown.out, "1,234");
        QVERIFY(!contains(shown.out, "<img"));
        QVERIFY2(!contains(shown.err, "CONSOLE"), shown.err.c_str());
    }
    for (const char* part : {"server-error", "&lt;img/src=x&gt;route", "&lt;img/src=x&gt;message", "FailServlet"})
        CHECK_CONTAINS(page.out, part);
    CHECK_CONTAINS(page.out,
                   "max=\"" + results.at("/coverage/total").dump() + "\" value=\""
                       + results.at("/coverage/covered").dump());
}

void TestDashboardCommand::explainsOnlyWhatItShowedAndOnlyWhenAsked()
{
    std::mutex mutex;
    Json sent;
    const ScriptedServer api([&](const ScriptedServer::Peer& peer) {
        const std::lock_guard lock(mutex);
        sent = Json::parse(peer.body);
        peer.respond(200, "", Json{{"content", Json::array({{{"type", "text"}, {"text", "Because."}}})}}.dump());
    });
    const std::string data = scratchPath("data");
    auto dashboard =
        std::make_unique<TestDashboard>(Pairs{{"ANTHROPIC_API_KEY", ""}, {"ANTHROPIC_BASE_URL", api.url()}}, data);
    runCampaign(exploring("/fail", 1) + reportingTo(dashboard->url, "one"));
    const Json campaign = dashboard->campaign("one");
    const std::string route = "campaigns/" + campaign.at("key").get<std::string>() + "/findings/"
        + campaign.at("findings").at(0).at("id").get<std::string>() + "/explanation";
    const auto ask = [&](const Json& prompt) {
        return fetch(dashboard->url, {"POST", "/api/" + route, asJson, Json{{"prompt", prompt}}.dump()});
    };
    const Json prompt = dashboard->get(route).at("prompt");
    CHECK_EQUAL(dashboard->get(route).at("available"), false);
    CHECK_EQUAL(ask(prompt).status, 403);

    dashboard.reset();
    dashboard = std::make_unique<TestDashboard>(
        Pairs{{"ANTHROPIC_API_KEY", "mock-key"}, {"ANTHROPIC_BASE_URL", api.url()}, {"BASQUIN_EXPLAIN_MODEL", "mock"}},
        data);
    QVERIFY(!contains(dashboard->get(route).dump(), "mock-key"));
    CHECK_EQUAL(ask("Write a poem.").status, 409);
    CHECK_EQUAL(api.requests(), 0);
    CHECK_EQUAL(Json::parse(ask(prompt).body).at("explanation"), "Because.");
    const std::lock_guard lock(mutex);
    CHECK_EQUAL(sent.at("model"), "mock");
    CHECK_EQUAL(sent.at("messages"), Json::array({{{"role", "user"}, {"content", prompt}}}));
}

QTEST_GUILESS_MAIN(TestDashboardCommand)
#include "tst_dashboard.moc"
