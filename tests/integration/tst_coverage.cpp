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

const std::string branches = "$x = a | b | <int> | <string> | <empty>\n/branch?x=${x}\n";

Arguments exploring(const TestTomcat& tomcat, const std::string& grammar)
{
    return Arguments{"explore", "--url", tomcat.url, "--no-feedback", "--triage", "0s"} + grammarOption(grammar);
}

void runJacoco(const Arguments& arguments)
{
    const Ended ended =
        Process(javaProgram(), Arguments{"-jar", inBuild("valve/maven/tools/org.jacoco.cli-nodeps.jar")} + arguments)
            .wait();
    if (ended.exitCode != 0)
        throw std::runtime_error(ended.text());
}

// Covered and total instructions.
std::pair<int64_t, int64_t> jacocoReport(const std::string& exec, const std::string& application)
{
    const std::string csv = scratchPath("report.csv");
    runJacoco({"report", exec, "--classfiles", application + "/WEB-INF/classes", "--csv", csv});
    int64_t covered = 0;
    int64_t missed = 0;
    const std::string rows = contentsOf(csv);
    for (const auto row : split(trimmed(splitOnce(rows, '\n').second), '\n')) {
        if (const auto cells = split(row, ','); cells.size() > 4) {
            missed += parseInteger(cells[3]).value();
            covered += parseInteger(cells[4]).value();
        }
    }
    return {covered, covered + missed};
}

std::pair<int64_t, int64_t> coverageOf(const Results& results)
{
    return {results.count("/coverage/covered"), results.count("/coverage/total")};
}

void pack(const std::string& archive, const std::string& folder)
{
    const Ended ended =
        Process("jar", {"--create", "--file", archive, "-C", folder, "."}, {{"LC_ALL", "C.UTF-8"}}).wait();
    if (ended.exitCode != 0)
        throw std::runtime_error(ended.text());
}

} // namespace

class TestCoverage : public QObject {
    Q_OBJECT

private slots:
    void equalsJacocosOwnReport();
    void campaignsKeepTheirOwn();
    void findsWhatRanAmongManyClasses_data();
    void findsWhatRanAmongManyClasses();
    void findsClassesInAJarOfAPackedWar();
    void exploresTomcatsExamples();
};

void TestCoverage::equalsJacocosOwnReport()
{
    const std::string port = std::to_string(parseOrigin(ClosedPort().url())->port);
    const auto tomcat =
        TestTomcat::stock("probe11", "/shop",
                          {nativeAgentOption(), jacocoAgentOption("output=tcpserver,address=127.0.0.1,port=" + port)});
    const Results results =
        runCampaign(exploring(*tomcat, branches + "/fail?why=${x}\n/chain?n=2\nPOST /echo a=${x}\n/flushed")
                    + Arguments{"--iterations", "300"});
    CHECK_EXIT(results, 1);
    CHECK_BETWEEN(results.number("/coverage/covered"), results.number("/coverage/atStart") + 100,
                  results.number("/coverage/total") - 100);

    // Not the dump at exit, which would hold the servlets' destroy methods too.
    const std::string agentsOwn = scratchPath("agent.exec");
    runJacoco({"dump", "--address", "127.0.0.1", "--port", port, "--destfile", agentsOwn});
    CHECK_EQUAL(coverageOf(results), jacocoReport(agentsOwn, testApplication("probe11")));
    CHECK_EQUAL(coverageOf(results), jacocoReport(results.folder + "/jacoco.exec", testApplication("probe11")));
}

void TestCoverage::campaignsKeepTheirOwn()
{
    const auto tomcat = TestTomcat::serve("probe9");
    const Arguments narrow = exploring(*tomcat, "/trivial") + Arguments{"--iterations", "300"};
    const Arguments wide = exploring(*tomcat, "$x = a | b | 0 | 7 | <empty>\n/branch?x=${x}");
    // A servlet is constructed only once, by whichever request comes first.
    tomcat->get("/trivial");
    tomcat->get("/branch");
    const Results narrowAlone = runCampaign(narrow);
    const Results wideAlone = runCampaign(wide + Arguments{"--iterations", "300"});
    QVERIFY(coverageOf(wideAlone) > coverageOf(narrowAlone));
    QVERIFY(narrowAlone.count("/coverage/covered") > narrowAlone.count("/coverage/atStart"));

    tomcat->get("/page?kb=1");
    const Results narrowAfter = runCampaign(narrow);
    CHECK_EQUAL(narrowAfter.at("/coverage"), narrowAlone.at("/coverage"));

    RunningCampaign background(wide + Arguments{"--duration", "2m"});
    background.awaitRequests();
    const Results narrowMeanwhile = runCampaign(narrow);
    QVERIFY(eventually([&] { return readSummary(background.folder)["requests"] > 300; }));
    background.process.signal(SIGINT);
    const Results wideMeanwhile = background.wait();
    CHECK_EXIT(narrowMeanwhile, 0);
    CHECK_EQUAL(wideMeanwhile.at("/state"), "stopped");
    CHECK_EQUAL(narrowMeanwhile.at("/coverage"), narrowAlone.at("/coverage"));
    CHECK_EQUAL(wideMeanwhile.at("/coverage"), wideAlone.at("/coverage"));
}

