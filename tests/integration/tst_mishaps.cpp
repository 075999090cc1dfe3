#include "common/Files.h"
#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/Services.h"
#include "support/Tomcats.h"

#include <csignal>
#include <filesystem>
#include <sys/resource.h>

using namespace basquin;
using namespace basquin::test;
namespace fs = std::filesystem;

// What goes wrong around a campaign. tst_cli has the kills, the taken port and folder, and the WAR that cannot start.
class TestMishaps : public QObject {
    Q_OBJECT

private slots:
    void restartedTargetIsAFinding_data();
    void restartedTargetIsAFinding();
    void fullDiskEndsItAndKeepsWhatWasStored();
    void damagedFolderIsNamedAndLeftAlone();
    void missingJavaIsNamed();
    void installedTreeRunsFromAnyPath();
};

void TestMishaps::restartedTargetIsAFinding_data()
{
    QTest::addColumn<QString>("mode");
    QTest::newRow("explore") << "explore";
    QTest::newRow("load") << "load";
}

void TestMishaps::restartedTargetIsAFinding()
{
    QFETCH(QString, mode);
    const Arguments serve{"serve", testApplication("probe11"), "--port", freePort()};
    auto tomcat = std::make_unique<Process>(basquinProgram(), serve);
    RunningCampaign campaign(
        Arguments{mode.toStdString(), "--url", tomcat->awaitOutput(R"(at (http\S+)\n)"), "--duration", "4m"}
        + grammarOption("/trivial"));
    campaign.awaitRequests();
    campaign.process.signal(SIGSTOP); // so that it never sees the port closed
    tomcat.reset();
    tomcat = std::make_unique<Process>(basquinProgram(), serve);
    tomcat->awaitOutput("Serving");
    campaign.process.signal(SIGCONT);

    const Results results = campaign.wait(std::chrono::minutes(1));
    CHECK_EXIT(results, 1);
    CHECK_CONTAINS(results.finding("target-down").dump(), "restarted");
    QVERIFY(results.count("/statuses/200") > 0);
}

// A limit on the size of files fails a write part-way as a full disk does, and needs no privilege.
void TestMishaps::fullDiskEndsItAndKeepsWhatWasStored()
{
    const auto tomcat = TestTomcat::serve("probe11");
    const std::string folder = scratchPath("campaign");
    Process driver("sh",
                   Arguments{"-c", "trap '' XFSZ; exec \"$@\"", "sh", basquinProgram(), "explore", "--url", tomcat->url,
                             "--duration", "4m", "--out", folder}
                       + grammarOption("/trivial\n/fail"));
    QVERIFY(eventually([&] { return !readSummary(folder)["findings"].empty(); }));
    const rlimit full{4096, 4096};
    QCOMPARE(prlimit(static_cast<pid_t>(driver.pid()), RLIMIT_FSIZE, &full, nullptr), 0);

    const Ended ended = driver.wait(std::chrono::minutes(1));
    CHECK_EXIT(ended, 1);
    CHECK_CONTAINS(ended.text(), "cannot write " + folder);
    CHECK_CONTAINS(ended.out, "GET /fail");
    CHECK_EQUAL(readSummary(folder)["findings"][0]["route"], "GET /fail");
    CHECK_EQUAL(Json::parse(runBasquin({"report", folder, "--format", "json"}).out)["findings"][0]["route"],
                "GET /fail");
}

void TestMishaps::damagedFolderIsNamedAndLeftAlone()
{
    const std::string sound = inSource("tests/fixtures/format-1/campaign");
    const std::string database = contentsOf(sound + "/campaign.sqlite");
    std::string newer = database;
    newer.at(63) = 99; // SQLite's header has user_version there
    std::string garbled = database;
    replaceAll(garbled, "\"steps\":[", "\"steps\":{");
    for (const auto& [bytes, message] : Pairs{{newer, "from a newer Basquin"},
                                              {database.substr(0, database.size() / 2), "summary.json beside it"},
                                              {"", "summary.json beside it"},
                                              {garbled, "summary.json beside it"}}) {
        const std::string folder = scratchPath("damaged");
        fs::copy(sound, folder);
        QVERIFY(!writeFile(folder + "/campaign.sqlite", bytes));
        for (const Arguments& command :
             std::vector<Arguments>{{"report", folder},
                                    {"compare", folder, folder},
                                    {"replay", folder, "abc"},
                                    Arguments{"explore", "--war", testApplication("probe11"), "--iterations", "1",
                                              "--resume", "--out", folder}
                                        + grammarOption("/")}) {
            const Ended ended = runBasquin(command);
            CHECK_EXIT(ended, 2);
            CHECK_CONTAINS(ended.err, folder);
            CHECK_CONTAINS(ended.err, message);
        }
        QVERIFY(contentsOf(folder + "/campaign.sqlite") == bytes);
        CHECK_EQUAL(readSummary(folder), readSummary(sound));
    }
}

void TestMishaps::missingJavaIsNamed()
{
    for (const Pairs& environment :
         {Pairs{{"PATH", "/nowhere"}, {"JAVA_HOME", ""}}, Pairs{{"JAVA_HOME", "/nowhere"}}}) {
        const Results results = runCampaign({"demo"}, environment);
        CHECK_EXIT(results, 2);
        CHECK_CONTAINS(results.err, "install Java 17 or later");
        QVERIFY(!fs::exists(results.folder));
    }
}

void TestMishaps::installedTreeRunsFromAnyPath()
{
    const std::string installed = scratchPath("installed");
    CHECK_EXIT(Process("cmake", {"--install", inBuild(""), "--prefix", installed}).wait(), 0);
    const std::string place = scratchPath("Zoë's 100% 店");
    fs::rename(installed, place);
    fs::copy(testApplication("probe11"), place + "/äpp one", fs::copy_options::recursive);
    QVERIFY(!writeFile(place + "/wörds 1.txt", "a\nb\n"));
    QVERIFY(!writeFile(place + "/grämmar 1", "$x = @wörds 1.txt\n/branch?x=${x}\n/fail"));
    for (const std::string locale : {"C.UTF-8", "C"}) {
        const std::string folder = place + "/résults " + locale;
        const Pairs environment{{"LC_ALL", locale}, {"TMPDIR", place}};
        const auto run = [&](const Arguments& arguments) {
            return Process(place + "/bin/basquin", arguments, environment).wait();
        };
        CHECK_EXIT(run({"explore", "--war", place + "/äpp one", "--grammar", place + "/grämmar 1", "--iterations", "20",
                        "--triage", "0s", "--off", "cold-start", "--out", folder}),
                   1);
        Json summary = readSummary(folder);
        QVERIFY(summary["coverage"]["covered"] > summary["coverage"]["atStart"]);
        CHECK_EQUAL(summary["target"]["threadTracking"], "jvmti");
        CHECK_EXIT(run({"replay", folder, summary["findings"][0]["id"]}), 1);
    }

    const auto completed = [&](const std::string& words) {
        return Process("bash",
                       {"-c",
                        ". \"$1\"/share/bash-completion/completions/basquin; COMP_WORDS=(\"$1\"/bin/basquin " + words
                            + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _basquin; echo \"${COMPREPLY[*]}\"",
                        "bash", place})
            .wait()
            .out;
    };
    CHECK_EQUAL(completed("exp"), "explore\n");
    CHECK_EQUAL(completed("load --conc"), "--concurrency\n");
}

QTEST_GUILESS_MAIN(TestMishaps)
#include "tst_mishaps.moc"
