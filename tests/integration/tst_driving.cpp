#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/ScriptedServer.h"

#include <mutex>

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;

namespace {

using Peer = ScriptedServer::Peer;

Results load(const ScriptedServer& server, const Arguments& options, const std::string& grammar = "/x")
{
    return RunningCampaign(Arguments{"load", "--url", server.url()} + grammarOption(grammar) + options).wait(2min);
}

void sendForever(const Peer& peer, const std::string& start, const std::string& piece, Duration pause = {})
{
    for (bool heard = peer.send(start); heard; heard = peer.send(piece))
        std::this_thread::sleep_for(pause);
}

const std::string ok = "HTTP/1.1 200 OK\r\n";
const std::string chunked = ok + "Transfer-Encoding: chunked\r\n\r\n";

const std::map<std::string, ScriptedServer::Script> misbehaviours{
    {"silent", [](const Peer&) {}},
    {"dripping headers", [](const Peer& peer) { sendForever(peer, ok + "X: ", "x", 20ms); }},
    {"dripping body", [](const Peer& peer) { sendForever(peer, chunked, "1\r\nx\r\n", 20ms); }},
    {"endless interim", [](const Peer& peer) { sendForever(peer, "", "HTTP/1.1 100 \r\n\r\n"); }},
    {"endless headers", [](const Peer& peer) { sendForever(peer, ok, "X: " + std::string(999, 'x') + "\r\n"); }},
    {"endless chunks",
     [](const Peer& peer) { sendForever(peer, chunked, "1000\r\n" + std::string(4096, 'x') + "\r\n"); }},
    {"endless body", [](const Peer& peer) { sendForever(peer, ok + "\r\n", std::string(4096, 'x')); }},
    {"compression bomb",
     [](const Peer& peer) {
         peer.respond(200, "Content-Encoding: deflate\r\n", qCompress(QByteArray(8 << 20, 'x')).mid(4).toStdString());
     }},
    {"truncated",
     [](const Peer& peer) {
         peer.send(ok + "Content-Length: 9\r\n\r\nhalf");
         peer.close();
     }},
    {"not HTTP", [](const Peer& peer) { peer.send("220 mail ready\r\n\r\n"); }},
    {"bad chunk", [](const Peer& peer) { peer.send(chunked + "zz\r\n"); }},
    {"closed", [](const Peer& peer) { peer.close(); }},
    {"reset", [](const Peer& peer) { peer.reset(); }},
};

} // namespace

// The load driver against scripted servers, which have no valve.
class TestDriving : public QObject {
    Q_OBJECT

private slots:
    void withoutAValveItSaysWhatWasNotEvaluated();
    void stallAtAFixedRateShowsInThePercentiles();
    void rateThatCannotBeHeldIsReported();
    void warmUpIsLeftOut();
    void rampRisesToTheRate();
    void rampAddsUsersOneByOne();
    void keepsTheSlowestInput();
    void brokenResponseIsACountedFailure_data();
    void brokenResponseIsACountedFailure();
    void failuresWithinTheThresholdPass();
    void hardKindStopsTheRun();
    void repeatsOnlyReadsWhenAKeptConnectionCloses();
};

void TestDriving::withoutAValveItSaysWhatWasNotEvaluated()
{
    std::atomic<int> marked = 0;
    const ScriptedServer server([&](const Peer& peer) {
        marked += contains(peer.head, "X-Basquin") ? 1 : 0;
        peer.respond(200);
    });
    const Results results = load(server, {"--requests", "1001", "--workers", "3"});
    CHECK_EXIT(results, 0);
    CHECK_EQUAL(results.at("/statuses"), Json{{"200", 1001}});
    CHECK_EQUAL(server.requests(), 1001);
    CHECK_EQUAL(marked.load(), 0);
    for (const std::string kind : {"spin", "deadlock", "retention", "thread-leak"}) {
        CHECK_EQUAL(results.at("/notEvaluatedReasons/" + kind), "the target has no valve");
        CHECK_CONTAINS(jsonText(results.at("/notEvaluated")), kind);
    }
}

