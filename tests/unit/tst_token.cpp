#include "support/Checks.h"
#include "support/ScriptedServer.h"
#include "target/ValveClient.h"

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;

namespace {

// The signatures were computed with Python's hashlib, from the recipe in docs/protocol.md.
const std::string token = "secret";
const std::string clockAt1000 = "1000.a5c78a79ae86c29a9f20e54ca5be47f3";
const std::string clockAt5000 = "5000.e27d6a3e99d43d09df425a636507b958";
const std::string greetingAt1000 = "X-Basquin-Token: proof=1000.e6f5fcc231eed716fdbabdd1a23012af;run=";
const Instant start{500h};

std::string headerAt(TokenProver& prover, Instant now)
{
    std::string headers;
    prover.appendHeader(headers, token, "abc", now);
    return headers;
}

struct Encounter {
    ValveClient::Greeting greeting;
    std::vector<std::string> tokenHeaders;
};

// Greets a server that gives this answer to requests without a token, and then tries to begin a run there regardless.
Encounter meet(int status, const std::string& headers)
{
    std::mutex mutex;
    std::vector<std::string> seen;
    const ScriptedServer server(
        [&](const ScriptedServer::Peer& peer) {
            const std::lock_guard lock(mutex);
            const size_t before = seen.size();
            for (const auto line : split(peer.head, '\n')) {
                if (line.starts_with("X-Basquin-Token") || contains(line, token))
                    seen.emplace_back(trimmed(line));
            }
            peer.respond(seen.size() > before ? 200 : status, headers, R"({"protocol":1,"pod":"p"})");
        },
        ScriptedServer::ControlRoutes::Scripted);
    ValveClient valve({*Server::resolve(*parseOrigin(server.url())), token, "abc"});
    const auto greeting = valve.greet(60s);
    [[maybe_unused]] const auto begun = valve.begin({});
    const std::lock_guard lock(mutex);
    return {greeting, seen};
}

} // namespace

class TestToken : public QObject {
    Q_OBJECT

private slots:
    void aServerWithoutAValveGetsNothing()
    {
        for (const int status : {200, 401, 404}) {
            const Encounter met = meet(status, "");
            QVERIFY(met.greeting.presence != ValveClient::Presence::Present);
            CHECK_EQUAL(met.tokenHeaders, Json::array());
        }
    }

    void anOlderValveGetsNothingAndIsToBeUpgraded()
    {
        const Encounter met = meet(401, "X-Basquin-Valve: 1\r\nX-Basquin-Pod: p\r\n");
        CHECK_CONTAINS(met.greeting.problem, "upgrade the valve");
        CHECK_EQUAL(met.tokenHeaders, Json::array());
    }

    void aServerThatPosesAsAValveGetsNoProofForARun()
    {
        const Encounter met = meet(
            401, "X-Basquin-Valve: 1\r\nX-Basquin-Pod: p\r\nX-Basquin-Clock: 1000." + std::string(32, '0') + "\r\n");
        CHECK_CONTAINS(met.greeting.problem, "does not prove that it has the token");
        CHECK_EQUAL(met.tokenHeaders, Json::array({greetingAt1000}));
    }

    void proofsFollowTheValvesClockThroughALongPause()
    {
        TokenProver prover;
        prover.learnClock(token, "1000", "p", start);
        CHECK_EQUAL(headerAt(prover, start), "");
        prover.learnClock(token, clockAt1000, "p", start);
        CHECK_EQUAL(headerAt(prover, start),
                    "X-Basquin-Token: proof=1000.da874024756b48b8cb1cf22007a4756c;run=abc\r\n");
        CHECK_EQUAL(headerAt(prover, start + 1h),
                    "X-Basquin-Token: proof=4600.db11bbee8d2351123833f508dd86c94c;run=abc\r\n");
    }

    void eachClockBehindABalancerGetsItsStamp()
    {
        TokenProver prover;
        prover.learnClock(token, clockAt1000, "p", start);
        prover.learnClock(token, clockAt1000, "q", start);
        prover.learnClock(token, clockAt5000, "r", start);
        CHECK_CONTAINS(headerAt(prover, start),
                       "proof=1000.da874024756b48b8cb1cf22007a4756c,5000.2808f9ce59c79bc8ac692d4b4014efab;");
        prover.learnClock(token, clockAt1000, "r", start); // it has been set right
        CHECK_CONTAINS(headerAt(prover, start), "proof=1000.da874024756b48b8cb1cf22007a4756c;");
    }
};

QTEST_GUILESS_MAIN(TestToken)
#include "tst_token.moc"
