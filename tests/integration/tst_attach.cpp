#include "common/Regex.h"
#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/Services.h"
#include "support/Tomcats.h"

#include <QRegularExpression>

#include <filesystem>
#include <fstream>
#include <thread>

using namespace basquin;
using namespace basquin::test;
namespace fs = std::filesystem;

namespace {

std::string agentOption()
{
    return "-javaagent:" + inBuild("share/basquin/basquin-agent.jar");
}

std::unique_ptr<TestTomcat> start(bool boot, Arguments jvmOptions = {})
{
    jvmOptions.emplace_back("-Xcheck:jni");
    return boot ? TestTomcat::springBoot(jvmOptions)
                : TestTomcat::inBase(makeCatalinaBase("probe11", "/shop"), "/shop", jvmOptions);
}

Results explore(const TestTomcat& tomcat)
{
    return runCampaign(Arguments{"explore", "--url", tomcat.url, "--iterations", "60", "--heap-kb", "8000", "--off",
                                 "cold-start,retention"}
                       + grammarOption("/trivial\n/fail\n/alloc?bytes=16000000"));
}

// What -Xcheck:jni has to say of the native agent.
std::optional<std::string> jniComplaint(const TestTomcat& tomcat)
{
    static const QRegularExpression ofTheJdk("WARNING: JNI.*\n\tat sun\\.instrument\\.");
    return Regex("(.*(?:in native method|WARNING: JNI|Warning: Calling other JNI).*\n.*)")
        .find(QString::fromStdString(tomcat.process->output()).remove(ofTheJdk).toStdString());
}

int helloStatus(const TestTomcat& tomcat)
{
    return fetch(tomcat.url, {"GET", "/__basquin/hello", {{"X-Basquin-Token", testToken}}, {}}).status;
}

// Each file and folder below it, with its permissions and bytes.
std::map<std::string, std::string> treeOf(const std::string& folder)
{
    std::map<std::string, std::string> tree;
    for (const auto& entry : fs::recursive_directory_iterator(folder))
        tree[entry.path()] = std::to_string(static_cast<int>(entry.status().permissions())) + " "
            + (entry.is_regular_file() ? contentsOf(entry.path()) : "");
    return tree;
}

// Someone else's requests, for as long as it lives.
class Bystander {
public:
    explicit Bystander(const TestTomcat& tomcat)
        : m_thread([this, &tomcat](const std::stop_token& stop) {
            for (; !stop.stop_requested() && sent < 50'000; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
                const Response response = tomcat.get("/trivial");
                wrong += response.status == 200 && response.body == "ok\n" && !response.header("X-Basquin-Pod") ? 0 : 1;
                ++sent;
            }
        })
    {
    }

    std::atomic<int> sent = 0;
    std::atomic<int> wrong = 0;

private:
    std::jthread m_thread;
};

} // namespace

class TestAttach : public QObject {
    Q_OBJECT

private slots:
    void attachesFindsAndDetaches_data() { addBothKinds(); }
    void attachesFindsAndDetaches();
    void oneFlagInstrumentsFromTheStart_data() { addBothKinds(); }
    void oneFlagInstrumentsFromTheStart();
    void leavesOtherProcessesAlone();
    void instrumentIsUndoneExactly_data();
    void instrumentIsUndoneExactly();
    void anInstrumentedBaseIsMeasured();
    void readsAStockJacocoServer();

private:
    static void addBothKinds()
    {
        QTest::addColumn<bool>("boot");
        QTest::newRow("stock") << false;
        QTest::newRow("spring-boot") << true;
    }
};

void TestAttach::attachesFindsAndDetaches()
{
    QFETCH(bool, boot);
    const auto tomcat = start(boot);
    const std::string pid = std::to_string(tomcat->jvmPid);
    const Bystander bystander(*tomcat);
    CHECK_EQUAL(helloStatus(*tomcat), 404);
    CHECK_CONTAINS(runBasquin({"attach"}).out, pid + "  ");
    CHECK_CONTAINS(runBasquin({"detach", pid}).err, "it has no valve");

    for (int round = 0; round < 2; ++round) {
        const Ended attached = runBasquin({"attach", pid});
        CHECK_EXIT(attached, 0);
        CHECK_CONTAINS(attached.out, tomcat->url);
        CHECK_CONTAINS(attached.err, "no coverage");

        const Results results = explore(*tomcat);
        CHECK_EXIT(results, 1);
        CHECK_EQUAL(results.findings(), "heap GET /alloc?bytes=16000000\nserver-error GET /fail");
        CHECK_CONTAINS(results.finding("server-error").at("stack").dump(), boot ? "Application.fail" : "FailServlet");
        CHECK_EQUAL(results.at("/measurements/missed"), 0);
        CHECK_EQUAL(results.at("/coverage"), nullptr);
        CHECK_CONTAINS(results.at("/notEvaluatedReasons/coverage"), "attached after its classes had loaded");

        CHECK_EXIT(runBasquin({"detach", pid}), 0);
        CHECK_EQUAL(helloStatus(*tomcat), 404);
    }
    const int before = bystander.sent;
    QVERIFY(before > 0 && eventually([&] { return bystander.sent > before + 10; }));
    CHECK_EQUAL(bystander.wrong.load(), 0);
    CHECK_EQUAL(jniComplaint(*tomcat), nullptr);
}

