#include "support/Checks.h"
#include "support/Tomcats.h"
#include "target/ValveClient.h"

#include <set>

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;

namespace {

// One run on a valve, driven request by request, so that what is tested is the JVM's side alone.
class ValveRun {
public:
    ValveRun(const TestTomcat& tomcat, const std::string& run, const std::string& token = testToken)
        : address{*Server::resolve(*parseOrigin(tomcat.url)), token, run}
        , valve(address)
    {
        const auto greeting = valve.greet(60s);
        const auto handshake = valve.begin({.coverage = false});
        if (!handshake)
            throw std::runtime_error(greeting.problem + handshake.problem().message);
    }

    // Returns the request's id.
    std::string send(const std::string& path, const std::string& options, Duration timeout = 60s)
    {
        std::string id = address.run + "-" + std::to_string(++m_requests);
        std::string headers = "X-Basquin-Req: " + id + "\r\nX-Basquin-Opt: " + options + "\r\n";
        address.appendTokenHeader(headers);
        valve.send({"GET", path, {}, {}}, headers, timeout);
        return id;
    }

    // "KIND ROUTE" of each leak and spin that the valve is sure of.
    std::set<std::string> verdicts()
    {
        std::set<std::string> found;
        const TargetStatus status = valve.status().value_or(TargetStatus());
        for (const LeakSite& leak : status.leaks) {
            if (leak.leaking)
                found.insert(leak.kind + " " + std::to_string(leak.route));
        }
        for (const Stall& stall : status.stalls) {
            if (!stall.pending)
                found.insert(stall.kind + " " + std::to_string(stall.route) + " " + stall.site);
        }
        return found;
    }

    // Waits until the request has got as far as the stall.
    Stall stallOf(const std::string& id, const std::string& kind, const std::string& site)
    {
        std::optional<Stall> stall;
        if (!eventually([&] { return (stall = valve.abandon(id)) && stall->kind == kind && stall->site == site; }, 60s))
            throw std::runtime_error(id + " is no " + kind + " but " + (stall ? stall->kind + stall->site : "unknown"));
        return *stall;
    }

    ValveAddress address;
    ValveClient valve;

private:
    int m_requests = 0;
};

const std::string servlet = "threads.ThreadsServlet.";

} // namespace

class TestJvms : public QObject {
    Q_OBJECT

private slots:
    void heapReadingsAreExact_data()
    {
        QTest::addColumn<bool>("newJdk");
        QTest::addColumn<QString>("flags");
        for (const char* flags :
             {"UseG1GC", "UseSerialGC", "UseParallelGC", "UseZGC", "UseShenandoahGC",
              "UseG1GC ExplicitGCInvokesConcurrent", "UseG1GC DisableExplicitGC", "UseZGC DisableExplicitGC"}) {
            QTest::addRow("%s", flags) << false << flags;
            QTest::addRow("%s, Java 21 or later", flags) << true << flags;
        }
    }

    void heapReadingsAreExact()
    {
        QFETCH(bool, newJdk);
        QFETCH(QString, flags);
        if (newJdk && jdkWithVirtualThreads().empty())
            QSKIP("there is no JDK 21 or later in /usr/lib/jvm");
        Arguments arguments{"-Xmx256m", "-Xlog:disable", "-XX:TieredStopAtLevel=1"};
        for (const QString& flag : flags.split(' '))
            arguments.push_back("-XX:+" + flag.toStdString());
        const std::string path = inBuild("share/basquin/basquin-valve.jar") + ":" + inBuild("tests/apps/targets");
        const Ended ended = Process(newJdk ? jdkWithVirtualThreads() + "/bin/java" : javaProgram(),
                                    arguments + Arguments{"-cp", path, "targets.HeapReadings"})
                                .wait();
        if (contains(ended.out + ended.err, "not supported"))
            QSKIP("this JDK was built without that collector");
        CHECK_EXIT(ended, 0);
        const Json read = Json::parse(ended.out);
        CHECK_BETWEEN(read.at("idleKb"), -32, 32);
        CHECK_BETWEEN(read.at("idleClasses"), -3, 3);
        CHECK_BETWEEN(read.at("filledKb"), 4000 - 32, 4000 + 32);
        CHECK_BETWEEN(read.at("thinnedKb"), -160 - 32, -160 + 32);
        CHECK_EQUAL(read.at("cleared"), true);
        CHECK_BETWEEN(read.at("unloaded"), 50, 55);
    }

    void followsTheApplicationsVirtualThreads_data()
    {
        QTest::addColumn<bool>("agent");
        QTest::newRow("with the native agent") << true;
        QTest::newRow("on a stock Tomcat without it") << false;
    }

    void followsTheApplicationsVirtualThreads()
    {
        QFETCH(bool, agent);
        if (jdkWithVirtualThreads().empty())
            QSKIP("there is no JDK 21 or later in /usr/lib/jvm");
        const auto tomcat = TestTomcat::inBase(makeCatalinaBase("threads", "", true), "",
                                               Arguments{"-Djdk.virtualThreadScheduler.parallelism=3"}
                                                   + (agent ? Arguments{nativeAgentOption()} : Arguments()),
                                               {{"JAVA_HOME", jdkWithVirtualThreads()}});
        ValveRun run(*tomcat, "virtual");
        for (const char* mode : {"", ";load", "", ";load"}) {
            run.send("/brief", std::string("route=0") + mode);
            run.send("/executor-brief", std::string("route=1") + mode);
            run.send("/leak", std::string("route=2") + mode);
            run.send("/executor-leak", std::string("route=3") + mode);
        }
        run.send("/spin-after", "route=4");
        run.send("/yield-after", "route=5");
        const std::set<std::string> expected{"thread-leak 2", agent ? "executor-leak 3" : "thread-leak 3",
                                             "spin 4 " + servlet + "spin", "spin 5 " + servlet + "spinPolitely"};
        [[maybe_unused]] const bool inTime = eventually([&] { return run.verdicts().size() >= expected.size(); }, 60s);
        CHECK_EQUAL(run.verdicts(), expected);
        CHECK_EQUAL(run.valve.threadsRunningIn(servlet + "spin"), 1);
        CHECK_EQUAL(run.valve.status().value().dropped, 0);
    }

