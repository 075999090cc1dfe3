#include "support/Checks.h"
#include "support/Planted.h"
#include "support/Tomcats.h"

#include <filesystem>

using namespace basquin;
using namespace basquin::test;

namespace {

Arguments classPath()
{
    return {"--classpath", inBuild("tests/apps/targets")};
}

Results run(const std::string& target, const Arguments& options)
{
    return runCampaign(Arguments{"run", "targets." + target} + classPath() + options);
}

// Each input's file is named after what it holds.
Arguments inputs(const std::vector<std::string>& commands)
{
    const std::filesystem::path folder = scratchPath("inputs");
    std::filesystem::create_directories(folder);
    for (const std::string& command : commands)
        std::filesystem::copy(scratchFile("input", command), folder / command);
    return {"--inputs", folder};
}

Ended runAlone(const Arguments& options, const Arguments& arguments)
{
    const std::string path = inBuild("share/basquin/basquin-valve.jar") + ":" + inBuild("tests/apps/targets");
    return Process(javaProgram(), options + Arguments{"-cp", path, "com.basquin.runner.GenericRunner"} + arguments)
        .wait();
}

} // namespace

class TestInProcess : public QObject {
    Q_OBJECT

private slots:
    void cleanIterationsRaiseNothing()
    {
        for (const Arguments& agent : {Arguments(), Arguments{"--no-native-agent"}}) {
            const Results results =
                run("Tidy", agent + Arguments{"--iterations", "10000", "--latency-ms", "50", "--heap-kb", "16"});
            CHECK_EXIT(results, 0);
            CHECK_EQUAL(results.findings(), "");
            CHECK_EQUAL(results.count("/measurements/received"), 10000);
            CHECK_EQUAL(results.at("/notEvaluated"), Json{"coverage"});
        }
    }

    void dirtyStaticStateIsCleanAfterAReset()
    {
        // It is dirty after every third iteration, and its initialize() throws if a reset kept anything.
        const Results reset = run("Dirty", {"--iterations", "11", "--reset"});
        CHECK_EXIT(reset, 1);
        CHECK_EQUAL(reset.count("/iterations"), 11);
        CHECK_EQUAL(reset.count("/target/restarts"), 3);
        CHECK_EQUAL(reset.finding("retention").at("count"), 3);

        CHECK_EQUAL(run("Dirty", {"--iterations", "99", "--reset", "--restarts", "1"}).count("/iterations"), 6);
        CHECK_EQUAL(run("Dirty", {"--iterations", "99"}).count("/iterations"), 3);
    }

    void findsFaultsByInput()
    {
        const Results results = run("Parser",
                                    inputs({"12", "not-a-number", "crash", "hungry", "leak"})
                                        + Arguments{"--iterations", "25", "--heap-kb", "1024"});
        CHECK_EXIT(results, 1);
        CHECK_EQUAL(results.at("/findings").size(), 3);
        CHECK_EQUAL(results.count("/statuses/400"), 5); // the declared rejection
        for (const auto& [kind, input] :
             Pairs{{"server-error", "crash"}, {"heap", "hungry"}, {"thread-leak", "leak"}}) {
            const Json finding = results.finding(kind);
            CHECK_EQUAL(finding.at("recipe"), Json{"RUN /" + input});
            CHECK_EQUAL(finding.at("confirmed"), true);
            CHECK_CONTAINS(jsonText(finding.at("stack")), plantedLine("targets", input));
        }
        const Ended replay =
            runBasquin(Arguments{"replay", results.folder, results.finding("heap").at("id")} + classPath());
        CHECK_EXIT(replay, 1);
    }

    void findsHangAndRetention()
    {
        const Results hung = run("Parser", inputs({"hang"}) + Arguments{"--iterations", "5", "--timeout", "1s"});
        CHECK_EXIT(hung, 1);
        CHECK_CONTAINS(jsonText(hung.finding("hang").at("stack")), plantedLine("targets", "hang"));

        const Results kept = run("Parser", inputs({"keep"}) + Arguments{"--iterations", "800"});
        CHECK_BETWEEN(kept.finding("retention").at("worst").get<double>(), 15'000, 18'000);
    }

    void missingClassIsBadInput()
    {
        const Results results = run("Absent", {"--iterations", "1"});
        CHECK_EXIT(results, 2);
        CHECK_CONTAINS(results.err, "ClassNotFoundException: targets.Absent");
        QVERIFY(!std::filesystem::exists(results.folder));
    }

    void runnerWorksWithoutTheDriver()
    {
        const std::string library = inBuild("lib/basquin/libbasquinjvmti.so");
        for (const Arguments& agent :
             {Arguments{"-agentpath:" + library, "-Dbasquin.native.lib=" + library, "-Xcheck:jni"},
              Arguments{"-Dbasquin.native.lib=" + library}}) {
            const Ended clean = runAlone(agent, {"1000", "targets.Tidy"});
            CHECK_EXIT(clean, 0);
            CHECK_EQUAL(clean.out + clean.err, "1000 iterations, 0 findings, threads followed by jvmti\n");
        }
        const Ended dirty = runAlone({"-Dbasquin.reset=classloader"}, {"11", "targets.Dirty"});
        CHECK_EXIT(dirty, 1);
        CHECK_CONTAINS(dirty.err, "11 iterations, 1 findings, threads followed by ThreadMXBean");
    }

    void aShortRunTakesItsTrendFromFurtherIterations()
    {
        const std::string events = scratchPath("events");
        // A runner with a driver ends when its standard input does, and a Process leaves that open.
        CHECK_EXIT(runAlone({"-Dbasquin.events=" + events}, {"5", "targets.Tidy"}), 0);
        const std::string lines = contentsOf(events);
        std::vector<std::string> types;
        for (const auto line : split(trimmed(lines), '\n'))
            types.push_back(Json::parse(line).begin().key());
        CHECK_EQUAL(types.at(types.size() - 2), "status");
        std::erase(types, "status");
        CHECK_EQUAL(joined(types, " "), "started iterated iterated iterated iterated iterated ended trend closed");
        CHECK_CONTAINS(lines, R"({"trend":{"judged":true,"heapMeasured":true}})");

        // It would fill this heap in 2,000 iterations.
        const Ended kept = runAlone({"-Xmx32m"}, {"5", "targets.Parser", inputs({"keep"}).back()});
        CHECK_EXIT(kept, 1);
        CHECK_CONTAINS(kept.err, "retention: kept growing");
        CHECK_CONTAINS(kept.err, "5 iterations, 1 findings");
    }

    void runnerDoesNotPassWhatItCouldNotJudge()
    {
        const Ended unjudged = runAlone({"-Dbasquin.triageMs=0"}, {"5", "targets.Tidy"});
        CHECK_EXIT(unjudged, 3);
        CHECK_CONTAINS(unjudged.err, "too short for a trend");
        CHECK_EXIT(runAlone({}, {"5", "targets.Parser", inputs({"exit"}).back()}), 3);
    }
};

QTEST_GUILESS_MAIN(TestInProcess)
#include "tst_in_process.moc"
