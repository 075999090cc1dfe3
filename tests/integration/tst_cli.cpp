#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/ScriptedServer.h"
#include "support/Tomcats.h"

#include <csignal>
#include <filesystem>

using namespace basquin;
using namespace basquin::test;
namespace fs = std::filesystem;

namespace {

int64_t jvmOf(const Process& process)
{
    const std::string pid = std::to_string(process.pid());
    return std::stoll(contentsOf("/proc/" + pid + "/task/" + pid + "/children"));
}

Arguments endless(const QString& mode, const std::string& url, const std::string& grammar = "/trivial")
{
    return Arguments{mode.toStdString(), "--url", url, "--duration", "4m", "--triage", "0s"} + grammarOption(grammar);
}

void addModes()
{
    QTest::addColumn<QString>("mode");
    QTest::newRow("explore") << "explore";
    QTest::newRow("load") << "load";
}

} // namespace

// How the program starts, refuses and ends.
class TestCli : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_tomcat = TestTomcat::serve("probe11"); }
    void cleanupTestCase() { m_tomcat.reset(); }

    void badUsageExitsTwo_data();
    void badUsageExitsTwo();
    void checkNamesThePlaceOfEachMistake();
    void unusableTargetExitsThree_data() { addModes(); }
    void unusableTargetExitsThree();
    void exploreNeedsAValve();
    void folderIsNeverUsedTwice();
    void interruptEndsWithASummary_data() { addModes(); }
    void interruptEndsWithASummary();
    void killedDriverLeavesAFolderAndNoJvm();
    void killedTargetIsAFinding_data() { addModes(); }
    void killedTargetIsAFinding();
    void progressIsLiveOnlyOnATerminal();
    void serveRefusesATakenPort();
    void serveExplainsAnApplicationThatCannotStart();
    void serveKeepsItsTokenPrivateAndPassesSettingsOn();
    void failedOutputIsAnError();
    void loadRefusesMoreUsersThanItCanConnect();

private:
    std::unique_ptr<TestTomcat> m_tomcat;
};

void TestCli::badUsageExitsTwo_data()
{
    QTest::addColumn<QString>("line");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* line, const char* message) { QTest::newRow(line) << line << message; };
    row("frobnicate", "frobnicate");
    row("explore URL GRAMMAR OUT", "give --duration or --iterations");
    row("explore GRAMMAR OUT --iterations 1", "give --url or --war");
    row("explore URL GRAMMAR OUT --iterations 1 --war x", "not both");
    row("explore URL GRAMMAR OUT --iterations 0", "a whole number from 1");
    row("explore URL GRAMMAR OUT --duration soon", "such as 500ms");
    row("explore URL GRAMMAR OUT --iterations 1 --latency-ms nan", "is not a number");
    row("explore URL GRAMMAR OUT --iterations 1 --context /x", "--war");
    row("explore --url localhost:80 GRAMMAR OUT --iterations 1", "is not a URL");
    row("explore --war absent.war GRAMMAR OUT --iterations 1", "cannot open absent.war");
    row("explore --war TEXT GRAMMAR OUT --iterations 1", "as a WAR");
    row("explore URL --grammar absent.grammar OUT --iterations 1", "absent.grammar");
    row("load URL GRAMMAR OUT --requests 1 --rate 0", "--rate");
    row("load URL --corpus absent OUT --requests 1", "absent");
    row("report absent", "not a campaign folder");
    row("serve /", "has no WEB-INF");
}

void TestCli::badUsageExitsTwo()
{
    QFETCH(QString, line);
    QFETCH(QString, message);
    const std::string folder = scratchPath("out");
    const std::map<QString, Arguments> shorthand{{"URL", {"--url", m_tomcat->url}},
                                                 {"GRAMMAR", grammarOption("/trivial")},
                                                 {"OUT", {"--out", folder}},
                                                 {"TEXT", {scratchFile("text.war", "not a zip")}}};
    Arguments arguments;
    for (const QString& word : line.split(' '))
        arguments = arguments + (shorthand.contains(word) ? shorthand.at(word) : Arguments{word.toStdString()});
    const Ended ended = runBasquin(arguments);
    CHECK_EXIT(ended, 2);
    CHECK_CONTAINS(ended.err, message.toStdString());
    CHECK_EQUAL(ended.out, "");
    QVERIFY(!fs::exists(folder));
}

