#include "model/FindingBook.h"
#include "project/Project.h"
#include "project/ProjectSecrets.h"
#include "store/Baseline.h"
#include "support/Checks.h"

#include <filesystem>

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

// Project files, and the baseline.
class TestProject : public QObject {
    Q_OBJECT

private slots:
    void holdsOnlyWhatDiffers();
    void readsAndWritesEverySetting();
    void writesNoSecret();
    void namesEachMistake_data();
    void namesEachMistake();
    void keepsTheFileWhenASettingIsBad();
    void campaignFoldersDiffer();
    void baselineReadsBackAndSaysWhatIsKnown();
    void knownFindingsNeitherStopNorFail();
};

namespace {

constexpr std::string_view everything = R"({
  "formatVersion": 1,
  "grammar": "api/shop.grammar",
  "baseline": "known.json",
  "campaigns": "../runs",
  "target": {
    "ca": "ca.pem", "war": "../target/shop.war", "context": "/shop", "include": ["com.acme"], "tomcat": 9,
    "jvm": ["-Xmx1g"], "env": ["PROJECT_TEST_SET", "PROJECT_TEST_UNSET"], "classpath": ["lib/*"], "nativeAgent": false
  },
  "budgets": {"latencyMs": 0.5, "heapKb": 2048, "threads": 2, "coldStartMs": 900},
  "modes": {"spin": "hard", "cold-start": "off"},
  "seed": 9007199254740993, "timeoutSeconds": 0.3, "triageSeconds": 0, "maxBodyMb": 8,
  "explore": {
    "durationSeconds": 90, "iterations": 5, "restarts": 0, "reset": true, "strictGrammar": true, "feedback": false
  },
  "load": {
    "durationSeconds": 30, "requests": 7, "concurrency": 16, "rate": 2.5, "rampSeconds": 3, "warmupSeconds": 4,
    "workers": 2, "p50Ms": 1, "p90Ms": 2, "p999Ms": 3, "maxErrorShare": 0.01, "maxRefusedShare": 0.2
  }
})";

std::string newProjectPath()
{
    const std::string folder = scratchPath("project");
    fs::create_directory(folder);
    return folder + "/shop.basquin.json";
}

std::string written(const Project& project, const std::string& path)
{
    const auto problem = writeProject(path, project);
    return problem ? problem->message : contentsOf(path);
}

} // namespace

void TestProject::holdsOnlyWhatDiffers()
{
    const Project project = defaultProject("/a/b/shop.basquin.json");
    CHECK_EQUAL(project.baselinePath, "/a/b/shop.baseline.json");
    CHECK_EQUAL(project.campaignsPath, "/a/b/shop-campaigns");
    const std::string path = newProjectPath();
    CHECK_EQUAL(written(defaultProject(path), path), "{\n  \"formatVersion\": 1\n}\n");
}

void TestProject::readsAndWritesEverySetting()
{
    qputenv("PROJECT_TEST_SET", "its value");
    const std::string path = newProjectPath();
    const fs::path folder = fs::path(path).parent_path();
    const auto project = parseProject(everything, path);
    QVERIFY2(project, project ? "" : project.problem().message.c_str());
    CHECK_EQUAL(project->grammarPath, (folder / "api/shop.grammar").string());
    CHECK_EQUAL(project->campaignsPath, (folder.parent_path() / "runs").string());
    for (const CampaignSettings& settings : {project->explore, project->load}) {
        CHECK_EQUAL(settings.target.tomcat.java.environment,
                    Pairs{{"PROJECT_TEST_SET", "${env:PROJECT_TEST_SET}"},
                          {"PROJECT_TEST_UNSET", "${env:PROJECT_TEST_UNSET}"}});
        CHECK_EQUAL(settings.policy.latencyMs, 0.5);
        CHECK_EQUAL(settings.seed, 9007199254740993ULL);
        QVERIFY(settings.timeout == 300ms && !settings.policy.watches(Kind::ColdStart));
    }
    QVERIFY(project->explore.duration == 90s && project->load.duration == 30s && project->load.plan.warmUp == 4s);
    QVERIFY(project->load.mode == CampaignMode::Load);
    CHECK_EQUAL(Json::parse(written(*project, path)), Json::parse(everything));
}

