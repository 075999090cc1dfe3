#include "common/Files.h"
#include "common/Random.h"
#include "dashboard/Fleet.h"
#include "fleet/Explanation.h"
#include "grammar/GrammarFile.h"
#include "store/SummaryJson.h"
#include "support/Checks.h"
#include "support/ScriptedServer.h"

#include <cmath>

using namespace basquin;
using namespace basquin::test;

namespace {

Json pushOf(const std::string& run, std::optional<Shard> shard, const Histogram& latency = {}, int sequence = 1)
{
    Summary summary{.mode = CampaignMode::Load, .state = CampaignState::Finished};
    summary.exitCode = 0;
    summary.requests = latency.count();
    summary.run = run;
    summary.shard = shard;
    summary.latencyHistogram = latency.encoded();
    return {{"protocol", 1},
            {"campaign", "nightly"},
            {"sequence", sequence},
            {"summary", toJson(summary)},
            {"findings", Json::array()}};
}

std::unique_ptr<Fleet> openFleet(const std::string& folder = scratchPath("fleet"))
{
    std::vector<std::string> skipped;
    return std::move(*Fleet::open(folder, skipped));
}

} // namespace

class TestFleet : public QObject {
    Q_OBJECT

private slots:
    void percentilesAreThoseOfTheCombinedSamples();
    void anIdUsedAgainIsAnotherCampaign();
    void aLatePushChangesNothing();
    void refusesWhatItCannotRead();
    void aDamagedFileCostsOnlyItsOwnRun();
    void promptLeavesSecretsOut();
    void asksAsTheApiDocuments();
    void saysWhatTheApiAnswered();
    void asksThroughTheProxy();
};