void TestCli::checkNamesThePlaceOfEachMistake()
{
    const std::string file = scratchFile("bad.grammar", "$a = <itn>\n/x?b=${b}\n");
    const Ended bad = runBasquin({"check", file});
    CHECK_EXIT(bad, 2);
    CHECK_CONTAINS(bad.err, file + ":1:6: error: ");
    CHECK_CONTAINS(bad.err, file + ":2:6: error: ");
    const Ended good = runBasquin({"check", inSource("grammars/demo/shop.grammar")});
    CHECK_EXIT(good, 0);
    CHECK_EQUAL(good.err, "");
}

void TestCli::unusableTargetExitsThree()
{
    QFETCH(QString, mode);
    const ClosedPort closed;
    const Results refused = runCampaign(endless(mode, closed.url()));
    CHECK_EXIT(refused, 3);
    CHECK_CONTAINS(refused.err, "cannot reach " + closed.url());

    const Results wrongToken = runCampaign(endless(mode, m_tomcat->url), {{"BASQUIN_TOKEN", "another"}});
    CHECK_EXIT(wrongToken, 3);
    CHECK_CONTAINS(wrongToken.err, "refused the token");
}

void TestCli::exploreNeedsAValve()
{
    const ScriptedServer plain([](const auto& peer) { peer.respond(200); });
    const Results results = runCampaign(endless("explore", plain.url()));
    CHECK_EXIT(results, 3);
    CHECK_CONTAINS(results.err, "there is no Basquin valve");
    CHECK_EQUAL(plain.requests(), 0);

    const Results noToken = runCampaign(endless("explore", m_tomcat->url), {{"BASQUIN_TOKEN", ""}});
    CHECK_EXIT(noToken, 3);
    CHECK_CONTAINS(noToken.err, "set BASQUIN_TOKEN");
}

void TestCli::folderIsNeverUsedTwice()
{
    const Arguments once = endless("explore", m_tomcat->url) + Arguments{"--iterations", "1"};
    const Results first = runCampaign(once);
    CHECK_EXIT(first, 0);
    const Ended second = runBasquin(once + Arguments{"--out", first.folder});
    CHECK_EXIT(second, 2);
    CHECK_CONTAINS(second.err, "holds a campaign already");
    CHECK_EQUAL(readSummary(first.folder), first.summary);
    CHECK_EQUAL(Json::parse(runBasquin({"report", first.folder, "--format", "json"}).out), first.summary);
}

void TestCli::interruptEndsWithASummary()
{
    QFETCH(QString, mode);
    RunningCampaign campaign(endless(mode, m_tomcat->url));
    campaign.awaitRequests();
    campaign.process.signal(SIGINT);
    const Results results = campaign.wait(std::chrono::minutes(1));
    CHECK_EXIT(results, 3);
    CHECK_EQUAL(results.at("/state"), "stopped");
    CHECK_EQUAL(results.at("/statuses/200"), results.count("/requests"));
    CHECK_CONTAINS(results.out, withThousands(results.count("/requests")));
}

void TestCli::killedDriverLeavesAFolderAndNoJvm()
{
    const std::string temporary = scratchPath("tmp");
    fs::create_directory(temporary);
    RunningCampaign campaign(Arguments{"explore", "--war", testApplication("probe11"), "--duration", "4m"}
                                 + grammarOption("/trivial\n/fail"),
                             {{"TMPDIR", temporary}});
    QVERIFY(eventually([&] { return !readSummary(campaign.folder)["findings"].empty(); }));
    const int64_t jvm = jvmOf(campaign.process);
    QVERIFY(isAlive(jvm) && !fs::is_empty(temporary));
    campaign.process.signal(SIGKILL);
    CHECK_EXIT(campaign.wait(), 128 + SIGKILL);

    const Ended report = runBasquin({"report", campaign.folder, "--format", "json"});
    CHECK_EXIT(report, 0);
    Json stored = Json::parse(report.out);
    CHECK_EQUAL(stored["state"], "interrupted");
    CHECK_EQUAL(stored["findings"][0]["route"], "GET /fail");
    QVERIFY(eventually([&] { return !isAlive(jvm); }));
    QVERIFY(fs::is_empty(temporary));
}

void TestCli::killedTargetIsAFinding()
{
    QFETCH(QString, mode);
    const auto doomed = TestTomcat::serve("probe11");
    RunningCampaign campaign(endless(mode, doomed->url));
    campaign.awaitRequests();
    kill(static_cast<pid_t>(doomed->jvmPid), SIGKILL);
    const Results results = campaign.wait(std::chrono::minutes(1));
    CHECK_EXIT(results, 1);
    QVERIFY2(!results.finding("target-down").is_null(), results.out.c_str());
    QVERIFY(!results.at("/failures").empty());

    const Ended served = doomed->process->wait();
    CHECK_EXIT(served, 3);
    CHECK_CONTAINS(served.err, "the JVM ended with code 137");
}