void TestCoverage::findsWhatRanAmongManyClasses_data()
{
    QTest::addColumn<bool>("marked");
    QTest::addColumn<QString>("mode");
    QTest::newRow("explore") << true << "explore";
    QTest::newRow("load") << true << "load";
    QTest::newRow("explore with no native agent") << false << "explore";
}

// The errand is run by a thread that never enters a method again, and so leaves no mark.
void TestCoverage::findsWhatRanAmongManyClasses()
{
    QFETCH(const bool, marked);
    QFETCH(const QString, mode);
    const std::string application = largeApplication(300);
    const std::string port = std::to_string(parseOrigin(ClosedPort().url())->port);
    const Arguments jacoco{jacocoAgentOption("includes=large.*,output=tcpserver,address=127.0.0.1,port=" + port)};
    const auto tomcat = TestTomcat::stock(application, "", marked ? Arguments{nativeAgentOption()} + jacoco : jacoco);
    const Results results = runCampaign(
        Arguments{mode.toStdString(), "--url", tomcat->url, "--duration", "2s", "--triage", "0s"}
        + grammarOption("$n = 0 | 127 | 128 | 299\n$q = ab | abcdef\n/part?n=${n}&q=${q}\n/errand")
        + (mode == "load" ? Arguments{"--warmup", "0s", "--concurrency", "1"} : Arguments{"--strict-grammar"}));
    QVERIFY2(results.count("/coverage/covered") > results.count("/coverage/atStart") + 100, results.text().c_str());

    const std::string agentsOwn = scratchPath("agent.exec");
    runJacoco({"dump", "--address", "127.0.0.1", "--port", port, "--destfile", agentsOwn});
    CHECK_EQUAL(coverageOf(results), jacocoReport(agentsOwn, application));
}

void TestCoverage::findsClassesInAJarOfAPackedWar()
{
    const std::string folder = scratchPath("unpacked");
    fs::create_directories(folder + "/WEB-INF/lib");
    fs::copy(testApplication("probe9") + "/WEB-INF/web.xml", folder + "/WEB-INF");
    pack(folder + "/WEB-INF/lib/probe.jar", testApplication("probe9") + "/WEB-INF/classes");
    const std::string war = scratchPath("my app é.war");
    pack(war, folder);

    const Results results =
        runCampaign(Arguments{"explore", "--war", war, "--include", "probe", "--iterations", "50", "--triage", "0s"}
                    + grammarOption(branches));
    CHECK_EXIT(results, 0);
    CHECK_CONTAINS(results.at("/target/server"), "Tomcat/9.");
    QVERIFY(results.count("/coverage/covered") > results.count("/coverage/atStart"));
    CHECK_EQUAL(coverageOf(results), jacocoReport(results.folder + "/jacoco.exec", testApplication("probe9")));
}

void TestCoverage::exploresTomcatsExamples()
{
    const std::string examples = "/usr/share/tomcat10-examples/examples";
    const Results results = runCampaign({"explore", "--war", examples, "--context", "/examples", "--grammar",
                                         inSource("grammars/tomcat-examples/examples.grammar"), "--iterations", "400",
                                         "--timeout", "60s", "--triage", "0s"});
    QVERIFY2(results.exitCode <= 1, results.text().c_str());
    CHECK_EQUAL(results.at("/problem"), nullptr);
    CHECK_EQUAL(results.at("/iterations"), 400);
    CHECK_EQUAL(results.at("/measurements/missed"), 0);
    CHECK_EQUAL(results.at("/measurements/received"), results.at("/requests"));
    for (Json& route : results.at("/routes"))
        QVERIFY2(route["requests"] > 0 && !route["statuses"].contains("404"), jsonText(route).c_str());
    QVERIFY(results.count("/coverage/covered") > 2 * results.count("/coverage/atStart"));
    CHECK_EQUAL(coverageOf(results), jacocoReport(results.folder + "/jacoco.exec", examples));
}

QTEST_GUILESS_MAIN(TestCoverage)
#include "tst_coverage.moc"
