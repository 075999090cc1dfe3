#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/ScriptedServer.h"
#include "support/Tomcats.h"

#include <filesystem>

using namespace basquin;
using namespace basquin::test;

namespace {

const std::string login = "@login\n"
                          "  /login <<csrf=input:_csrf\n"
                          "  POST /login user=ann&password=${env:PASSWORD}&_csrf=${{csrf}}\n";
const std::string password = "sesame-4711";

} // namespace

// What an explore campaign sends, follows and records, against one Tomcat under a context path.
class TestExplore : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_tomcat = TestTomcat::serve("probe11", {"--context", "/shop"}); }
    void cleanupTestCase() { m_tomcat.reset(); }

    void applicationReceivesTheValueDrawn();
    void literalTextGoesAsWritten();
    void sendsWhatSamplePrints();
    void nonceIsNewOnEveryFiring();
    void feedbackKeepsInputsThatReachNewCode();
    void tellsRedirectLoopsFromChains();
    void neverLeavesTheOrigin();
    void skipsAndCountsStepsWithoutTheirCapture();
    void honoursAcceptDeclarations();
    void logsInOncePerJarAndAgainWhenLoggedOut();
    void failedLoginIsNoCleanRun();
    void storesNoSecret_data();
    void storesNoSecret();
    void showsNoTypedPassword();
    void neitherSearchNorCrawlDeletes();
    void softBudgetGoesOnAndHardBudgetStops_data();
    void softBudgetGoesOnAndHardBudgetStops();
    void groupsErrorsByCauseAndReplaysThem();
    void countsRequestsThatTomcatRejects();

private:
    Arguments target(const std::string& grammar) const
    {
        return Arguments{"--url", m_tomcat->url, "--triage", "0s"} + grammarOption(grammar);
    }
    Results explore(const std::string& grammar, int iterations, const Arguments& options = {"--no-feedback"},
                    const Pairs& environment = {{"PASSWORD", password}}) const
    {
        return runCampaign(Arguments{"explore", "--iterations", std::to_string(iterations)} + target(grammar) + options,
                           environment);
    }
    // The requests that /echo has had since the last call.
    Json echoed() const { return Json::parse(m_tomcat->get("/echoed").body); }

    std::unique_ptr<TestTomcat> m_tomcat;
};

void TestExplore::applicationReceivesTheValueDrawn()
{
    // Tomcat refuses an encoded slash or backslash in a path.
    const std::string inPath = "a b+c&d=e%41%?#;:@\"'<>[]{}|^`é€😀";
    const std::string value = inPath + "/\\n\t,${x}";
    const Results results =
        explore("$path = @" + scratchFile("path.txt", inPath) + "\n$v = @" + scratchFile("value.txt", value)
                    + "\n@header X-All: ${path}\n"
                      "/echo/${path}?q=${v}\n"
                      "POST /echo f=${v}&secret=${env:PASSWORD}\n"
                      "PUT /echo {\"inside\": \"<${v}>\", \"bare\": ${v}}\n  @json\n"
                      "POST /echo m=${v}\n  @file upload=notes.txt text/plain ${v}\n"
                      "DELETE /echo\n  @header X-Own: ${path}\n"
                      "@sequence captured\n  /edit?page=${v} <<page=input:page\n  /echo?c=${{page}}\n",
                6, {"--no-feedback"}, {{"PASSWORD", value}});
    CHECK_EXIT(results, 0);
    Json got = echoed();
    CHECK_EQUAL(got.size(), 6);
    CHECK_EQUAL(got[0]["path"], "/" + inPath);
    CHECK_EQUAL(got[0]["params"]["q"], Arguments{value});
    CHECK_EQUAL(got[1]["params"]["f"], Arguments{value});
    CHECK_EQUAL(got[1]["params"]["secret"], Arguments{value});
    CHECK_EQUAL(Json::parse(got[2].value("body", "")), Json{{"inside", "<" + value + ">"}, {"bare", value}});
    CHECK_EQUAL(got[3]["parts"]["m"]["text"], value);
    CHECK_EQUAL(got[3]["parts"]["upload"], Json{{"fileName", "notes.txt"}, {"text", value}});
    CHECK_EQUAL(got[4]["method"], "DELETE");
    CHECK_EQUAL(got[4]["headers"]["x-own"], inPath);
    CHECK_EQUAL(got[5]["params"]["c"], Arguments{value});
    for (Json& request : got) {
        CHECK_EQUAL(request["headers"]["x-all"], inPath);
        QVERIFY2(!contains(jsonText(request), "x-basquin"), jsonText(request).c_str());
    }
}