void TestCli::progressIsLiveOnlyOnATerminal()
{
    const Arguments brief = endless("explore", m_tomcat->url) + Arguments{"--iterations", "5"};
    const Results piped = runCampaign(brief);
    CHECK_CONTAINS(piped.err, "Exploring…\n");
    CHECK_EQUAL(piped.text().find_first_of("\r\033"), std::string::npos);

    const std::string command =
        "'" + joined(Arguments{basquinProgram()} + brief + Arguments{"--out", scratchPath("out")}, "' '") + "'";
    const Ended onTerminal =
        Process("script", {"--quiet", "--return", "--command", command, scratchPath("typescript")}).wait();
    CHECK_EXIT(onTerminal, 0);
    CHECK_CONTAINS(onTerminal.out, "Exploring…\r\033[K");
}

void TestCli::serveRefusesATakenPort()
{
    const ScriptedServer occupant([](const auto& peer) { peer.respond(200); });
    const Ended ended = runBasquin({"serve", testApplication("probe11"), "--port", occupant.port()});
    CHECK_EXIT(ended, 2);
    CHECK_CONTAINS(ended.err, "cannot listen on port " + occupant.port());
}

void TestCli::serveExplainsAnApplicationThatCannotStart()
{
    const std::string broken = scratchPath("broken");
    fs::create_directories(broken + "/WEB-INF");
    fs::copy(scratchFile("web.xml",
                         "<web-app><listener><listener-class>gone.Listener</listener-class></listener></web-app>"),
             broken + "/WEB-INF/web.xml");
    const Ended ended = runBasquin({"serve", broken, "--port", "0"});
    CHECK_EXIT(ended, 3);
    CHECK_CONTAINS(ended.err, "failed to deploy");
    CHECK_CONTAINS(ended.err, "gone.Listener");
}

void TestCli::serveKeepsItsTokenPrivateAndPassesSettingsOn()
{
    const std::string file = scratchPath("config") + "/token";
    const Pairs fromFile{{"BASQUIN_TOKEN", ""}, {"BASQUIN_TOKEN_FILE", file}};
    const auto tomcat = TestTomcat::serve("probe11", {"--jvm=-Dshop.colour=red", "--env", "SHOP_SIZE=9"}, fromFile);
    QCOMPARE(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    const std::string jvm = "/proc/" + std::to_string(tomcat->jvmPid);
    CHECK_CONTAINS(contentsOf(jvm + "/cmdline"), "-Dshop.colour=red");
    CHECK_CONTAINS(contentsOf(jvm + "/environ"), "SHOP_SIZE=9");
    QVERIFY(!contains(contentsOf(jvm + "/cmdline") + tomcat->process->output(), contentsOf(file)));

    const Arguments brief = endless("explore", tomcat->url) + Arguments{"--iterations", "1"};
    const Results shared = runCampaign(brief, fromFile);
    CHECK_EXIT(shared, 0);
    fs::permissions(file, fs::perms::others_read, fs::perm_options::add);
    CHECK_CONTAINS(runCampaign(brief, fromFile).err, "chmod 600");

    tomcat->process->signal(SIGINT);
    CHECK_EXIT(tomcat->process->wait(), 0);
    QVERIFY(!isAlive(tomcat->jvmPid));
}

void TestCli::failedOutputIsAnError()
{
    const Ended ended =
        Process("sh", {"-c", "exec \"$@\" >/dev/full", "sh", basquinProgram(), "sample", grammarOption("/x")[1]})
            .wait();
    CHECK_EXIT(ended, 3);
    CHECK_CONTAINS(ended.err, "cannot write");
}

void TestCli::loadRefusesMoreUsersThanItCanConnect()
{
    const Ended ended = Process("prlimit",
                                Arguments{"--nofile=100", basquinProgram()} + endless("load", m_tomcat->url)
                                    + Arguments{"--concurrency", "100", "--out", scratchPath("out")})
                            .wait();
    CHECK_EXIT(ended, 2);
    CHECK_CONTAINS(ended.err, "ulimit -n");
}

QTEST_GUILESS_MAIN(TestCli)
#include "tst_cli.moc"
