#include "common/Files.h"
#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/ScriptedServer.h"
#include "support/Tomcats.h"

#include <filesystem>

using namespace basquin;
using namespace basquin::test;
namespace fs = std::filesystem;

namespace {

// "--baseline FILE", for a new file with that campaign's findings.
Arguments baselineOf(const Results& results)
{
    const std::string file = scratchPath("baseline.json");
    const Ended ended = runBasquin({"baseline", results.folder, file});
    if (ended.exitCode != 0)
        throw std::runtime_error(ended.text());
    return {"--baseline", file};
}

} // namespace

// What CI uses: baselines, project files and comparison.
class TestGating : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_tomcat = TestTomcat::serve("probe11"); }
    void cleanupTestCase() { m_tomcat.reset(); }

    void onlyNewFindingsFail_data();
    void onlyNewFindingsFail();
    void knownFindingExcusesOnlyItsOwnFailures();
    void knownFindingDoesNotStopAHardRunInProcess();
    void flagsOverrideTheProject();
    void projectSaysWhatIsMissing();
    void compareTellsGoneFromNotRetested();

private:
    Arguments campaign(const std::string& mode, const std::string& grammar) const
    {
        return Arguments{mode, "--url", m_tomcat->url, mode == "load" ? "--requests" : "--iterations", "40"}
        + Arguments{"--triage", "0s", "--off", "cold-start,retention,descriptor-leak,class-leak"}
        + grammarOption(grammar);
    }

    std::unique_ptr<TestTomcat> m_tomcat;
};

void TestGating::onlyNewFindingsFail_data()
{
    QTest::addColumn<QString>("mode");
    QTest::newRow("explore") << "explore";
    QTest::newRow("load") << "load";
}

void TestGating::onlyNewFindingsFail()
{
    QFETCH(QString, mode);
    const Arguments failing = campaign(mode.toStdString(), "/trivial\n/fail");
    const Results first = runCampaign(failing);
    CHECK_EXIT(first, 1);
    const Arguments baseline = baselineOf(first);

    const Results again = runCampaign(failing + baseline + Arguments{"--hard", "server-error"});
    CHECK_EXIT(again, 0);
    CHECK_EQUAL(again.at("/state"), "finished");
    CHECK_EQUAL(again.at("/findings/0/known"), true);
    CHECK_CONTAINS(again.out, ", known)");

    const Results more = runCampaign(campaign(mode.toStdString(), "/status?code=503\n/fail") + baseline);
    CHECK_EXIT(more, 1);
    CHECK_EQUAL(more.at("/findings/0/route"), "GET /status?code=503");

    Json file = Json::parse(contentsOf(baseline[1]));
    const std::string id = first.at("/findings/0/id");
    file["findings"][id].update({{"state", "fixed"}, {"note", "in 2.1"}});
    QVERIFY(!writeFile(baseline[1], jsonText(file)));
    const Ended added = runBasquin({"baseline", more.folder, baseline[1]});
    CHECK_CONTAINS(added.out, "Added 1 fault");
    CHECK_CONTAINS(added.out, "It is marked fixed, so it still fails a run.");
    CHECK_EQUAL(Json::parse(contentsOf(baseline[1]))["findings"][id], file["findings"][id]);
    CHECK_EXIT(runCampaign(failing + baseline), 1);
}

void TestGating::knownFindingExcusesOnlyItsOwnFailures()
{
    const ScriptedServer server([](const auto& peer) {
        peer.target == "/drop" ? peer.reset() : peer.respond(peer.target == "/a" ? 200 : 500);
    });
    const Arguments load{"load", "--url", server.url(), "--requests", "60", "--latency-ms", "0", "--triage", "0s"};
    const Arguments baseline = baselineOf(runCampaign(load + grammarOption("/a\n/broken\n/drop")));
    CHECK_EXIT(runCampaign(load + baseline + grammarOption("/a\n/broken")), 0);
    const Results dropped = runCampaign(load + baseline + grammarOption("/a\n/broken\n/drop"));
    CHECK_EXIT(dropped, 3);
    CHECK_CONTAINS(dropped.err, "no finding says why");
}

void TestGating::knownFindingDoesNotStopAHardRunInProcess()
{
    const Arguments run{"run",          "targets.Tidy", "--classpath",  inBuild("tests/apps/targets"),
                        "--iterations", "12",           "--latency-ms", "0",
                        "--mode",       "hard",         "--off",        "cold-start"};
    const Results first = runCampaign(run);
    CHECK_EXIT(first, 1);
    const Results again = runCampaign(run + baselineOf(first));
    CHECK_EXIT(again, 0);
    CHECK_EQUAL(again.count("/iterations"), 12);
}