void TestProject::writesNoSecret()
{
    const std::string path = newProjectPath();
    Project project = defaultProject(path);
    TargetSettings& target = project.explore.target;
    target.url = "https://ann:hunter2@127.0.0.1:8443/shop?key=hunter2";
    target.allowRemote = true;
    target.tomcat.java.environment = {{"DB_PASSWORD", "hunter2"}};
    target.tomcat.java.options = {"-Djavax.net.ssl.keyStorePassword=hunter2",
                                  "-Ddb.url=jdbc:postgresql://db/shop?user=a&password=hunter2",
                                  "-Dbroker=amqp://ann:hunter2@queue",
                                  "-javaagent:apm.jar=api_key=hunter2",
                                  "-Dtoken.ttl=30",
                                  "-Dcheck.password=false",
                                  "-Dapp.secret=${env:MINE}"};
    const Json file = Json::parse(written(project, path));
    CHECK_EQUAL(file.at("target"), Json::parse(R"({
        "url": "https://127.0.0.1:8443/shop",
        "env": ["DB_PASSWORD"],
        "jvm": ["-Djavax.net.ssl.keyStorePassword=${env:JAVAX_NET_SSL_KEYSTOREPASSWORD}", "-Ddb.url=${env:DB_URL}",
                "-Dbroker=${env:BROKER}", "-javaagent:apm.jar=${env:JVM_OPTION_4}", "-Dtoken.ttl=30",
                "-Dcheck.password=false", "-Dapp.secret=${env:MINE}"]})"));
    CHECK_EQUAL(joined(variablesNeededBy(target), " "),
                "BROKER DB_PASSWORD DB_URL JAVAX_NET_SSL_KEYSTOREPASSWORD JVM_OPTION_4 MINE");
    CHECK_EQUAL(Json::parse(written(*readProject(path), path)), file);

    target.moreUrls = {"https://ann:hunter2@127.0.0.2:8443/shop?key=hunter2"};
    CHECK_CONTAINS(written(project, path), R"("https://127.0.0.2:8443/shop")");
}

void TestProject::namesEachMistake_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("message");
    const auto whole = [](const QString& text, const char* message) { QTest::newRow(message) << text << message; };
    const auto row = [&](const QString& members, const char* message) {
        whole("{\"formatVersion\": 1,\n" + members + "}", message);
    };
    whole("[]", "it is not a Basquin project");
    whole(R"({"formatVersion": 2, "future": 1})", "it has format 2, from a newer Basquin");
    whole(QString(100'000, '['), "it is nested too deeply");
    row(R"("seed": 1,)", "parse error at line 2, column 11");
    row(R"("seed": 1, "seed": 2)", R"("seed" is given twice)");
    row(R"("budgets": {"latencyMS": 5})", "budgets.latencyMS: unknown key; did you mean 'latencyMs'");
    row(R"("budgets": {"latencyMs": "5"})", R"(budgets.latencyMs: "5" is not a number from 0)");
    row(R"("load": {"concurrency": 1.5})", "load.concurrency: 1.5 is not a whole number from 1 to 50000");
    row(R"("load": {"maxErrorShare": 5})", "load.maxErrorShare: 5 is not a number from 0 to 1");
    row(R"("modes": {"spin": "firm"})", R"(modes.spin: "firm" is not one of soft, hard, off)");
    row(R"("target": {"env": ["A=b"]})", "target.env: list only the variables' names");
    row(R"("target": {"env": {"A": "b"}})", "target.env: this object is not a list of texts");
    row(R"("target": {"allowRemote": true})", "target.allowRemote: unknown key");
    row(R"("target": {"url": "http://a:b@localhost"})", "target.url: the URL holds credentials");
    row(R"("target": {"url": "http://localhost", "war": "a.war"})", "target.url: give url or war, not both");
    row(R"("target": {"tomcat": 10})", "target.tomcat: 10 is not 9 or 11");
}

void TestProject::namesEachMistake()
{
    QFETCH(QString, text);
    QFETCH(QString, message);
    const auto project = parseProject(text.toStdString(), "p.basquin.json");
    QVERIFY(!project);
    CHECK_CONTAINS(project.problem().message, "p.basquin.json: " + message.toStdString());
}

void TestProject::keepsTheFileWhenASettingIsBad()
{
    const std::string path = newProjectPath();
    Project project = defaultProject(path);
    const std::string before = written(project, path);
    project.explore.target.url = "localhost";
    CHECK_CONTAINS(written(project, path), "cannot write " + path + ": target.url: 'localhost' is not a URL");
    CHECK_EQUAL(contentsOf(path), before);
}

void TestProject::campaignFoldersDiffer()
{
    const std::string parent = scratchPath("campaigns");
    for (int i = 0; i < 3; ++i)
        QVERIFY(fs::create_directories(unusedCampaignFolder(parent)));
    CHECK_EQUAL(std::distance(fs::directory_iterator(parent), {}), 3);
}

void TestProject::baselineReadsBackAndSaysWhatIsKnown()
{
    using enum Review::State;
    const std::string path = scratchPath("baseline.json");
    QVERIFY(readBaseline(path)->empty());
    const Baseline baseline{
        {"a", {New, "two\nlines, \"é\"", "heap", "GET /a"}}, {"b", {Confirmed}}, {"c", {AcceptedRisk}}, {"d", {Fixed}}};
    QVERIFY(!writeBaseline(path, baseline));
    QVERIFY(*readBaseline(path) == baseline);
    CHECK_EQUAL(knownFaultsOf(baseline).ids, Json{"b", "c"});

    const auto windows =
        readBaseline(scratchFile("b.json", "\xEF\xBB\xBF{\"formatVersion\":1,\r\n\"findings\":{\"b\":{}}}"));
    QVERIFY(windows && windows->contains("b"));
    const auto bad = readBaseline(scratchFile("b.json", R"({"formatVersion":1,"findings":{"b":{"state":"ok"}}})"));
    CHECK_CONTAINS(bad.problem().message, R"(b.json: findings.b.state: "ok" is not one of new, confirmed)");
}

void TestProject::knownFindingsNeitherStopNorFail()
{
    Finding slow = makeFinding(Kind::Latency, "GET /a", 1);
    Policy policy;
    policy.modes[Kind::Latency] = Policy::Mode::Hard;
    policy.known.ids = {slow.id};
    FindingBook book(policy, [](Finding&) {});
    for (const double worst : {1, 2}) { // a worse hit replaces the evidence
        slow.worst = worst;
        book.hit(slow);
        QVERIFY(book.all().at(slow.id).known && !book.all().at(slow.id).failsRun() && !book.hardBreach());
    }
    book.hit(makeFinding(Kind::Latency, "GET /b", 2));
    QVERIFY(book.hardBreach());

    FindingBook resumed({}, [](Finding&) {});
    resumed.replace(book.all().at(slow.id));
    QVERIFY(resumed.all().at(slow.id).failsRun());
}

QTEST_GUILESS_MAIN(TestProject)
#include "tst_project.moc"
