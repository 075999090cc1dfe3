#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/ScriptedServer.h"

#include <mutex>
#include <set>

using namespace basquin;
using namespace basquin::test;

class TestCrawl : public QObject {
    Q_OBJECT

private slots:
    void itSubmitsNothingAndStaysInside()
    {
        const ScriptedServer other([](const auto& peer) { peer.respond(200); });
        std::mutex mutex;
        std::set<std::string> requests;
        const ScriptedServer server([&](const ScriptedServer::Peer& peer) {
            {
                const std::lock_guard lock(mutex);
                requests.emplace(peer.head.substr(0, peer.head.find(" HTTP/")));
            }
            if (peer.target == "/app/away")
                return peer.respond(302, "Location: " + other.url() + "/x\r\n");
            peer.respond(
                200, "Content-Type: text/html\r\n",
                "<a href='item?id=1'>One</a><a href=logout>Bye</a><a href='do?op=9'>Sign out</a><a href=away>Away</a>"
                "<a href=/beside>Beside</a><a href='"
                    + other.url()
                    + "/y'>Other</a><a href=logo.png>Logo</a>"
                      "<form action=search><input name=q></form><form method=post action=save><input "
                      "name=title></form>");
        });
        const Ended ended = runBasquin({"import", "--url", server.url() + "/app"});
        CHECK_EXIT(ended, 0);
        CHECK_EQUAL(requests, Json{"GET /app/", "GET /app/away", "GET /app/item?id=1"});
        CHECK_EQUAL(other.requests(), 0);
        for (const char* line : {"\n/item?id=${id}\n", "\n/search?q=${q}\n", "POST /save title=${title}\n"})
            CHECK_CONTAINS(ended.out, line);
        CHECK_CONTAINS(ended.err, "2 requests for logging out");
    }

    void anEndlessSiteEndsAtTheLimit()
    {
        const ScriptedServer server([](const ScriptedServer::Peer& peer) {
            peer.respond(200, "Content-Type: text/html\r\n",
                         "<a href='" + peer.target + "a'>a</a><a href='" + peer.target + "b'>b</a>");
        });
        const Ended ended = runBasquin({"import", "--url", server.url(), "--max-pages", "9"});
        CHECK_EXIT(ended, 0);
        CHECK_EQUAL(server.requests(), 9);
        CHECK_CONTAINS(ended.err, "links not followed");
    }

    void aFileContactsNoHost()
    {
        const ScriptedServer server([](const auto& peer) { peer.respond(200); });
        const std::string description = "openapi: 3.0.0\nservers: [{url: '" + server.url()
            + "'}]\npaths:\n  /a: {get: {}}\n  /b: {$ref: '" + server.url() + "/more.yaml'}\n";
        const Ended ended = runBasquin({"import", scratchFile("api.yaml", description)});
        CHECK_EXIT(ended, 0);
        CHECK_CONTAINS(ended.err, "Could not follow 1 reference");
        CHECK_EXIT(runBasquin({"import", scratchFile("copied.txt", "curl " + server.url() + "/a")}), 0);
        CHECK_EQUAL(server.requests(), 0);
    }

    void aClosedPortIsNoGrammar() { CHECK_EXIT(runBasquin({"import", "--url", ClosedPort().url()}), 3); }

    void tomcatsExamplesGiveAGrammarThatExplores()
    {
        const Arguments target{"--war", "/usr/share/tomcat10-examples/examples", "--context", "/examples"};
        const Ended draft =
            runBasquin(Arguments{"import", "--start", "/servlets/", "--max-depth", "1", "--max-pages", "18"} + target);
        CHECK_EXIT(draft, 0);
        CHECK_CONTAINS(draft.out, "POST /servlets/servlet/RequestParamExample ");
        const Arguments grammar = grammarOption(draft.out);
        CHECK_EXIT(runBasquin({"check", grammar.back()}), 0);
        const Results results =
            runCampaign(Arguments{"explore", "--iterations", "40", "--triage", "0s"} + target + grammar);
        CHECK_EQUAL(results.at("/problem"), nullptr);
        CHECK_EQUAL(results.count("/measurements/missed"), 0);
        QVERIFY(results.count("/coverage/covered") > results.count("/coverage/atStart"));
    }
};

QTEST_GUILESS_MAIN(TestCrawl)
#include "tst_crawl.moc"