void TestDriving::stallAtAFixedRateShowsInThePercentiles()
{
    std::mutex everyone;
    int count = 0;
    std::atomic<double> stallMs = 0;
    const ScriptedServer server([&](const Peer& peer) {
        const std::lock_guard lock(everyone);
        if (const Instant start = Clock::now(); ++count == 200) {
            std::this_thread::sleep_for(1s);
            stallMs = millisecondsOf(Clock::now() - start);
        }
        peer.respond(200);
    });
    // Only four requests are in flight during the stall, but 200 of the 800 fall due in it, and each waits for its end.
    const Results results = load(server, {"--rate", "200", "--duration", "4s", "--concurrency", "4"});
    CHECK_EQUAL(results.at("/requests"), 800);
    for (const auto& [name, share] :
         std::map<std::string, double>{{"p90", 0.9}, {"p99", 0.99}, {"p999", 0.999}, {"max", 1}}) {
        const double implied = stallMs - (1 - share) * 4000;
        CHECK_BETWEEN(results.number("/latencyMs/" + name), implied - 15, implied + 150);
    }
    CHECK_BETWEEN(results.number("/latencyMs/p50"), 0, 150);
    CHECK_EQUAL(results.at("/load/rateHeld"), false);
}

void TestDriving::rateThatCannotBeHeldIsReported()
{
    const ScriptedServer server([](const Peer& peer) {
        std::this_thread::sleep_for(50ms);
        peer.respond(200);
    });
    const Results results = load(server, {"--rate", "100", "--duration", "1s", "--concurrency", "2", "--workers", "2"});
    CHECK_EQUAL(results.count("/requests") + results.count("/load/unsent"), 100);
    QVERIFY(results.count("/load/unsent") >= 50);
    CHECK_CONTAINS(results.out, "The rate was not held");
}

void TestDriving::warmUpIsLeftOut()
{
    std::atomic<int> count = 0;
    const ScriptedServer server([&](const Peer& peer) { peer.respond(++count <= 10 ? 503 : 200); });
    const Results results = load(server, {"--rate", "50", "--warmup", "1s", "--requests", "25"});
    CHECK_EXIT(results, 0);
    CHECK_EQUAL(server.requests(), 75);
    CHECK_EQUAL(results.at("/statuses"), Json{{"200", 25}});
    CHECK_EQUAL(results.at("/iterations"), 25);
}

void TestDriving::rampRisesToTheRate()
{
    const ScriptedServer server([](const Peer& peer) { peer.respond(200); });
    const Results results = load(server, {"--rate", "200", "--ramp", "2s", "--duration", "4s"});
    CHECK_EQUAL(results.count("/requests") + results.count("/load/unsent"), 600);
    const std::vector<double> rates{50, 150, 200};
    for (size_t second = 0; second < rates.size(); ++second)
        CHECK_BETWEEN(results.number("/timeline/" + std::to_string(second) + "/requestsPerSecond"), rates[second] - 25,
                      rates[second] + 25);
}

void TestDriving::rampAddsUsersOneByOne()
{
    const Instant start = Clock::now();
    std::mutex mutex;
    std::vector<double> joinSeconds;
    const ScriptedServer server([&](const Peer& peer) {
        if (thread_local bool known = false; !std::exchange(known, true)) {
            const std::lock_guard lock(mutex);
            joinSeconds.push_back(secondsOf(Clock::now() - start));
        }
        std::this_thread::sleep_for(10ms);
        peer.respond(200);
    });
    CHECK_EXIT(load(server, {"--concurrency", "4", "--ramp", "1s", "--duration", "2s"}), 0);
    const std::lock_guard lock(mutex);
    CHECK_EQUAL(joinSeconds.size(), 4); // and each kept its connection
    for (size_t user = 0; user < joinSeconds.size(); ++user)
        QVERIFY(joinSeconds[user] >= 0.25 * static_cast<double>(user));
}

void TestDriving::keepsTheSlowestInput()
{
    const ScriptedServer server([](const Peer& peer) {
        std::this_thread::sleep_for(peer.target == "/x?n=7" ? 800ms : 0ms);
        peer.respond(200);
    });
    const Results results = load(server, {"--requests", "300", "--concurrency", "50"}, "$n = ~[0-9]\n/x?n=${n}");
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.finding("latency-spread")["recipe"], Arguments{"GET /x?n=7"});
    CHECK_EQUAL(results.at("/routes/0/slowestInput"), Arguments{"GET /x?n=7"});
}

