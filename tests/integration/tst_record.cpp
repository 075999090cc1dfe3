#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/Chromium.h"
#include "support/ScriptedServer.h"
#include "support/Tomcats.h"

#include <csignal>
#include <mutex>

using namespace basquin;
using namespace basquin::test;

namespace {

struct Recording {
    explicit Recording(const Arguments& arguments)
        : process(basquinProgram(), Arguments{"record", "--no-browser"} + arguments)
        , root(process.awaitOutput(R"(Recording at (http://[\d.:]+))"))
    {
    }

    Ended stop()
    {
        process.signal(SIGINT);
        return process.wait();
    }

    Process process;
    std::string root;
};

} // namespace

class TestRecord : public QObject {
    Q_OBJECT

private slots:
    void aLoginAndAGuardedWriteAreReplayed()
    {
        const std::string shop = inBuild("share/basquin/demo/shop");
        Recording recording({"--war", shop, "--context", "/store"});
        {
            Browser browser;
            CHECK_EQUAL(browser.open(recording.root + "/store/review?id=SKU-202"), "/store/login");
            browser.type("[name=user]", "demo");
            browser.type("[name=password]", "demo-password");
            CHECK_EQUAL(browser.click("main button"), "/store/account");
            browser.open(recording.root + "/store/review?id=SKU-202");
            browser.type("textarea", "Dries quickly");
            CHECK_EQUAL(browser.click("main button"), "/store/item");
        }
        const Ended recorded = recording.stop();
        CHECK_EXIT(recorded, 0);
        CHECK_CONTAINS(recorded.err, "302 POST /store/review");
        CHECK_CONTAINS(recorded.out, "@login");
        QVERIFY2(!contains(recorded.text(), "demo-password") && !Regex("[0-9A-Fa-f]{12}").find(recorded.out),
                 recorded.out.c_str());

        const auto fresh = TestTomcat::serve(shop);
        const Results replayed = runCampaign(
            Arguments{"explore", "--url", fresh->url, "--iterations", "10", "--no-feedback", "--triage", "0s"}
                + grammarOption(recorded.out),
            {{"APP_PASSWORD", "demo-password"}});
        QVERIFY2(replayed.count("/writes/accepted") > 0, (recorded.out + replayed.text()).c_str());
        CHECK_CONTAINS(fresh->get("/item?id=SKU-202").body, "Dries quickly");
    }

    void eachSideSeesItsOwnAddress()
    {
        std::mutex mutex;
        std::string seen;
        std::string site;
        const ScriptedServer server([&](const ScriptedServer::Peer& peer) {
            const std::lock_guard lock(mutex);
            seen = peer.head + peer.body;
            peer.respond(
                302,
                "Location: " + site
                    + "/next\r\nContent-Type: text/html\r\nSet-Cookie: own=1; Domain=example.invalid; Path=/\r\n",
                "<a href='" + site + "/a'> " + site + "9/other");
        });
        site = server.url();
        Recording recording({"--url", site});
        const Response first =
            fetch(recording.root, {"GET", "/", {{"Cookie", "neighbour=secret"}, {"X-Basquin-Req", "1"}}});
        CHECK_EQUAL(*first.location(), recording.root + "/next");
        CHECK_EQUAL(*first.header("Set-Cookie"), "own=1; Path=/");
        CHECK_EQUAL(first.body, "<a href='" + recording.root + "/a'> " + site + "9/other");

        fetch(recording.root,
              {"POST", "/save", {{"Cookie", "neighbour=secret; own=1"}, {"Origin", recording.root}}, "x"});
        const std::lock_guard lock(mutex);
        CHECK_CONTAINS(seen, "Origin: " + site + "\r\n");
        CHECK_CONTAINS(seen, "Cookie: own=1\r\n");
        QVERIFY2(!contains(seen, "secret") && !contains(seen, recording.root.substr(7)), seen.c_str());
    }

    void onlyItsOwnPagesMayUseIt()
    {
        const ScriptedServer server([](const ScriptedServer::Peer& peer) { peer.respond(200); });
        Recording recording({"--url", server.url()});
        for (const Request& request :
             {Request{"GET", server.url() + "/"}, Request{"GET", "/", {{"Host", "rebound.example.invalid"}}},
              Request{"POST", "/", {{"Origin", "http://other.example.invalid"}}},
              Request{"GET", "/", {{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Dest", "image"}}}})
            CHECK_EQUAL(fetch(recording.root, request).status, 403);
        CHECK_EQUAL(server.requests(), 0);
        const Ended ended = recording.stop();
        CHECK_EXIT(ended, 2);
        CHECK_CONTAINS(ended.err, "nothing was recorded");
    }

    void itAddsToAGrammar()
    {
        const ScriptedServer server([](const ScriptedServer::Peer& peer) { peer.respond(200); });
        const std::string own = "# Mine\n$q = a | b\n/search?q=${q}\n";
        const std::string path = scratchFile("own.grammar", own);
        Recording recording({"--url", server.url(), "--into", path});
        for (const char* target : {"/search?q=pens", "/help"})
            fetch(recording.root, {"GET", target});
        const Ended ended = recording.stop();
        CHECK_EXIT(ended, 0);
        CHECK_EQUAL(ended.out, "");
        CHECK_EQUAL(contentsOf(path), own + "\n/help\n");
    }

    void badInputIsNamed()
    {
        const ScriptedServer taken([](const ScriptedServer::Peer&) {});
        const Ended busy = runBasquin({"record", "--url", taken.url(), "--port", taken.port(), "--no-browser"});
        CHECK_EXIT(busy, 2);
        CHECK_CONTAINS(busy.err, "cannot listen on port " + taken.port());
        const Ended broken =
            runBasquin({"record", "--url", taken.url(), "--into", scratchFile("bad.grammar", "/${x}")});
        CHECK_EXIT(broken, 2);
        CHECK_CONTAINS(broken.err, "bad.grammar has errors");
    }
};

QTEST_GUILESS_MAIN(TestRecord)
#include "tst_record.moc"