    void explainsRequestsOnVirtualThreadsThoughSpinsHoldEveryCarrier()
    {
        if (jdkWithVirtualThreads().empty())
            QSKIP("there is no JDK 21 or later in /usr/lib/jvm");
        const auto tomcat = TestTomcat::serve(
            "threads", {"--jvm=-Dbasquin.virtualThreads=true", "--jvm=-Djdk.virtualThreadScheduler.parallelism=2"},
            {{"JAVA_HOME", jdkWithVirtualThreads()}});
        ValveRun run(*tomcat, "served");
        run.send("/ok", "route=0");
        const Stall hang = run.stallOf(run.send("/hang", "route=1;load", 200ms), "hang", servlet + "waitForGood");
        CHECK_EQUAL(hang.route, 1);
        const std::string explored = run.send("/spin", "route=2", 200ms);
        const std::string loaded = run.send("/spin", "route=3;load", 200ms);
        CHECK_EQUAL(run.stallOf(loaded, "spin", servlet + "spin").route, 3);
        QVERIFY(run.stallOf(explored, "spin", servlet + "spin").inRequest);
    }

    void tellsOfAsynchronousHangsAndErrorPagesUnderLoad()
    {
        ValveRun run(sharedTomcat(), "load", shortToken);
        const std::string completed = run.send("/async", "route=0;load");
        const Stall stall = run.stallOf(run.send("/never", "route=1;load", 200ms), "hang", "");
        CHECK_EQUAL(stall.route, 1);
        CHECK_CONTAINS(stall.waitsFor, "went asynchronous in threads.ThreadsServlet and never completed");
        QVERIFY(eventually([&] { return !run.valve.abandon(completed); }));

        constexpr size_t routes = 600;
        for (size_t route = 0; route < routes; ++route)
            run.send("/throw", "load;route=" + std::to_string(route));
        QVERIFY(eventually([&] { return run.valve.status().value().faults.size() == routes; }));
        const TargetStatus status = run.valve.status().value();
        for (const ErrorCount& fault : status.faults) {
            CHECK_EQUAL(fault.status, 200);
            CHECK_EQUAL(fault.exception.value().message, "planted");
            CHECK_CONTAINS(fault.exception.value().stack.at(0), servlet + "service");
        }
    }

    void aProofIsGoodForItsOwnRunAlone()
    {
        ValveRun mine(sharedTomcat(), "mine", shortToken);
        ValveRun other(sharedTomcat(), "other", shortToken);
        const std::string othersRequest = other.send("/ok", "route=0");
        std::string proof;
        mine.address.appendTokenHeader(proof);
        QVERIFY(!contains(proof, shortToken));
        const auto get = [&](const std::string& path, const std::string& more = "") -> const Response& {
            return mine.valve.send({"GET", path, {}, {}}, proof + more, 60s);
        };
        CHECK_EQUAL(get("/__basquin/status?run=mine").status, 200);
        for (const std::string& route :
             Arguments{"begin?run=other", "status?run=other", "end?run=other", "status", "gauges?run=other&collect",
                       "result?run=mine&id=" + othersRequest, "abandon?run=mine&id=" + othersRequest})
            CHECK_EQUAL(get("/__basquin/" + route).body, R"({"error":"other-run"})");
        QVERIFY(!get("/ok", "X-Basquin-Req: other-99\r\n").header("X-Basquin-Cost"));
        QVERIFY(!other.valve.result("other-99", 0s));
        QVERIFY(other.valve.result(othersRequest, 60s));
    }

    void aStaleProofIsRenewedAtOnce()
    {
        ValveRun run(sharedTomcat(), "stale", shortToken);
        std::string fresh;
        run.address.appendTokenHeader(fresh);
        const Response reply = run.valve.send({"GET", "/__basquin/hello", {}, {}}, fresh, 60s);
        // As if our clock had stood still for an hour of suspend.
        run.address.prover->learnClock(shortToken, *reply.header("X-Basquin-Clock"), *reply.header("X-Basquin-Pod"),
                                       Clock::now() + 1h);
        std::string stale;
        run.address.appendTokenHeader(stale);
        CHECK_EQUAL(run.valve.send({"GET", "/__basquin/status?run=stale", {}, {}}, stale, 60s).body,
                    R"({"error":"stale-proof"})");
        QVERIFY(run.valve.status());
    }

    void cleanupTestCase() { m_tomcat.reset(); }

private:
    const TestTomcat& sharedTomcat()
    {
        if (!m_tomcat)
            m_tomcat = TestTomcat::serve("threads", {}, {{"BASQUIN_TOKEN", shortToken}});
        return *m_tomcat;
    }

    inline static const std::string shortToken = "short-token";
    std::unique_ptr<TestTomcat> m_tomcat;
};

QTEST_GUILESS_MAIN(TestJvms)
#include "tst_jvms.moc"