void TestExplore::literalTextGoesAsWritten()
{
    CHECK_EXIT(explore("$pair = a=1&b=2\nPOST /echo?x=p+q%20r&y=[é]&${raw:pair} text=two words", 1), 0);
    CHECK_EQUAL(echoed()[0]["params"],
                std::map<std::string, Arguments>{
                    {"x", {"p q r"}}, {"y", {"[é]"}}, {"a", {"1"}}, {"b", {"2"}}, {"text", {"two words"}}});
}

void TestExplore::sendsWhatSamplePrints()
{
    const std::string grammar = "$a = ~[a-z]{1,6} | <int>\n$b = x | ~[0-9]{3}\n/echo/one?a=${a}\nPOST "
                                "/echo/two?a=${b}\n/echo/three?a=${a}${b}\n";
    const auto sent = [&](const std::string& seed) {
        explore(grammar, 200, {"--no-feedback", "--seed", seed});
        std::string lines;
        for (Json& request : echoed())
            lines += request.value("method", "") + " /echo" + request.value("path", "")
                + "?a=" + request["params"]["a"][0].get<std::string>() + "\n";
        return lines;
    };
    const Ended sample = runBasquin({"sample", grammarOption(grammar)[1], "--count", "200", "--seed", "7"});
    CHECK_EQUAL(std::count(sample.out.begin(), sample.out.end(), '\n'), 200);
    CHECK_EQUAL(sent("7"), sample.out);
    QVERIFY(sent("8") != sample.out);
}

void TestExplore::nonceIsNewOnEveryFiring()
{
    for (int campaign = 0; campaign < 2; ++campaign)
        CHECK_EXIT(explore("$n = <nonce>\n@sequence twice\n  /echo?n=${n}\n  /echo?n=${n}", 10), 0);
    std::map<Json, int> uses;
    for (Json& request : echoed())
        ++uses[request["params"]["n"]];
    CHECK_EQUAL(uses.size(), 20);
    for (const auto& [nonce, count] : uses)
        CHECK_EQUAL(count, 2);
}

void TestExplore::feedbackKeepsInputsThatReachNewCode()
{
    const Results results =
        explore("$x = a | b | c | -1 | 0 | 2 | 3 | 5000 | <empty>\n/branch?x=${x}", 400, {"--strict-grammar"});
    CHECK_EXIT(results, 0);
    CHECK_EQUAL(results.at("/iterations"), 400);
    CHECK_EQUAL(results.at("/corpusSize"), 9 + 2); // a branch for each value, and the two cost records
}

void TestExplore::tellsRedirectLoopsFromChains()
{
    const Results results = explore("/loop\n/list\n/chain?n=20\n/chain?n=21", 4);
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.findings(), "redirect-loop GET /chain?n=21\nredirect-loop GET /loop");
    CHECK_EQUAL(results.at("/routes/0/requests"), 2);
    CHECK_EQUAL(results.at("/routes/1/statuses"), Json{{"302", 1}, {"200", 1}});
    CHECK_EQUAL(results.at("/routes/1/redirectTargets"), Json{{"/list?page=1", 1}});
    CHECK_EQUAL(results.at("/measurements/received"), results.at("/requests"));
}

void TestExplore::neverLeavesTheOrigin()
{
    const ScriptedServer other([](const auto& peer) { peer.respond(200); });
    const Results results = explore("/away?to=" + other.url() + "/x\n@sequence link\n  /edit?page=" + other.url()
                                        + "/y <<link=input:page\n  ${{link}}",
                                    2);
    CHECK_EXIT(results, 3); // a step was never sent
    CHECK_EQUAL(results.at("/requests"), 2);
    CHECK_EQUAL(results.at("/redirectTargets"), Json{{other.url() + "/x", 1}});
    CHECK_EQUAL(results.at("/captureMisses"), 1);
    CHECK_EQUAL(other.requests(), 0);
}

void TestExplore::skipsAndCountsStepsWithoutTheirCapture()
{
    const Results results = explore(
        "@sequence s\n  /gzip <<t=input:t <<absent=input:nothing\n  /echo/never?a=${{absent}}\n  /echo?t=${{t}}", 3);
    CHECK_EXIT(results, 3); // a step was never sent
    CHECK_EQUAL(results.at("/captureMisses"), 3);
    CHECK_EQUAL(results.at("/routes/1/captureMisses"), 3);
    CHECK_CONTAINS(results.out, "Line 3 could never be sent");
    Json got = echoed();
    CHECK_EQUAL(got.size(), 3);
    CHECK_EQUAL(got[2]["params"], Json{{"t", Arguments{"zipped"}}});
}

