#include "detect/ServerErrorDetector.h"
#include "support/Checks.h"
#include "support/ScriptedCampaign.h"
#include "triage/Triage.h"

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;

namespace {

// What load's driver gives the detectors, without its sockets.
struct LoadBench {
    explicit LoadBench(DetectionSettings settings = {})
        : record((settings.mode = CampaignMode::Load, settings), stop)
    {
        Step step;
        step.route = "GET /a";
        record.routes.add(Steps{std::make_shared<const Step>(step)});
        record.now = [this] { return target.now(); };
        replicas.push_back(std::make_unique<DetectorSet>(record, target, std::vector<InputSource>()));
    }

    void answer(int64_t count, int status, double milliseconds = 1, bool cold = false)
    {
        RouteTally& route = record.tally.route(0);
        record.tally.iterations += count;
        route.requests += count;
        route.statuses[status] += count;
        for (int64_t i = 0; i < count; ++i) {
            route.latency.record(fromSeconds(milliseconds / 1000));
            if (cold)
                route.coldLatency.record(fromSeconds(milliseconds / 1000));
        }
    }

    std::vector<Finding> judge(bool final = true)
    {
        figures.final = final;
        replicas.front()->each(&Detector::observeLoad, figures);
        return record.book.gravestFirst();
    }

    std::atomic<bool> stop = false;
    ScriptedTarget target;
    CampaignRecord record;
    DetectorSets replicas;
    LoadFigures figures;
};

ErrorCount thrownUnderLoad(int status, int64_t count)
{
    return {0, status, "r-1", Thrown{"Boom", "", "shop.Page.run", {}}, count};
}

// The counts by summary, when that many 500s were received and the valve has counted these exceptions.
Counts serverErrorsFrom(int64_t received, const Counts& byException, bool stale = false)
{
    LoadBench bench;
    bench.answer(received, 500);
    bench.figures.errorsStale = stale;
    auto& errors = bench.figures.errors["scripted"];
    for (const auto& [type, count] : byException)
        errors.push_back({0, 500, "", type.empty() ? std::nullopt : std::optional(Thrown{type}), count});
    Counts counts;
    for (const Finding& finding : bench.judge())
        counts[finding.summary] = finding.count;
    return counts;
}

} // namespace

class TestDetectors : public QObject {
    Q_OBJECT

private slots:
    void healthyApplicationEarnsEveryCheck()
    {
        ScriptedCampaign campaign("/a\n/b?q=${q}\n$q = <string>");
        campaign.target.on("/a");
        campaign.target.on("/b");
        campaign.target.about.handshake.value().traces = true;
        CHECK_EQUAL(campaign.run(), 0);
        for (const Kind kind : allKinds())
            CHECK_EQUAL(campaign.check(kind), existsIn(CampaignMode::Explore, kind) ? "checked" : "off");
        CHECK_EQUAL(campaign.target.restarts, 0);
    }

    void checkSaysThatItMissedVirtualThreads()
    {
        ScriptedCampaign campaign("/a");
        campaign.target.on("/a");
        campaign.target.about.handshake->virtualThreadsUnavailable = "the JDK is closed to us";
        CHECK_EQUAL(campaign.run(), 0);
        CHECK_EQUAL(campaign.check(Kind::Spin, true), "checked: not on virtual threads");
    }