void TestAttach::oneFlagInstrumentsFromTheStart()
{
    QFETCH(bool, boot);
    const auto tomcat = start(boot, {agentOption()});
    const Results results = explore(*tomcat);
    CHECK_EQUAL(results.findings(), "heap GET /alloc?bytes=16000000\nserver-error GET /fail");
    CHECK_EQUAL(results.at("/measurements/missed"), 0);
    CHECK_EQUAL(results.at("/target/threadTracking"), "jvmti");
    CHECK_EQUAL(jniComplaint(*tomcat), nullptr);
    CHECK_EQUAL(results.at("/coverage/includes/0"), boot ? "example.boot.*" : "probe.*");
    CHECK_BETWEEN(results.number("/coverage/covered"), results.number("/coverage/atStart") + 1,
                  results.number("/coverage/total"));
}

void TestAttach::leavesOtherProcessesAlone()
{
    Process other("sleep", {"300"});
    const Ended refused = runBasquin({"attach", std::to_string(other.pid())});
    CHECK_EXIT(refused, 2);
    CHECK_CONTAINS(refused.err, "not a running Tomcat");
    QVERIFY(other.running());
}

void TestAttach::instrumentIsUndoneExactly_data()
{
    QTest::addColumn<QByteArray>("script");
    QTest::newRow("no script") << QByteArray();
    QTest::newRow("an empty one") << QByteArray("");
    QTest::newRow("lines") << QByteArray("# caf\xe9\r\nA=1\n");
    QTest::newRow("no last newline") << QByteArray("A=1");
}

void TestAttach::instrumentIsUndoneExactly()
{
    QFETCH(QByteArray, script);
    const std::string base = makeCatalinaBase("probe11", "");
    if (!script.isNull()) {
        fs::create_directory(base + "/bin");
        std::ofstream(base + "/bin/setenv.sh") << script.toStdString();
        fs::permissions(base + "/bin/setenv.sh", fs::perms::owner_all);
    }
    const auto before = treeOf(base);
    for (int round = 0; round < 2; ++round)
        CHECK_EXIT(runBasquin({"instrument", base}), 0);
    QVERIFY(treeOf(base) != before);
    QVERIFY(fs::status(base + "/basquin/token").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK_EXIT(runBasquin({"instrument", base, "--undo"}), 0);
    CHECK_EQUAL(treeOf(base), before);
    CHECK_CONTAINS(runBasquin({"instrument", base, "--undo"}).err, "is not instrumented");
}

void TestAttach::anInstrumentedBaseIsMeasured()
{
    const std::string base = makeCatalinaBase("probe11", "");
    CHECK_EXIT(runBasquin({"instrument", base, "--include", "probe.FailServlet"}), 0);
    const auto tomcat = TestTomcat::inBase(base, "", {}, {{"BASQUIN_TOKEN", ""}});
    const Results results = explore(*tomcat);
    CHECK_EXIT(results, 1);
    CHECK_EQUAL(results.at("/target/threadTracking"), "jvmti");
    CHECK_EQUAL(results.at("/coverage/classes"), 1);
    QVERIFY(results.count("/coverage/covered") > 0);
}

void TestAttach::readsAStockJacocoServer()
{
    const std::string port = freePort();
    const auto tomcat =
        start(false, {jacocoAgentOption("output=tcpserver,address=127.0.0.1,includes=probe.*,port=" + port)});
    const Arguments load = Arguments{"load", "--url", tomcat->url, "--requests", "50", "--jacoco", "127.0.0.1:" + port}
        + grammarOption("$x = a | b | 1 | -1\n/branch?x=${x}");
    const Results results = runCampaign(load + Arguments{"--classes", testApplication("probe11")});
    CHECK_EXIT(results, 0);
    CHECK_BETWEEN(results.number("/coverage/covered"), results.number("/coverage/atStart") + 20,
                  results.number("/coverage/total") - 1);
    CHECK_CONTAINS(contentsOf(results.folder + "/jacoco.xml"), "probe/BranchServlet");

    const Results otherBuild = runCampaign(load + Arguments{"--classes", testApplication("probe9")});
    CHECK_EXIT(otherBuild, 2);
    CHECK_CONTAINS(otherBuild.err, "another build of probe.");
}

QTEST_GUILESS_MAIN(TestAttach)
#include "tst_attach.moc"
