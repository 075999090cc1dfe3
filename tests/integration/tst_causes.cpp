#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/Tomcats.h"

#include <filesystem>
#include <thread>

using namespace basquin;
using namespace basquin::test;

// What only a real JVM can tell of a fault's cause.
class TestCauses : public QObject {
    Q_OBJECT

    Results against(const std::string& mode, const std::string& grammar, const Arguments& options) const
    {
        return runCampaign(
            Arguments{mode, "--url", m_tomcat->url, "--off", "cold-start,retention,descriptor-leak,class-leak"}
            + grammarOption(grammar) + options);
    }

    static std::set<std::string> causesIn(const Results& results)
    {
        std::set<std::string> causes;
        for (const Json& fault : results.at("/faults"))
            causes.insert(fault.at("cause").get<std::string>() + " ×" + std::to_string(fault.at("routes").size()));
        return causes;
    }

    std::unique_ptr<TestTomcat> m_tomcat;

private slots:
    void initTestCase() { m_tomcat = TestTomcat::serve("causes"); }
    void cleanupTestCase() { m_tomcat.reset(); }

    void errorsHaveTheirFirstFailureInBothModes()
    {
        const std::string grammar = "$q = a | b\n/do/caught/1?q=${q}\n  @header X-Mode: "
                                    "strict\n/do/caught/2?q=b\n/do/divide\n/do/busy\n/do/ok\n";
        for (const Results& results : {against("explore", grammar, {"--iterations", "100", "--no-feedback"}),
                                       against("load", grammar, {"--requests", "300"})}) {
            CHECK_EXIT(results, 1);
            CHECK_EQUAL(causesIn(results),
                        Json{"ArithmeticException in CauseServlet.service ×1",
                             "IllegalStateException in CauseServlet.choose ×1",
                             "NoSuchElementException in CauseServlet.choose ×2", "status 503 ×1"});
        }
    }

    void shownRecipeReproducesItWithItsOwnMessage()
    {
        const Results results =
            against("explore", "/do/caught?q=lamp\n  @header X-Mode: strict\n  @header X-Other: 1\n",
                    {"--iterations", "3", "--no-feedback"});
        const Json finding = results.finding("server-error");
        CHECK_EQUAL(finding.at("recipe"),
                    Json{"GET /do/caught?q=lamp\n  @header X-Mode: strict\n  @header X-Other: 1"});
        CHECK_EQUAL(finding.at("minimised"), Json{"GET /do/caught\n  @header X-Mode: strict"});
        CHECK_EQUAL(finding.at("facts"), Json{{"Message", "no lamp"}, {"Message when minimised", "no null"}});
        QVERIFY(contains(results.out, "no null") && !contains(results.out, "no lamp"));
        const Ended curl = runBasquin({"curl", results.folder, finding.at("fault")});
        CHECK_CONTAINS(Process("bash", {"-c", curl.out}).wait().out, "HTTP/1.1 500");
    }

    void pageFramesHaveThePagesLine()
    {
        const Results results =
            against("explore", "/parts/total.jsp?items=7\n/do/ok\n",
                    {"--iterations", "4", "--no-feedback", "--timeout", "1m", "--off", "latency,heap"});
        CHECK_CONTAINS(results.at("/faults/0/at").get<std::string>(), "(parts/total.jsp:3)");

        const std::string checkout = scratchPath("checkout");
        std::filesystem::create_directories(checkout + "/.git");
        std::filesystem::copy(inSource("tests/apps/causes"), checkout + "/shop",
                              std::filesystem::copy_options::recursive);
        const Json sarif = Json::parse(
            runBasquin({"report", results.folder, "--format", "sarif", "--source", checkout + "/shop"}).out);
        const Json result = sarif.at("/runs/0/results/0"_json_pointer);
        CHECK_EQUAL(result.at("/locations/0/physicalLocation/artifactLocation"_json_pointer),
                    Json{{"uri", "shop/web/parts/total.jsp"}});
        CHECK_EQUAL(
            result.at(
                "/codeFlows/0/threadFlows/0/locations/0/location/physicalLocation/artifactLocation/uri"_json_pointer),
            "shop/src/causes/PassThrough.java");
    }

    void oneHungryMethodIsOneFault()
    {
        const Results results =
            against("explore", "/do/export/1\n/do/export/2\n", {"--iterations", "2", "--no-feedback"});
        CHECK_EQUAL(causesIn(results), Json{"CauseServlet.copyOften ×2"});
        const Json site = results.finding("heap").at("sites").at(0);
        CHECK_CONTAINS(site.at("frame").get<std::string>(), "CauseServlet.copyOften(CauseServlet.java:");
        CHECK_BETWEEN(site.at("share").get<double>(), 0.9, 1);
    }

    void eventStreamIsNoHang()
    {
        const std::string grammar = "/do/events\n/do/idle-events\n";
        CHECK_EXIT(against("explore", grammar, {"--iterations", "4", "--no-feedback"}), 0);
        CHECK_EXIT(against("load", grammar, {"--requests", "8"}), 0);
    }

    void computationThatEndsIsNoSpin()
    {
        CHECK_EXIT(against("explore", "/do/later\n", {"--iterations", "1", "--no-feedback", "--off", "thread-leak"}),
                   0);
        const Results results = against("explore", "/do/compute?ms=2500\n/do/ok\n",
                                        {"--iterations", "2", "--no-feedback", "--timeout", "2s"});
        CHECK_EQUAL(results.findings(), "hang GET /do/compute?ms=2500");
    }

    void starvedRequestIsNotSlow()
    {
        std::vector<std::unique_ptr<Process>> others;
        for (unsigned i = 0; i < 12 * std::thread::hardware_concurrency() && i < 96; ++i)
            others.push_back(std::make_unique<Process>("setsid", Arguments{"timeout", "60", "sha256sum", "/dev/zero"}));
        const Results results =
            against("explore", "/do/compute?ms=100\n", {"--iterations", "3", "--no-feedback", "--latency-ms", "400"});
        if (results.number("/latencyMs/max") <= 400)
            QSKIP("this machine has too many cores to starve");
        CHECK_CONTAINS(results.out, "Other processes starved the target");
        CHECK_EQUAL(results.findings(), "");
    }
};

QTEST_GUILESS_MAIN(TestCauses)
#include "tst_causes.moc"
