#include "grammar/GrammarFile.h"
#include "grammar/Renderer.h"
#include "import/Crawl.h"
#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/ScriptedServer.h"

#include <mutex>
#include <set>

using namespace basquin;
using namespace basquin::test;

namespace {

// Crawls one page whose links all lead to empty pages. /go redirects to /on, and that to a destructive address.
struct CrawledPage {
    std::set<std::string> fetched;
    std::string draft;

    CrawledPage(const std::string& page, const CrawlOptions& options)
    {
        std::mutex mutex;
        const ScriptedServer server([&](const ScriptedServer::Peer& peer) {
            {
                const std::lock_guard lock(mutex);
                fetched.insert(peer.target);
            }
            if (peer.target == "/go" || peer.target == "/on")
                return peer.respond(302, peer.target == "/go" ? "Location: on\r\n" : "Location: purge\r\n");
            peer.respond(200, "Content-Type: text/html\r\n", peer.target == "/" ? page : "");
        });
        TargetSettings target;
        target.url = server.url();
        draft = crawl(target, options)->text;
    }

    // "METHOD target" of every route, with or without the commented ones.
    std::set<std::string> routes(bool withheldToo) const
    {
        const QString text = QString::fromStdString(draft);
        const ParsedGrammar parsed = parseGrammarSources(
            {withheldToo ? QString(text).replace(QRegularExpression("(?m)^#(?! \\w)"), "").toStdString() : draft, {}});
        if (!parsed.diagnostics.empty())
            return {diagnosticsText("draft", parsed.diagnostics)};
        std::set<std::string> routes;
        for (const Entry& entry : parsed.grammar.entries)
            routes.insert(entry.steps.back()->route);
        return routes;
    }
};

} // namespace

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

    void itFollowsNoLinkThatMayDestroy()
    {
        const CrawledPage crawled(
            "<a href=address class=dropdown-item>Address</a><a href='do?op=1'>View</a><a href=go>Go</a>"
            "<a href='do?op=9'><b>Re</b>move</a><a href=a></a><a href=a title='L&ouml;schen'></a><a href=%64elete>b</a>"
            "<a href=c><i class='fa fa-trash'></i></a><a href=d onclick='return confirm(1)'>d</a>"
            "<a href=address data-method=delete>e</a><a href=/>Cancel</a><iframe src=resetAll></iframe>",
            {});
        CHECK_EQUAL(crawled.fetched, Json{"/", "/address", "/do?op=1", "/go", "/on"});
        CHECK_EQUAL(crawled.routes(false), Json{"GET /", "GET /address", "GET /do?op=1"});
        CHECK_EQUAL(crawled.routes(true),
                    Json{"DELETE /address", "GET /", "GET /%64elete", "GET /a", "GET /address", "GET /c", "GET /d",
                         "GET /do?op=1", "GET /do?op=9", "GET /go", "GET /on", "GET /purge", "GET /resetAll"});
    }

    void itDraftsNoSubmissionThatMayDestroy()
    {
        const CrawledPage crawled(
            "<form method=post action=a><input type=checkbox name=remove><input type=submit name=do value=Save>"
            "<input type=submit name=do value=Delete><button formaction=b>Erase</button><input type=reset></form>"
            "<form method=post action=c><button>Empty the cart</button></form>"
            "<form method=post action=d><input type=hidden name=_method value=put></form>"
            "<form method=post action=e onsubmit='return confirm(1)'></form>"
            "<form action=f><select name=op><option>drop<option>list</select></form><button>Delete</button>",
            {});
        CHECK_EQUAL(crawled.routes(false), Json{"GET /", "GET /f?op=${op}", "POST /a do=Save"});
        CHECK_CONTAINS(crawled.draft, "= list\n");
        CHECK_EQUAL(crawled.routes(true),
                    Json{"GET /", "GET /f?op=${op}", "GET /f?op=drop", "POST /a do=Save", "POST /a remove=on&do=Delete",
                         "POST /a remove=on&do=Save", "POST /b remove=on", "POST /c", "POST /d ${{fields}}",
                         "POST /e"});
    }

    void aCrawlOfAnotherMachineOnlyReads()
    {
        QVERIFY(!optionsFor(*parseOrigin("http://localhost:8080"), {}).onlyRead);
        const CrawledPage crawled("<a href=list>List</a><a href=cart/add>More</a><a href=a>Approve</a>"
                                  "<form action=find></form><form method=post action=note></form>",
                                  optionsFor(*parseOrigin("https://shop.example"), {}));
        CHECK_EQUAL(crawled.fetched, Json{"/", "/list"});
        CHECK_EQUAL(crawled.routes(false), Json{"GET /", "GET /find", "GET /list"});
        CHECK_CONTAINS(crawled.draft, "\n#POST /note\n");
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