void TestExplore::honoursAcceptDeclarations()
{
    const Results results = explore("$page = ~[a-z]{6}\n@sequence save\n  /edit?page=${page} <<form=form:#edit\n  POST "
                                    "/save ${{form}}&text=new\n    @accept /view",
                                    70);
    Json tally = Json::parse(m_tomcat->get("/tally").body);
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.at("/redirectTargets"),
                Json{{"/view", tally["saved"]}, {"/conflict", tally["conflicts"]}, {"/login", tally["loggedOut"]}});
    CHECK_EQUAL(results.at("/writes/accepted"), tally["saved"]);
    CHECK_EQUAL(results.finding("silent-rejection", "POST /save")["count"], 70 - tally.value("saved", 0));
}

void TestExplore::logsInOncePerJarAndAgainWhenLoggedOut()
{
    // Triage tries the login, and looking for growth expires our sessions from time to time.
    const Arguments undisturbed{"--no-feedback", "--triage", "0s"};
    const Results steady = explore(login + "/account", 50, undisturbed);
    CHECK_EXIT(steady, 0);
    CHECK_EQUAL(steady.at("/routes/0/requests"), 1);
    CHECK_EQUAL(steady.at("/routes/2/statuses"), Json{{"200", 50}});

    // The logout's own redirect is declared, so only the next recipe finds out.
    const Results results = explore(
        login + "/logout\n  @accept /login\n@sequence after\n  /account <<id=regex:session.>(\\w+)\n  /echo?id=${{id}}",
        2, undisturbed);
    CHECK_EXIT(results, 0);
    CHECK_EQUAL(results.at("/routes/0/requests"), 2);
    CHECK_EQUAL(results.at("/routes/3/statuses"), Json{{"302", 1}, {"200", 1}});
    CHECK_EQUAL(echoed().size(), 1);
}

void TestExplore::failedLoginIsNoCleanRun()
{
    const Results results = explore(login + "/account", 50, {}, {{"PASSWORD", "not-the-password"}});
    CHECK_EXIT(results, 3);
    CHECK_CONTAINS(results.err, "the login failed: POST /login (line 3) was redirected to /login?error");
    CHECK_EQUAL(results.at("/routes/2/requests"), 0);

    const Results unset = explore(login + "/account", 1, {}, {});
    CHECK_EXIT(unset, 2);
    CHECK_CONTAINS(unset.err, "PASSWORD");
}

void TestExplore::storesNoSecret_data()
{
    QTest::addColumn<QString>("mode");
    QTest::addColumn<QString>("limit");
    QTest::newRow("explore") << "explore"
                             << "--iterations";
    QTest::newRow("load") << "load"
                          << "--requests";
}

void TestExplore::storesNoSecret()
{
    QFETCH(QString, mode);
    QFETCH(QString, limit);
    const Results results = runCampaign(
        Arguments{mode.toStdString(), limit.toStdString(), "120"}
            + target(login
                     + "@sequence leaky\n  /account <<token=input:_csrf\n  /echo?token=${{token}}\n  /secret-fail\n  "
                       "/fail?why=${{token}}+${env:PASSWORD}\n  /away?to=/view/${{token}}/${env:PASSWORD}"),
        {{"PASSWORD", password}});
    CHECK_EXIT(results, 1);
    CHECK_CONTAINS(results.finding("server-error", "GET /secret-fail")["facts"].value("Message", ""),
                   "session [redacted] token [redacted] password [redacted]");

    std::set<std::string> secrets{password, testToken};
    for (Json& request : echoed())
        secrets.insert({request["params"]["token"][0].get<std::string>(),
                        std::string(splitOnce(request["headers"].value("cookie", ""), '=').second)});
    QVERIFY(secrets.size() >= 4);
    std::string everything = results.text() + runBasquin({"report", results.folder}).out;
    for (const auto& file : std::filesystem::directory_iterator(results.folder))
        everything += contentsOf(file.path());
    for (const std::string& secret : secrets)
        QVERIFY2(!contains(everything, secret), secret.c_str());
}