void TestFleet::percentilesAreThoseOfTheCombinedSamples()
{
    const auto fleet = openFleet();
    Random random(1);
    std::vector<double> samplesMs;
    Histogram together;
    for (int shard = 0; shard < 4; ++shard) {
        Histogram own;
        for (int i = 0; i < 1000 * (shard + 1); ++i) {
            const std::chrono::microseconds latency(300 + random.below(size_t{2000} << (3 * shard)));
            own.record(latency);
            together.record(latency);
            samplesMs.push_back(millisecondsOf(latency));
        }
        QVERIFY(fleet->take(pushOf("runofshard" + std::to_string(shard), Shard{shard, 4}, own)));
    }
    std::ranges::sort(samplesMs);
    const Json merged = fleet->campaigns().at("campaigns").at(0);
    CHECK_EQUAL(merged.at("requests"), 10'000);
    CHECK_EQUAL(merged.at("latencyMs").at("max"), samplesMs.back());
    for (const auto& [name, rank] : {std::pair("p50", 5000U), {"p90", 9000U}, {"p99", 9900U}, {"p999", 9990U}}) {
        CHECK_EQUAL(merged.at("latencyMs").at(name), together.quantileMs(rank / 10'000.0));
        CHECK_BETWEEN(merged.at("latencyMs").at(name), samplesMs[rank - 1] * 0.996, samplesMs[rank - 1] * 1.004);
    }
}

void TestFleet::anIdUsedAgainIsAnotherCampaign()
{
    const auto fleet = openFleet();
    QVERIFY(fleet->take(pushOf("mondayzero", Shard{0, 2})));
    QVERIFY(fleet->take(pushOf("mondayone", Shard{1, 2})));
    QVERIFY(fleet->take(pushOf("tuesdayzero", Shard{0, 2})));
    CHECK_EQUAL(fleet->campaign("mondayzero").at("drivers").size(), 2);
    CHECK_EQUAL(fleet->campaign("tuesdayzero").at("drivers").size(), 1);
}

void TestFleet::aLatePushChangesNothing()
{
    const auto fleet = openFleet();
    Histogram one;
    one.record(std::chrono::milliseconds(1));
    QVERIFY(fleet->take(pushOf("theonlyrun", {}, one, 2)));
    QVERIFY(fleet->take(pushOf("theonlyrun", {}, {}, 1)));
    CHECK_EQUAL(fleet->campaign("theonlyrun").at("requests"), 1);
}

void TestFleet::refusesWhatItCannotRead()
{
    const auto fleet = openFleet();
    for (const auto& [pointer, value, message] : std::vector<std::tuple<std::string, Json, std::string>>{
             {"/protocol", 2, "same release"},
             {"/summary/run", "../../elsewhere", "summary.run"},
             {"/summary/latencyHistogram", "1;99999999:1", "latencyHistogram"},
             {"/findings", Json::array({1}), "cannot be read"},
             {"/sequence", 1e70, "1e+70 is out of range"},
             {"/summary/requests", -1e70, "-1e+70 is out of range"},
             {"/campaign", "", "1 to 200"},
             {"/exec", "AAAA", "JaCoCo"}}) {
        Json push = pushOf("theonlyrun", {});
        push[Json::json_pointer(pointer)] = value;
        const auto reply = fleet->take(push);
        QVERIFY2(!reply, pointer.c_str());
        CHECK_CONTAINS(reply.problem().message, message);
    }
    QVERIFY(fleet->campaigns().at("campaigns").empty());
}

void TestFleet::aDamagedFileCostsOnlyItsOwnRun()
{
    const std::string folder = scratchPath("fleet");
    for (const char* run : {"staysintact", "getsdamaged"})
        QVERIFY(openFleet(folder)->take(pushOf(run, {})));
    QVERIFY(!writeFile(folder + "/getsdamaged.status.json", "{\"form"));
    std::vector<std::string> skipped;
    CHECK_EQUAL((*Fleet::open(folder, skipped))->campaigns().at("campaigns").size(), 1);
    CHECK_CONTAINS(joined(skipped, ""), "getsdamaged.status.json");
    CHECK_EQUAL(contentsOf(folder + "/getsdamaged.status.json"), "{\"form");
}

void TestFleet::promptLeavesSecretsOut()
{
    const Grammar grammar =
        parseGrammarSources({"POST /save user=ann%40example.org&password=hunter2&size=9", {}}).grammar;
    Random random(1);
    Finding finding = makeFinding(Kind::ServerError, "POST /save", 1);
    finding.recipe = drawRecipe(grammar, grammar.entries.front(), random);
    finding.summary = R"(It threw with {"apiKey": "k-123"} at jdbc:x://sa:open@db)";
    finding.response = "the whole page";
    finding.setFact("Seen on", "pod-17");
    finding.stack = {"* shop.Orders.place(Orders.java:12)"};
    const std::string prompt = explanationPrompt(finding);
    for (const char* kept : {"server-error", "size=9", "Orders.java:12"})
        CHECK_CONTAINS(prompt, kept);
    for (const char* secret : {"hunter2", "example.org", "k-123", "sa:open", "whole page", "pod-17"})
        QVERIFY2(!contains(prompt, secret), prompt.c_str());
}

void TestFleet::asksAsTheApiDocuments()
{
    const ScriptedServer api([](const ScriptedServer::Peer& peer) {
        const Json body = Json::parse(peer.body);
        const bool right = peer.head.starts_with("POST /v1/messages ") && contains(peer.head, "\nx-api-key: mock-key\r")
            && contains(peer.head, "\nanthropic-version: 2023-06-01\r") && body.at("model") == "mock"
            && body.at("max_tokens") > 0;
        peer.respond(right ? 200 : 400, "",
                     R"({"type": "message", "role": "assistant", "stop_reason": "end_turn", "content": [
                         {"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "A "}, {"type": "text", "text": "leak."}]})");
    });
    const auto answer = Explainer{"mock-key", "mock", api.url()}.ask("Why?", {});
    CHECK_EQUAL(answer ? *answer : answer.problem().message, "A leak.");
    CHECK_CONTAINS((Explainer{"", "mock", api.url()}.ask("Why?", {}).problem().message), "ANTHROPIC_API_KEY");
    CHECK_EQUAL(api.requests(), 1);
}

void TestFleet::saysWhatTheApiAnswered()
{
    const auto error = [](const std::string& type) {
        return Json{{"type", "error"}, {"error", {{"type", type}, {"message", "a " + type}}}}.dump();
    };
    for (const auto& [status, body, expected] : std::vector<std::tuple<int, std::string, std::string>>{
             {400, error("invalid_request_error"), "400: a invalid_request_error"},
             {401, error("authentication_error"), "check ANTHROPIC_API_KEY"},
             {404, error("not_found_error"), "check the model"},
             {429, error("rate_limit_error"), "try again in 7 s"},
             {529, error("overloaded_error"), "try again later"},
             {502, "<html>", "answered 502"},
             {200, "[1", "holds no text"},
             {200, R"({"content": [], "stop_reason": "refusal"})", "declined"},
             {200, R"({"content": [{"type": "text", "text": "It"}], "stop_reason": "max_tokens"})", "cut off"}}) {
        const ScriptedServer api([code = status, text = body](const auto& peer) {
            peer.respond(code, code == 429 ? "retry-after: 7\r\n" : "", text);
        });
        const auto answer = Explainer{"mock-key", "mock", api.url()}.ask("Why?", {});
        CHECK_CONTAINS(answer ? *answer : answer.problem().message, expected);
        CHECK_EQUAL(api.requests(), 1);
    }
}

void TestFleet::asksThroughTheProxy()
{
    std::string head;
    const ScriptedServer proxy([&](const ScriptedServer::Peer& peer) {
        head = peer.head;
        peer.respond(407);
    });
    const ClosedPort api;
    const Explainer explainer{"key", "model", "https" + api.url().substr(4)};
    qunsetenv("https_proxy");
    qputenv("no_proxy", "example.test");
    qputenv("HTTPS_PROXY", QByteArray::fromStdString("http://ada:p%40ss@127.0.0.1:" + proxy.port()));
    CHECK_CONTAINS(explainer.ask("why", {}).problem().message, "the proxy answered 407");
    CHECK_CONTAINS(head, "CONNECT " + api.url().substr(7) + " HTTP/1.1");
    CHECK_CONTAINS(head, "Proxy-Authorization: Basic " + QByteArray("ada:p@ss").toBase64().toStdString());
    qputenv("no_proxy", "example.test, 127.0.0.1");
    CHECK_CONTAINS(explainer.ask("why", {}).problem().message, "refused");
    CHECK_EQUAL(proxy.requests(), 1);
    qunsetenv("HTTPS_PROXY");
}

QTEST_GUILESS_MAIN(TestFleet)
#include "tst_fleet.moc"
