#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/ScriptedServer.h"
#include "support/Tomcats.h"

#include <csignal>
#include <filesystem>

using namespace basquin;
using namespace basquin::test;

// Applications start as they are.
class TestLaunching : public QObject {
    Q_OBJECT

    const std::string m_jar = inBuild("tests/apps/boot/boot.jar");

private slots:
    void bootJarIsExploredAndReplayedWithNothingSetUp()
    {
        const Results results = runCampaign(
            Arguments{"explore", "--war", m_jar, "--jvm=-Dserver.servlet.context-path=/shop", "--iterations", "40",
                      "--no-feedback", "--off", "cold-start,retention,descriptor-leak,class-leak"}
            + grammarOption("$n = 0 | 1 | 2\n/orders?among=${n}\n/trivial\n"));
        CHECK_EXIT(results, 1);
        QVERIFY(results.at("/target/url").get<std::string>().ends_with("/shop"));
        QVERIFY(results.count("/coverage/covered") > results.count("/coverage/atStart"));
        std::set<std::string> causes;
        for (const Json& fault : results.at("/faults")) {
            causes.insert(fault.at("cause").get<std::string>());
            CHECK_CONTAINS(fault.at("at").get<std::string>(), "Orders.share(Orders.java:");
        }
        CHECK_EQUAL(causes, Json{"ArithmeticException in Orders.share", "IndexOutOfBoundsException in Orders.share"});
        // The context path comes from a JVM option, which is not typed again.
        CHECK_EXIT(runBasquin({"replay", results.folder, results.at("/faults/0/id")}), 1);
    }

    void extractedJarStaysOnLoopbackAndEndsWithUs()
    {
        const std::string folder = scratchPath("extracted");
        CHECK_EXIT(
            Process(javaProgram(), {"-Djarmode=tools", "-jar", m_jar, "extract", "--destination", folder}).wait(), 0);
        const auto served = TestTomcat::serve(folder + "/boot.jar", {"--jvm=-Dserver.address=127.0.0.2"});
        const Results results = runCampaign(
            Arguments{"explore", "--url", served->url, "--iterations", "3", "--triage", "0s", "--off", "cold-start"}
            + grammarOption("/trivial\n"));
        CHECK_EXIT(results, 0);
        CHECK_EQUAL(results.at("/coverage/includes"), Json{"example.boot.*"});
        QVERIFY(results.count("/coverage/covered") > 0);
        served->process->signal(SIGKILL);
        QVERIFY(eventually([&] { return !isAlive(served->jvmPid); }));
    }

    void bootJarRefusesWhatItCannotUse()
    {
        const ScriptedServer taken([](const auto&) {});
        const Ended ended = runBasquin({"serve", m_jar, "--port", taken.port()});
        CHECK_EXIT(ended, 2);
        CHECK_CONTAINS(ended.err, "cannot listen on port");
        CHECK_CONTAINS(runBasquin({"serve", m_jar, "--tomcat", "9"}).err, "brings its own Tomcat");
    }

    void warBehavesAsOnAStockTomcat()
    {
        const std::string users = scratchFile(
            "users.xml", R"(<tomcat-users><user username="ada" password="lovelace" roles="member"/></tomcat-users>)");
        const auto ours = TestTomcat::serve("causes", {"--users", users});
        const std::string base = makeCatalinaBase(testApplication("probe11"), "/other");
        std::filesystem::copy("/usr/share/tomcat10/skel/conf/web.xml", base + "/conf");
        std::filesystem::copy(testApplication("causes"), base + "/webapps/app",
                              std::filesystem::copy_options::recursive);
        const auto stock = TestTomcat::inBase(base, "/app");
        CHECK_EQUAL(ours->get("/do/container").body, "BasicDataSource true UTF-8 UTF-8");
        for (const char* path : {"/do/container", "/do/members", "/parts/total.jsp?items=1", "/WEB-INF/web.xml"}) {
            const Response one = ours->get(path);
            const Response other = stock->get(path);
            CHECK_EQUAL(one.status, other.status);
            CHECK_EQUAL(one.status == 200 ? one.body : "", other.status == 200 ? other.body : "");
        }
        const std::string credentials = QByteArray("ada:lovelace").toBase64().toStdString();
        CHECK_EQUAL(ours->get("/do/members", {{"Authorization", "Basic " + credentials}}).body, "ada");
        const Ended broken =
            runBasquin({"serve", testApplication("causes"), "--users", scratchFile("u.xml", "<a>\n<b>")});
        CHECK_EXIT(broken, 2);
        CHECK_CONTAINS(broken.err, "u.xml:2:");
    }

    void agentMakesATokenAndCoversTheVersionThatServes()
    {
        namespace fs = std::filesystem;
        const std::string base = makeCatalinaBase(testApplication("probe11"), "/other");
        fs::create_directories(base + "/webapps");
        fs::copy(testApplication("maze"), base + "/webapps/app##1", fs::copy_options::recursive);
        fs::copy(testApplication("causes"), base + "/webapps/app##2", fs::copy_options::recursive);
        const Pairs noToken{{"BASQUIN_TOKEN", ""}, {"BASQUIN_TOKEN_FILE", scratchPath("config") + "/token"}};
        const auto tomcat =
            TestTomcat::inBase(base, "/app", {"-javaagent:" + inBuild("share/basquin/basquin-agent.jar")}, noToken);
        const Results results = runCampaign(
            Arguments{"explore", "--url", tomcat->url, "--iterations", "3", "--triage", "0s", "--off", "cold-start"}
                + grammarOption("/do/hello\n"),
            noToken);
        CHECK_EXIT(results, 0);
        CHECK_EQUAL(results.at("/coverage/includes"), Json{"causes.*"});
        QVERIFY(results.count("/coverage/covered") > results.count("/coverage/atStart"));
    }
};

QTEST_GUILESS_MAIN(TestLaunching)
#include "tst_launching.moc"