void TestGating::flagsOverrideTheProject()
{
    const std::string folder = scratchPath("project");
    fs::create_directory(folder);
    const std::string project = folder + "/p.basquin.json";
    QVERIFY(!writeFile(folder + "/p.grammar", "/fail"));
    QVERIFY(!writeFile(project,
                       R"({"formatVersion": 1, "grammar": "p.grammar", "target": {"url": ")" + m_tomcat->url + R"("},
        "seed": 5, "triageSeconds": 0, "modes": {"cold-start": "off"},
        "explore": {"iterations": 7}, "load": {"requests": 9, "concurrency": 2}})"));

    CHECK_EXIT(runBasquin({"explore", "--project", project}), 1);
    const std::string dated = fs::directory_iterator(folder + "/p-campaigns")->path();
    CHECK_EQUAL(readSummary(dated)["iterations"], 7);
    CHECK_EQUAL(readSummary(dated)["seed"], 5);

    CHECK_EXIT(runBasquin({"baseline", dated, folder + "/p.baseline.json"}), 0);
    const Results explored = runCampaign({"explore", "--seed", "6", "--project", project, "--iterations", "11"});
    CHECK_EXIT(explored, 0);
    CHECK_EQUAL(explored.count("/iterations"), 11);
    CHECK_EQUAL(explored.count("/seed"), 6);

    const Results loaded = runCampaign({"load", "--concurrency", "3", "--project", project});
    CHECK_EXIT(loaded, 0);
    CHECK_EQUAL(loaded.count("/requests"), 9);
    CHECK_EQUAL(loaded.count("/load/concurrency"), 3);
}

void TestGating::projectSaysWhatIsMissing()
{
    const auto error = [](const std::string& members, const Arguments& more, const Pairs& environment = {}) {
        const std::string project = scratchFile("p.basquin.json", R"({"formatVersion": 1, )" + members + "}");
        const Results results = runCampaign(Arguments{"explore", "--project", project} + more, environment);
        return results.exitCode == 2 ? results.err : "it exited with " + std::to_string(results.exitCode);
    };
    const std::string war = R"("target": {"war": ")" + testApplication("probe11") + R"(", "env": ["GATING_UNSET"]})";
    const Arguments brief = grammarOption("/trivial") + Arguments{"--iterations", "1"};
    CHECK_CONTAINS(error(R"("sead": 1)", brief), "p.basquin.json: sead: unknown key");
    CHECK_CONTAINS(error(R"("seed": 1)", brief), "give --url or --war");
    CHECK_CONTAINS(error(war, grammarOption("/trivial")), "give --duration or --iterations");
    CHECK_CONTAINS(error(war, brief + Arguments{"--url", m_tomcat->url, "--context", "/x"}), "requires --war");
    CHECK_CONTAINS(error(war, brief + Arguments{"--baseline", "absent.json"}), "'absent.json' is not a file");
    CHECK_CONTAINS(error(war, brief), "need GATING_UNSET from the environment");

    // The JVM's complaint shows what it was given.
    const Results filled =
        runCampaign(Arguments{"explore", "--war", testApplication("probe11"), "--jvm=-XX:+${env:GATING_FLAG}"} + brief,
                    {{"GATING_FLAG", "NoSuchFlag"}});
    CHECK_CONTAINS(filled.err, "'NoSuchFlag'");
}

void TestGating::compareTellsGoneFromNotRetested()
{
    const std::string status = "\n/status?code=${code}\n";
    // The search would make up other codes, each a finding of its own.
    const Results before =
        runCampaign(campaign("explore", "$code = 503" + status + "/fail\n/loop") + Arguments{"--strict-grammar"});
    const Results after = runCampaign(campaign("explore", "$code = 204" + status + "/fail\n/status?code=502")
                                      + Arguments{"--strict-grammar"});
    const Ended compared = runBasquin({"compare", before.folder, after.folder, "--format", "json"});
    CHECK_EXIT(compared, 1);
    Json json = Json::parse(compared.out);
    CHECK_EQUAL(json["new"][0]["route"], "GET /status?code=502");
    CHECK_EQUAL(json["gone"], Json::array());
    CHECK_EQUAL(json["unchanged"][0]["route"], "GET /fail");
    CHECK_CONTAINS(json["notRetested"][0]["reason"], "its input was not sent");
    CHECK_EQUAL(json["notRetested"][1]["route"], "GET /loop");
    CHECK_EQUAL(json["coverage"]["after"]["covered"], after.at("/coverage/covered"));
    CHECK_EQUAL(json["routes"][0]["before"]["latencyMs"]["p99"], before.at("/routes/0/latencyMs/p99"));

    const Ended same = runBasquin({"compare", after.folder, after.folder});
    CHECK_EXIT(same, 0);
    CHECK_CONTAINS(same.out, "0 new, 0 gone, 0 changed, 2 unchanged");
}

QTEST_GUILESS_MAIN(TestGating)
#include "tst_gating.moc"