void TestDriving::brokenResponseIsACountedFailure_data()
{
    QTest::addColumn<QString>("cause");
    QTest::addColumn<QString>("limit");
    for (const char* name : {"silent", "dripping headers", "dripping body", "endless interim"})
        QTest::newRow(name) << "timeout"
                            << "had not ended after";
    QTest::newRow("endless headers") << "too-large"
                                     << "larger than 256";
    for (const char* name : {"endless chunks", "endless body", "compression bomb"})
        QTest::newRow(name) << "too-large"
                            << "than 1.0 MB";
    QTest::newRow("truncated") << "truncated"
                               << "in the middle of the response";
    QTest::newRow("not HTTP") << "malformed"
                              << "bad version";
    QTest::newRow("bad chunk") << "malformed"
                               << "bad chunk";
    QTest::newRow("closed") << "reset"
                            << "without an answer";
    QTest::newRow("reset") << "reset"
                           << "reset by peer";
}

void TestDriving::brokenResponseIsACountedFailure()
{
    QFETCH(QString, cause);
    QFETCH(QString, limit);
    const bool timesOut = cause == "timeout";
    const ScriptedServer server(misbehaviours.at(QTest::currentDataTag()));
    const Results results =
        load(server, {"--requests", "6", "--max-body-mb", "1", "--timeout", timesOut ? "300ms" : "1m"});
    CHECK_EXIT(results, timesOut ? 1 : 3);
    CHECK_EQUAL(results.at("/failures"), Json{{cause.toStdString(), 6}});
    CHECK_EQUAL(results.at("/statuses"), Json::object());
    CHECK_EQUAL(results.at("/load/failuresBlamedOn").value("network", 0), 0);
    CHECK_CONTAINS(results.out, limit.toStdString());
    if (timesOut)
        CHECK_EQUAL(results.finding("hang")["count"], 6);
    else
        CHECK_EQUAL(results.at("/load/failuresBlamedOn"), Json{{"target", 6}});
}

void TestDriving::failuresWithinTheThresholdPass()
{
    std::atomic<int> count = 0;
    const ScriptedServer server([&](const Peer& peer) {
        const int turn = ++count % 10;
        turn == 0 ? misbehaviours.at("truncated")(peer) : peer.respond(turn == 5 ? 500 : 200);
    });
    const Results tolerant = load(server, {"--requests", "100", "--max-error-share", "0.2"});
    CHECK_EXIT(tolerant, 0);
    CHECK_EQUAL(tolerant.at("/failures"), Json{{"truncated", 10}});
    CHECK_EXIT(load(server, {"--requests", "100", "--max-error-share", "0.19"}), 1);
    CHECK_EXIT(load(server, {"--requests", "100", "--off", "server-error"}), 3);
    CHECK_EXIT(load(server, {"--requests", "100", "--off", "server-error", "--max-error-share", "0.1"}), 0);
}

void TestDriving::hardKindStopsTheRun()
{
    const ScriptedServer server([](const Peer& peer) { peer.respond(500); });
    const Results results = load(server, {"--rate", "50", "--duration", "1m", "--hard", "server-error"});
    CHECK_EXIT(results, 1);
    QVERIFY(results.count("/requests") < 3000);
}

void TestDriving::repeatsOnlyReadsWhenAKeptConnectionCloses()
{
    for (const bool write : {false, true}) {
        const ScriptedServer server([](const Peer& peer) {
            thread_local int onThisConnection = 0;
            ++onThisConnection == 1 ? peer.respond(200) : peer.close();
        });
        const Results results = load(server, {"--requests", "10", "--concurrency", "1"}, write ? "POST /x a=1" : "/x");
        CHECK_EQUAL(results.at("/statuses/200"), write ? 5 : 10);
        CHECK_EQUAL(server.requests(), write ? 10 : 19);
    }
}

QTEST_GUILESS_MAIN(TestDriving)
#include "tst_driving.moc"