void TestExplore::showsNoTypedPassword()
{
    const Results results = explore("POST /careless password=Typedzq7", 3);
    CHECK_EXIT(results, 1);
    const Ended replayed = runBasquin({"replay", results.folder, results.finding("server-error").at("id")});
    CHECK_EXIT(replayed, 1);
    CHECK_CONTAINS(replayed.out, "refused [redacted] as YT[redacted]");
    std::string everything = results.text() + replayed.text() + contentsOf(results.folder + "/summary.json")
        + runBasquin({"compare", results.folder, results.folder}).text();
    for (const char* format : {"text", "json", "html", "junit", "sarif", "csv"}) {
        const Ended report = runBasquin({"report", results.folder, "--format", format});
        CHECK_CONTAINS(report.out, "/careless");
        everything += report.out;
    }
    QVERIFY2(!contains(lowered(everything), "typedzq"), everything.c_str());
}

void TestExplore::neitherSearchNorCrawlDeletes()
{
    const Results results = explore("/notes", 400, {});
    CHECK_CONTAINS(m_tomcat->get("/notes").body, "deleted 0, exported");
    CHECK_CONTAINS(contentsOf(results.folder + "/learned.grammar"), " = delete\n#GET /notes?");

    const Ended draft = runBasquin({"import", "--url", m_tomcat->url, "--start", "/notes"});
    CHECK_CONTAINS(draft.out, "\n#/notes?op=delete\n");
    CHECK_CONTAINS(m_tomcat->get("/notes").body, "deleted 0,");
}

void TestExplore::softBudgetGoesOnAndHardBudgetStops_data()
{
    QTest::addColumn<QString>("kind");
    QTest::addColumn<QString>("option");
    QTest::addColumn<QString>("route");
    QTest::newRow("latency") << "latency"
                             << "--latency-ms=20"
                             << "/sleep?ms=40";
    QTest::newRow("heap") << "heap"
                          << "--heap-kb=1024"
                          << "/alloc?bytes=4000000";
}

void TestExplore::softBudgetGoesOnAndHardBudgetStops()
{
    QFETCH(QString, kind);
    QFETCH(QString, option);
    QFETCH(QString, route);
    for (const bool hard : {false, true}) {
        const Results results =
            explore(route.toStdString(), 20, {option.toStdString(), "--mode", hard ? "hard" : "soft"});
        CHECK_EXIT(results, 1);
        CHECK_EQUAL(results.findings(), (kind + " GET " + route).toStdString());
        CHECK_EQUAL(results.at("/state"), hard ? "stopped" : "finished");
        CHECK_EQUAL(results.at("/iterations"), hard ? 1 : 20);
    }
    const Results unbudgeted = explore(route.toStdString(), 3);
    CHECK_EXIT(unbudgeted, 0);
    CHECK_EQUAL(unbudgeted.at("/checks/" + kind.toStdString() + "/state"), "checked"); // against the default
}

void TestExplore::groupsErrorsByCauseAndReplaysThem()
{
    const Results results = explore("$why = <string>\n/fail?why=${why}\n/status?code=503\n/status?code=404", 90);
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.findings(), "server-error GET /fail?why=${why}\nserver-error GET /status?code=503");
    Json thrown = results.finding("server-error", "GET /fail");
    CHECK_EQUAL(thrown["count"], results.at("/statuses/500"));
    CHECK_EQUAL(thrown["stack"][0], "probe.FailServlet.service(FailServlet.java:12)");
    CHECK_CONTAINS(results.out, "Line 4 only ever got 404");
    const Ended replayed = runBasquin({"replay", results.folder, thrown["id"]});
    CHECK_EXIT(replayed, 1);
    CHECK_CONTAINS(replayed.out, "It still happens");
}

void TestExplore::countsRequestsThatTomcatRejects()
{
    const Results results = explore("$huge = ~x{9000}\n/trivial\n/echo/a%2Fb\n/echo?q=${huge}\n/trivial\n  @header "
                                    "X-Huge: ${huge}\nHEAD /page?kb=40",
                                    5);
    CHECK_EXIT(results, 0);
    CHECK_EQUAL(results.at("/statuses"), Json{{"200", 2}, {"400", 3}});
    CHECK_EQUAL(results.at("/measurements/missed"), 0);
    CHECK_EQUAL(results.count("/measurements/received") + results.count("/measurements/rejected"), 5);
}

QTEST_GUILESS_MAIN(TestExplore)
#include "tst_explore.moc"