    void budgetsHaveDefaults()
    {
        ScriptedCampaign campaign("/slow\n/hungry\n/near");
        campaign.target.on("/slow", [](const Call& call) { call.takes(1100); });
        campaign.target.on("/hungry", [](const Call& call) { call.allocates(65 << 20); });
        campaign.target.on("/near", [](const Call& call) {
            call.takes(400);
            call.allocates(63 << 20);
        });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.failing(), "heap GET /hungry\nlatency GET /slow");
        CHECK_EQUAL(campaign.finding(Kind::Latency).budget, 1000);
        CHECK_EQUAL(proofText(campaign.finding(Kind::Heap)), "reproduced 5 of 5");
        CHECK_EQUAL(culpritFrame(campaign.finding(Kind::Heap).stack), "shop.Page.run(Page.java:7)");
    }

    void timeIsAccountedFor()
    {
        ScriptedCampaign campaign("/a");
        campaign.target.on("/a", [](const Call& call) { call.takes(200); });
        CHECK_EQUAL(campaign.run(), 0);
        const Summary& summary = campaign.result.summary;
        const TimeSpent spent = summary.secondsSpent.value_or(TimeSpent());
        CHECK_BETWEEN(spent.serving / static_cast<double>(summary.requests), 0.199, 0.201);
        CHECK_BETWEEN(spent.serving + spent.measuring + spent.checking + spent.resting, summary.elapsedSeconds - 0.001,
                      summary.elapsedSeconds + 0.001);
        QVERIFY(spent.triage > 0);
    }

    void warmUpIsNoBreachButMayBeAColdStart()
    {
        ScriptedCampaign campaign("/a");
        campaign.target.on("/a", [](const Call& call) { call.takes(call.jvm.state["calls"]++ == 0 ? 3000 : 5); });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.failing(), "cold-start GET /a");
        CHECK_EQUAL(campaign.result.summary.warmUpBreaches, 1);
    }

    void replaysDoNotHoldUpTheFirstPass()
    {
        std::vector<std::string> paths;
        for (char letter = 'a'; letter <= 't'; ++letter)
            paths.push_back({'/', letter});
        ScriptedCampaign campaign(joined(paths, "\n"));
        campaign.settings.count = std::ssize(paths);
        campaign.settings.triage = std::chrono::minutes(10);
        for (const std::string& path : paths)
            campaign.target.on(path, [](const Call& call) { call.takes(1500); });
        CHECK_EQUAL(campaign.run(), 1);
        const auto& sent = campaign.target.requests;
        QVERIFY(std::ranges::find(sent, "/t", &Request::target) - sent.begin() < 25);
        CHECK_EQUAL(split(campaign.failing(), '\n').size(), paths.size());
    }

    void suspectsOutlastARestart()
    {
        std::vector<std::string> paths;
        for (char letter = 'a'; letter <= 't'; ++letter)
            paths.push_back({'/', letter});
        ScriptedCampaign campaign(joined(paths, "\n") + "\n/z-exit");
        campaign.settings.count = std::ssize(paths) + 1;
        campaign.settings.triage = std::chrono::minutes(10);
        for (const std::string& path : paths)
            campaign.target.on(path, [](const Call& call) { call.takes(1500); });
        campaign.target.on("/z-exit", [](const Call& call) { call.killsJvm(); });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.result.summary.target.restarts, 1);
        for (const std::string& path : paths)
            CHECK_CONTAINS(campaign.failing(), "latency GET " + path);
    }

    void requestLogForgetsTheOldestOnceItIsFull()
    {
        RequestLog log;
        for (int number = 0; number < 320; ++number) // ten times what it holds
            log.add(std::to_string(number), 0,
                    {std::to_string(number), {}, {}, {{"big", literal(std::string(1 << 20, 'x'))}}});
        CHECK_EQUAL(log.find("300", 0)->entry, "300");
        CHECK_EQUAL(log.find("280", 0)->entry, "319"); // the route's latest stands in
    }

    void oneSlowRequestIsNotReproduced()
    {
        ScriptedCampaign campaign("/a");
        campaign.target.on("/a", [](const Call& call) { call.takes(++call.jvm.state["calls"] == 30 ? 2000 : 1); });
        CHECK_EQUAL(campaign.run(), 0);
        CHECK_EQUAL(proofText(campaign.finding(Kind::Latency)), "not reproduced (0 of 3)");
    }

    void missingCounterIsOffUnlessAskedFor()
    {
        for (const bool asked : {false, true}) {
            ScriptedCampaign campaign("/a");
            campaign.target.on("/a");
            campaign.target.about.handshake->allocation = false;
            campaign.settings.policy.heapKb = asked ? std::optional(1024.0) : std::nullopt;
            CHECK_EQUAL(campaign.run(), asked ? 3 : 0);
            CHECK_EQUAL(campaign.check(Kind::Heap), asked ? "incomplete" : "off");
            CHECK_EQUAL(campaign.check(Kind::Spin), "checked");
        }
    }

    void serverErrorsAreToldApartByCause()
    {
        ScriptedCampaign campaign("/a?n=${n}\n/hidden\n/missing\n$n = 1 | 2 | 3");
        campaign.settings.strictGrammar = true;
        campaign.target.on("/a", [](const Call& call) {
            if (call.parameter("n").value_or("3") != "3")
                call.throws("Failure" + *call.parameter("n"));
        });
        campaign.target.on("/hidden", [](const Call& call) { call.throws("Boom", 200); });
        campaign.target.on("/missing", [](const Call& call) { call.throws("NotFound", 404); });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.failing(),
                    "server-error GET /a?n=${n}\nserver-error GET /a?n=${n}\nserver-error GET /hidden");
    }

    void loopsAndRefusalsAreFound()
    {
        ScriptedCampaign campaign("/loop\nPOST /save a=1\n  @accept /saved\nPOST /guess a=1");
        campaign.target.on("/loop", [](const Call& call) { call.redirects("/loop"); });
        for (const char* path : {"/save", "/guess"})
            campaign.target.on(path, [](const Call& call) { call.redirects("/conflict"); });
        campaign.target.on("/conflict");
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.failing(), "redirect-loop GET /loop\nsilent-rejection POST /save a=1");
    }

    void hangIsFoundAndItsRouteRests()
    {
        ScriptedCampaign campaign("/stuck\n/ok");
        campaign.target.on("/stuck", [](const Call& call) { call.hangs(); });
        campaign.target.on("/ok");
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.failing(), "hang GET /stuck");
        CHECK_EQUAL(campaign.target.requestsTo("/stuck"), 2); // one is its replay
    }

    void spinStartedByTheLastRequestIsAwaited()
    {
        for (const bool attributed : {true, false}) {
            ScriptedCampaign campaign("/ok\n/spin");
            campaign.settings.count = 2;
            campaign.target.on("/ok");
            campaign.target.on("/spin", [attributed](const Call& call) { call.stalls("spin", attributed); });
            CHECK_EQUAL(campaign.run(), 1);
            CHECK_EQUAL(campaign.failing(), "spin GET /spin");
        }
    }

    void deadlockIsFoundAndShortWorkIsNoSpin()
    {
        ScriptedCampaign campaign("/work\n/lock");
        campaign.settings.count = 2;
        campaign.target.on("/work", [](const Call& call) { call.stalls("spin", true, 3s); });
        campaign.target.on("/lock", [](const Call& call) { call.stalls("deadlock"); });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.failing(), "deadlock GET /lock");
        CHECK_EQUAL(campaign.check(Kind::Spin), "checked");
    }

    void spinThatIsLeftUndecidedIsIncomplete()
    {
        ScriptedCampaign campaign("/spin");
        campaign.settings.count = 1;
        campaign.settings.triage = 2s;
        campaign.target.on("/spin", [](const Call& call) { call.stalls("spin"); });
        CHECK_EQUAL(campaign.run(), 3);
        CHECK_EQUAL(campaign.check(Kind::Spin, true), "incomplete: triage ended before its threads had settled");
    }

    void olderSpinIsOnlyAWarning()
    {
        ScriptedCampaign campaign("/a");
        campaign.target.on("/a");
        campaign.target.jvm.stuck.push_back({{.kind = "spin", .inherited = true}, Instant(), Instant::max()});
        CHECK_EQUAL(campaign.run(), 0);
        CHECK_CONTAINS(joined(campaign.result.summary.warnings, "\n"), "before the campaign began");
    }

    void leaksAreToldFromHelpersAndPools()
    {
        ScriptedCampaign campaign("/thread\n/executor\n/helper\n/pool");
        campaign.settings.count = 4;
        campaign.target.on("/thread", [](const Call& call) { call.leaves("thread-leak"); });
        campaign.target.on("/executor", [](const Call& call) { call.leaves("executor-leak"); });
        campaign.target.on("/helper", [](const Call& call) { call.leaves("thread-leak", 2s); });
        campaign.target.on("/pool", [](const Call& call) {
            if (call.jvm.state["built"]++ == 0)
                call.leaves("executor-leak");
        });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.failing(), "executor-leak GET /executor\nthread-leak GET /thread");
    }

    void leakNeedsItsWait()
    {
        for (const auto triage : {0s, 3s}) {
            ScriptedCampaign campaign("/thread");
            campaign.settings.count = 1;
            campaign.settings.triage = triage;
            campaign.target.on("/thread", [](const Call& call) { call.leaves("thread-leak"); });
            CHECK_EQUAL(campaign.run(), triage == 0s ? 0 : 3);
            CHECK_EQUAL(campaign.check(Kind::ThreadLeak), triage == 0s ? "off" : "incomplete");
            CHECK_EQUAL(campaign.check(Kind::Retention), triage == 0s ? "off" : "incomplete");
        }
    }

    void leakReplaysSpareTheTargetsThreads()
    {
        ScriptedCampaign campaign("/many");
        campaign.settings.count = 1;
        campaign.settings.policy.modes[Kind::Retention] = Policy::Mode::Off;
        campaign.target.on("/many", [](const Call& call) {
            for (int i = 0; i < 200; ++i)
                call.leaves("thread-leak");
        });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.finding(Kind::ThreadLeak).replays, 3);
    }

    void whatTheValveDoesNotReportIsIncomplete()
    {
        const auto incompleteWhen = [](const std::function<void(ScriptedTarget&)>& breakIt) {
            ScriptedCampaign campaign("/a");
            campaign.target.on("/a");
            breakIt(campaign.target);
            std::string kinds = std::to_string(campaign.run());
            for (const Kind kind : allKinds())
                kinds += campaign.check(kind) == "incomplete" ? " " + std::string(nameOf(kind)) : "";
            return kinds;
        };
        CHECK_EQUAL(incompleteWhen([](auto& target) { target.reportsStatus = false; }),
                    "3 deadlock spin resource-leak thread-leak executor-leak");
        CHECK_EQUAL(incompleteWhen([](auto& target) { target.dropped = 1; }),
                    "3 resource-leak thread-leak executor-leak");
        CHECK_EQUAL(incompleteWhen([](auto& target) { target.measuresHeap = false; }), "3 retention class-leak");
        CHECK_EQUAL(incompleteWhen([](auto& target) { target.reportsGauges = false; }),
                    "3 retention descriptor-leak class-leak");
        CHECK_CONTAINS(incompleteWhen([](auto& target) { target.measuresRequests = false; }),
                       " heap repeated-query log-flood latency");
    }

    void smallLeaksAreFoundInAShortRun()
    {
        ScriptedCampaign campaign("/heap\n/file\n/class\n/cache\n/ok");
        campaign.settings.count = 10;
        campaign.target.on("/heap", [](const Call& call) { call.keeps(1000); });
        campaign.target.on("/file", [](const Call& call) { ++call.jvm.descriptors; });
        campaign.target.on("/class", [](const Call& call) { ++call.jvm.classes; });
        campaign.target.on("/cache",
                           [](const Call& call) { call.keeps(++call.jvm.state["entries"] < 900 ? 4000 : 0); });
        campaign.target.on("/ok");
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.failing(), "class-leak GET /class\ndescriptor-leak GET /file\nretention GET /heap");
        CHECK_EQUAL(campaign.finding(Kind::Retention).worst, 1000);
    }

    void aTableThatDoublesDoesNotHideItsLeak()
    {
        for (const int doublesAt : {300, 600, 1200, 2400}) {
            ScriptedCampaign campaign("/tags");
            campaign.settings.count = 10;
            campaign.target.on("/tags", [=](const Call& call) {
                call.keeps(++call.jvm.state["entries"] == doublesAt ? 16 << 20 : 1000);
            });
            CHECK_EQUAL(campaign.run(), 1);
            CHECK_EQUAL(campaign.failing(), "retention GET /tags");
        }
    }

    void aJumpThatIsGivenBackDoesNotHideALeak()
    {
        for (const int leaked : {0, 1000}) {
            ScriptedCampaign campaign("/tags");
            campaign.settings.count = 10;
            campaign.target.on("/tags", [=](const Call& call) {
                const auto entries = ++call.jvm.state["entries"];
                call.keeps(leaked + (entries == 1200 ? 16 << 20 : entries == 2400 ? -(16 << 20) : 0));
            });
            campaign.run();
            CHECK_EQUAL(campaign.failing(), leaked > 0 ? "retention GET /tags" : "");
        }
    }

    void oneLeakIsFoundAmongManyRoutesInTime()
    {
        std::string grammar;
        for (int i = 0; i < 300; ++i)
            grammar += "/r" + std::to_string(i) + "\n";
        for (const bool leaks : {false, true}) {
            ScriptedCampaign campaign(grammar);
            campaign.settings.count = 600;
            for (int i = 0; i < 300; ++i)
                campaign.target.on("/r" + std::to_string(i),
                                   [=](const Call& call) { call.keeps(leaks && i == 222 ? 50'000 : 0); });
            CHECK_EQUAL(campaign.run(), leaks ? 1 : 0);
            CHECK_EQUAL(campaign.failing(), leaks ? "retention GET /r222" : "");
            CHECK_EQUAL(campaign.check(Kind::Retention), "checked");
        }
    }

    void switchingOffOneGaugeLeavesTheOthers()
    {
        ScriptedCampaign campaign("/file");
        campaign.settings.policy.modes[Kind::Retention] = Policy::Mode::Off;
        campaign.target.on("/file", [](const Call& call) { ++call.jvm.descriptors; });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.failing(), "descriptor-leak GET /file");
    }

    void huntStaysWithinTheHeadroom()
    {
        for (const int64_t iterations : {100, 20'000}) {
            ScriptedCampaign campaign("/leak\n/ok");
            campaign.settings.count = iterations;
            campaign.target.maxHeapBytes = 128 << 20;
            campaign.target.on("/leak", [](const Call& call) { call.keeps(100'000); });
            campaign.target.on("/ok");
            CHECK_EQUAL(campaign.run(), 1);
            CHECK_EQUAL(campaign.failing(), "retention GET /leak");
            CHECK_BETWEEN(static_cast<double>(campaign.target.mostRetainedBytes), 0, 112 << 20);
        }
    }

    void fullHeapIsNotHunted()
    {
        ScriptedCampaign campaign("/a");
        campaign.target.maxHeapBytes = 32 << 20;
        campaign.target.on("/a");
        CHECK_EQUAL(campaign.run(), 3);
        CHECK_CONTAINS(campaign.check(Kind::Retention, true), "too little heap");
        CHECK_EQUAL(campaign.target.requestsTo("/a"), 100);
    }

    void deadTargetIsRestartedOrEndsTheRun()
    {
        for (const bool comesBack : {true, false}) {
            ScriptedCampaign campaign("/ok\n/exit");
            campaign.target.comesBack = comesBack;
            campaign.target.on("/ok");
            campaign.target.on("/exit", [](const Call& call) { call.killsJvm(); });
            CHECK_EQUAL(campaign.run(), 1);
            CHECK_EQUAL(campaign.failing(), "target-down GET /exit");
            CHECK_EQUAL(campaign.result.summary.target.restarts, comesBack ? 1 : 0);
            CHECK_EQUAL(campaign.check(Kind::Retention), comesBack ? "checked" : "incomplete");
        }
    }

    void growthIsWatchedOnEveryReplica()
    {
        ScriptedCampaign campaign("/a");
        ScriptedTarget second;
        second.about.name = "second";
        campaign.target.about.launched = second.about.launched = false;
        campaign.target.on("/a");
        second.on("/a", [](const Call& call) { call.keeps(5000); });
        CampaignRecord record({}, campaign.control.stop);
        const Entry& entry = campaign.settings.grammar->entries.front();
        record.routes.add(entry.steps);
        record.tally.iterations = record.tally.route(0).requests = 1;
        record.summary.target.replicas = {{"scripted"}, {"second"}};
        record.now = [&] { return second.now(); };
        const std::vector<InputSource> inputs{{entry.name, entry.steps, [&] {
                                                   return Recipe{entry.name, entry.steps};
                                               }}};
        DetectorSets replicas;
        for (ScriptedTarget* target : {&campaign.target, &second})
            replicas.push_back(std::make_unique<DetectorSet>(record, *target, inputs));
        triage(replicas);
        CHECK_EQUAL(record.book.all().size(), 1);
        CHECK_EQUAL(record.book.gravestFirst().front().replicas, Arguments{"second"});
    }

    void loadHoldsTheDefaultBudgetOnlyOnceWarm()
    {
        LoadBench cold;
        cold.answer(8, 200, 3000, true);
        cold.answer(300, 200);
        CHECK_EQUAL(cold.judge().size(), 0);
        cold.answer(8, 200, 3000);
        CHECK_EQUAL(nameOf(cold.judge().at(0).kind), "latency");
        CHECK_EQUAL(nameOf(cold.judge().at(1).kind), "latency-spread");

        LoadBench given({.policy = {.latencyMs = 1000}});
        given.answer(8, 200, 3000, true);
        CHECK_EQUAL(given.judge(false).size(), 0);
        CHECK_EQUAL(given.judge().size(), 1);
        CHECK_CONTAINS(concludedChecks(given.replicas).at(Kind::LatencySpread).reason, "too few requests");
    }

    void loadSeesErrorsBehindAnErrorPage()
    {
        LoadBench bench;
        bench.answer(100, 200);
        bench.figures.errors["scripted"] = {thrownUnderLoad(200, 40)};
        const Finding finding = bench.judge().at(0);
        QVERIFY(finding.failsRun());
        CHECK_EQUAL(finding.count, 40);
        CHECK_EQUAL(finding.summary, "It answered 200, although it threw Boom.");
    }

    void noCauseOfServerErrorsIsInvented()
    {
        const auto after = [](const std::string& type) { return "It answered 500 after " + type + "."; };
        const std::string plain = "It answered 500, and no exception was seen.";
        const std::string unseen = "It answered 500. No valve reported it, so the cause is not known.";
        QCOMPARE(serverErrorsFrom(9, {{"A", 5}, {"", 4}}), (Counts{{after("A"), 5}, {plain, 4}}));
        // A proxy answered some.
        QCOMPARE(serverErrorsFrom(9, {{"A", 5}}), (Counts{{after("A"), 5}, {unseen, 4}}));
        // The valve counted the warm-up too, and thirds of ten do not add up.
        QCOMPARE(serverErrorsFrom(10, {{"A", 7}, {"B", 7}, {"C", 7}}),
                 (Counts{{after("A"), 3}, {after("B"), 3}, {after("C"), 3}}));
        // The target died after its last report.
        QCOMPARE(serverErrorsFrom(9, {{"A", 5}}, true), (Counts{{after("A"), 5}}));
        QCOMPARE(serverErrorsFrom(9, {}, true), (Counts{{unseen, 9}}));
    }

    void loadNamesTheLimitOnCauses()
    {
        for (const bool dropped : {false, true}) {
            LoadBench bench;
            bench.answer(10, 500);
            bench.figures.errors["scripted"];
            bench.figures.errorsDropped = dropped;
            QVERIFY(!accountsForErrors(bench.figures, bench.record.tally));
            CHECK_EQUAL(bench.judge(false).size(), 0);
            CHECK_CONTAINS(bench.judge().at(0).summary, dropped ? "table of causes was full" : "No valve reported it");
        }
    }

    void hardShareStopsOnceItIsPassed()
    {
        LoadBench bench(
            {.policy = {.modes = {{Kind::ServerError, Policy::Mode::Hard}}}, .thresholds = {.errorShare = 0.05}});
        bench.answer(99, 200);
        bench.answer(1, 500);
        bench.figures.errors["scripted"] = {thrownUnderLoad(500, 1)};
        QVERIFY(bench.judge(false).at(0).tolerated && !bench.record.mustStop());
        bench.answer(9, 500);
        bench.figures.errors["scripted"] = {thrownUnderLoad(500, 10)};
        QVERIFY(bench.judge(false).at(0).failsRun() && bench.record.mustStop());
    }

    void loadJudgesRefusalsByTheirShare()
    {
        LoadBench bench({.thresholds = {.refusedShare = 0.1}});
        bench.answer(100, 302);
        bench.record.tally.route(0).accepted = 95;
        bench.record.tally.route(0).refused = 5;
        QVERIFY(bench.judge().at(0).tolerated);
        bench.record.tally.route(0).refused = 50;
        QVERIFY(bench.judge().at(0).failsRun());
    }

    void starvedLoadDoesNotClearAPoolThatHadAQueue()
    {
        LoadBench bench;
        bench.answer(100, 200);
        LoadProfile& profile = bench.figures.profile.emplace(LoadProfile{.ms = 5000, .samples = 200});
        profile.routes = {{0, 10'000}};
        profile.bottlenecks = {{.sort = "pool", .waits = {{0, 1000}}, .heldIdle = true}};
        const auto state = [&bench] {
            bench.judge();
            return concludedChecks(bench.replicas).at(Kind::Contention).state;
        };
        QVERIFY(state() == Check::State::Checked);
        bench.record.tally.route(0).starvedLatency = bench.record.tally.route(0).latency;
        QVERIFY(state() == Check::State::Incomplete);
        profile.bottlenecks.clear();
        QVERIFY(state() == Check::State::Checked);
    }

    void pageThatIsStillCompilingUnderLoadIsNoHangAndNoPass()
    {
        LoadBench bench;
        bench.answer(10, 200);
        const auto timeOutIn = [&bench](const std::string& frame) {
            Step step;
            step.route = "GET /a";
            Firing firing;
            Exchange& exchange = firing.exchanges.emplace_back();
            exchange.step = &step;
            exchange.response.failure = Failure::Timeout;
            exchange.stall = Stall{.kind = "hang", .stack = {frame}};
            bench.replicas.front()->observeFiring(firing);
            return bench.judge().size();
        };
        QCOMPARE(timeOutIn("org.eclipse.jdt.internal.compiler.Compiler.compile(Compiler.java:428)"), 0U);
        QCOMPARE(timeOutIn("org.apache.jasper.servlet.JspServletWrapper.service(JspServletWrapper.java:396)"), 0U);
        CHECK_CONTAINS(concludedChecks(bench.replicas).at(Kind::Hang).reason, "compiling its JSP");
        QCOMPARE(timeOutIn("* org.apache.jsp.slow_jsp._jspService(slow.jsp:3)"), 1U);
    }

    void loadWithoutAValveIsOffUnlessAskedFor()
    {
        LoadBench bench({.policy = {.modes = {{Kind::Spin, Policy::Mode::Hard}}}});
        bench.target.about.handshake.reset();
        bench.answer(10, 200);
        bench.record.tally.route(0).failures[Failure::Cancelled] = 1;
        triage(bench.replicas);
        const Checks checks = concludedChecks(bench.replicas);
        QVERIFY(checks.at(Kind::Retention).state == Check::State::Off);
        QVERIFY(checks.at(Kind::Spin).state == Check::State::Incomplete);
        QVERIFY(checks.at(Kind::ServerError).state == Check::State::Checked);
        CHECK_CONTAINS(checks.at(Kind::Hang).reason, "had no answer yet");
    }
};

QTEST_GUILESS_MAIN(TestDetectors)
#include "tst_detectors.moc"
