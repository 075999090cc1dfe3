#include "project/SettingsTable.h"

#include "project/ProjectSecrets.h"
#include "project/SettingChecks.h"
#include "project/SettingMembers.h"

namespace basquin {
namespace {

using Rows = std::vector<Setting>;
using Type = ValueType;

constexpr auto inExplore = Setting::Explore;
constexpr auto inLoad = Setting::Load;
constexpr auto inRun = Setting::InProcess;
constexpr unsigned overHttp = Setting::Explore | Setting::Load;
constexpr unsigned oneAtATime = Setting::Explore | Setting::InProcess;
constexpr unsigned inCampaigns = overHttp | Setting::InProcess;
constexpr unsigned withTarget = overHttp | Setting::Replay;
constexpr unsigned withTomcat = withTarget | Setting::Serve;
constexpr unsigned withJvm = withTomcat | Setting::InProcess;

// A row is: flag, key, member, type, commands; label, help; details.
// clang-format off

Rows inputRows()
{
    return {
        // It is first, so that the other flags override it.
        {"--project", "", BASQUIN_MEMBER(projectPath), Type::path("FILE"), overHttp,
         "", "Settings from a NAME.basquin.json, which the other options override"},
        {"--grammar", "", BASQUIN_MEMBER(grammarPath), Type::path("FILE"), overHttp,
         "", "The requests to draw from"},
        {"--corpus", "", BASQUIN_MEMBER(corpusPath), Type::path("DIR"), overHttp,
         "", "Start from another campaign's inputs",
         {.helpIn = {{inLoad, "An explore campaign, or files with one recipe a line"}}}},
        {"--retest", "", BASQUIN_MEMBER(retest), Type::path("DIR"), overHttp,
         "", "Begin with the inputs of that campaign's findings, so that compare can say which are gone"},
        {"--source", "sources", BASQUIN_MEMBER(sources), Type::path("PATH").list(), overHttp,
         "Sources", "A folder or a jar with the application's sources, for the lines in the window and reports", {.unset = "its Maven or Gradle build's, for the window"}},
        {"--inputs", "", BASQUIN_MEMBER(inProcess.inputFolder), Type::path("DIR"), inRun,
         "", "A folder of files to feed it, in turn"},
    };
}

Rows serverRows()
{
    return {
        {"--url", "target.url", members::urls(), Type::text("URL").list(), withTarget,
         "URL", "Its address, which the grammar's paths go below; give one for each replica",
         {.restKey = "moreUrls", .check = checks::url, .masked = maskedUrl}},
        {"--ca", "target.ca", BASQUIN_MEMBER(target.caFile), Type::path("FILE"), withTarget,
         "CA certificate", "A CA certificate to trust for HTTPS", {.unset = "the system's"}},
        {"--allow-remote", "", BASQUIN_MEMBER(target.allowRemote), {}, withTarget,
         "", "Allow a target that is not on this machine"},
    };
}

Rows launchRows()
{
    return {
        {"--war", "target.war", BASQUIN_MEMBER(target.tomcat.application), Type::path("APP"), withTarget,
         "Application", "A WAR or a Spring Boot jar, or its folder"},
        {"--port", "", BASQUIN_MEMBER(target.tomcat.port), Type::whole(0, UINT16_MAX), Setting::Serve,
         "", "The port, 0 for any"},
        {"--context", "target.context", BASQUIN_MEMBER(target.tomcat.contextPath), Type::text("PATH"), withTomcat,
         "Context", "The context path", {.unset = "the application's own", .needs = "--war"}},
        {"--include", "target.include", BASQUIN_MEMBER(target.tomcat.includes), Type::text("PACKAGE").list(",:"),
         withTomcat, "Packages", "A package to cover",
         {.unset = "the application's own", .needs = "--war", .check = checks::package}},
        {"--tomcat", "target.tomcat", BASQUIN_MEMBER(target.tomcat.major), Type::choice({"9", "11"}), withTomcat,
         "Tomcat", "The Tomcat", {.unset = "9 for javax, 11 for jakarta", .needs = "--war", .check = checks::tomcat}},
        {"--users", "target.users", BASQUIN_MEMBER(target.tomcat.usersFile), Type::path("FILE"), withTomcat,
         "Users", "A tomcat-users.xml, for the realm that a WAR logs in against", {.needs = "--war"}},
        {"--jvm", "target.jvm", BASQUIN_MEMBER(target.tomcat.java.options), Type::text("OPTION").list(), withJvm,
         "JVM options", "A JVM option, as in --jvm=-Xmx1g", {.needs = "--war", .masked = maskedJvmOption}},
        {"--env", "target.env", BASQUIN_MEMBER(target.tomcat.java.environment), Type::variable().list(), withJvm,
         "Environment", "A variable for the JVM; a name alone takes its value from the environment",
         {.needs = "--war", .masked = maskedVariable}},
        {"--classpath", "target.classpath", BASQUIN_MEMBER(target.tomcat.java.classPath), Type::path("PATH").list(),
         withJvm, "Class path", "A jar or a folder for the JVM's class path", {.needs = "--war"}},
        {"--no-native-agent", "target.nativeAgent", BASQUIN_MEMBER(target.tomcat.java.nativeAgent), {}, withJvm,
         "No native agent", "Follow threads through ThreadMXBean instead", {.needs = "--war"}},
        {"--restarts", "explore.restarts", BASQUIN_MEMBER(restarts), Type::whole(0, 1000), oneAtATime,
         "Restarts", "How often to restart it when it goes down",
         {.needs = "--war", .helpIn = {{inRun, "How often it may be reset"}}}},
        {"--reset", "explore.reset", BASQUIN_MEMBER(resetWhenDirty), {}, oneAtATime,
         "Restart when unclean", "Also restart it after a spin, deadlock, hang or thread leak",
         {.needs = "--war", .helpIn = {{inRun, "Load its package anew when an iteration leaves it unclean"}}}},
    };
}

Rows budgetRows()
{
    const Type milliseconds = Type::real(0, 1e9, "ms");
    return {
        {"--latency-ms", "budgets.latencyMs", BASQUIN_MEMBER(policy.latencyMs), milliseconds, inCampaigns,
         "Latency", "The time that one request may take",
         {.unset = upToDecimals(Policy::defaultLatencyMs / 1000, 3) + " s", .helpIn = {{inLoad, "Each route's p99"}}}},
        {"--p99-ms", "", members::shorthand(BASQUIN_MEMBER(policy.latencyMs)), milliseconds, inLoad,
         "", "The same as --latency-ms"},
        {"--heap-kb", "budgets.heapKb", BASQUIN_MEMBER(policy.heapKb), Type::real(0, 1e12, "KB"), oneAtATime,
         "Heap", "What one request may allocate", {.unset = upToDecimals(Policy::defaultHeapKb / 1024, 3) + " MB"}},
        {"--threads", "budgets.threads", BASQUIN_MEMBER(policy.threads), Type::whole(0, 1000, "left"), oneAtATime,
         "Threads", "The threads that one request may leave running", {.unset = "none"}},
        {"--cold-start-ms", "budgets.coldStartMs", BASQUIN_MEMBER(policy.coldStartMs), milliseconds, inExplore,
         "Cold start", "The least time for a cold start"},
        {"--p50-ms", "load.p50Ms", BASQUIN_MEMBER(thresholds.p50Ms), milliseconds, inLoad,
         "Median in load", "Each route's median", {.unset = "no limit"}},
        {"--p90-ms", "load.p90Ms", BASQUIN_MEMBER(thresholds.p90Ms), milliseconds, inLoad,
         "p90 in load", "Each route's p90", {.unset = "no limit"}},
        {"--p999-ms", "load.p999Ms", BASQUIN_MEMBER(thresholds.p999Ms), milliseconds, inLoad,
         "p99.9 in load", "Each route's p99.9", {.unset = "no limit"}},
        {"--max-error-share", "load.maxErrorShare", BASQUIN_MEMBER(thresholds.errorShare), Type::share(), inLoad,
         "Errors allowed", "The share of requests that may fail or get 5xx"},
        {"--max-refused-share", "load.maxRefusedShare", BASQUIN_MEMBER(thresholds.refusedShare), Type::share(), inLoad,
         "Refusals allowed", "The share of a route's writes that may be refused"},
        {"--mode", "", members::budgetMode(), Type::choice({"soft", "hard"}), oneAtATime,
         "", "At a broken budget, go on (the default) or stop"},
    };
}

Rows kindRows()
{
    const Type kinds = Type::text("KINDS").list(",");
    Rows rows{
        {"--hard", "", members::kindsIn(Policy::Mode::Hard), kinds, inCampaigns,
         "", "Stop at the first finding of these kinds", {.check = checks::kind}},
        {"--soft", "", members::shorthand(members::kindsIn(Policy::Mode::Soft)), kinds, inCampaigns,
         "", "Record these kinds and go on", {.check = checks::kind}},
        {"--off", "", members::kindsIn(Policy::Mode::Off), kinds, inCampaigns,
         "", "Do not look for these kinds", {.check = checks::kind}},
        {"--baseline", "", BASQUIN_MEMBER(baselinePath), Type::path("FILE"), inCampaigns,
         "", "Known findings, which neither stop nor fail the run", {.check = checks::baseline}},
    };
    for (const Kind kind : allKinds()) {
        const std::string name(nameOf(kind));
        rows.push_back({"", "modes." + name, members::modeOf(kind), Type::choice(members::modeNames()), inCampaigns,
                        name, "Soft records a finding and goes on, hard stops at the first, and off does not look"});
    }
    return rows;
}

Rows campaignRows()
{
    return {
        {"--out", "", BASQUIN_MEMBER(folder), Type::path("DIR"), inCampaigns,
         "", "The folder for the results"},
        {"--duration", "explore.durationSeconds", BASQUIN_MEMBER(duration), Type::time(0.001), oneAtATime,
         "Duration", "How long to run, before findings are confirmed", {.unset = "no limit"}},
        {"--duration", "load.durationSeconds", BASQUIN_MEMBER(duration), Type::time(0.001), inLoad,
         "Duration", "How long to run, after the warm-up", {.unset = "no limit"}},
        {"--iterations", "explore.iterations", BASQUIN_MEMBER(count), Type::whole(1), oneAtATime,
         "Iterations", "How many routes and sequences to fire",
         {.unset = "no limit", .helpIn = {{inRun, "How many iterations to run"}}}},
        {"--seed", "seed", BASQUIN_MEMBER(seed), Type::whole(0), inCampaigns,
         "Seed", "The random seed"},
        {"--timeout", "timeoutSeconds", BASQUIN_MEMBER(timeout), Type::time(0.001), inCampaigns,
         "Time-out", "When a request is called hung"},
        {"--triage", "triageSeconds", BASQUIN_MEMBER(triage), Type::time(0), inCampaigns,
         "Triage", "The most time for confirming and minimising"},
        {"--max-body-mb", "maxBodyMb", members::maxBodyMb(), Type::whole(1, 2048, "MB"), inCampaigns,
         "Largest response", "The largest response, also once decompressed"},
    };
}

Rows searchRows()
{
    return {
        {"--resume", "", BASQUIN_MEMBER(resume), {}, inExplore,
         "", "Go on with the campaign that is in --out"},
        {"--strict-grammar", "explore.strictGrammar", BASQUIN_MEMBER(strictGrammar), {}, inExplore,
         "Stay within the grammar", "Send only what the grammar could give"},
        {"--beyond-grammar", "explore.beyondGrammar", BASQUIN_MEMBER(beyondGrammar), {}, inExplore,
         "Go beyond the grammar remotely", "Let the search invent names and values on another machine too"},
        {"--no-feedback", "explore.feedback", BASQUIN_MEMBER(feedback), {}, inExplore,
         "No feedback from coverage", "Send exactly what 'basquin sample' prints"},
    };
}

Rows trafficRows()
{
    return {
        {"--requests", "load.requests", BASQUIN_MEMBER(count), Type::whole(1), inLoad,
         "Requests", "How many requests to send", {.unset = "no limit"}},
        {"--concurrency", "load.concurrency", BASQUIN_MEMBER(plan.concurrency), Type::whole(1, 50'000), inLoad,
         "Users", "Virtual users; with a rate, the most requests in flight", {.unset = "8; 64 with a rate, 256 for the limit"}},
        {"--rate", "load.rate", BASQUIN_MEMBER(plan.rate), Type::real(0.001, 1e7, "a second"), inLoad,
         "Rate", "Requests a second, however slowly they are answered", {.unset = "as fast as answered"}},
        {"--ramp", "load.rampSeconds", BASQUIN_MEMBER(plan.ramp), Type::time(0), inLoad,
         "Ramp", "The time to reach the full concurrency or rate"},
        {"--warmup", "load.warmupSeconds", BASQUIN_MEMBER(plan.warmUp), Type::time(0), inLoad,
         "Warm-up", "Time before the figures begin", {.unset = "a fifth of the duration, up to 10 s"}},
        {"--find-limit", "load.findLimit", BASQUIN_MEMBER(plan.findLimit), {}, inLoad,
         "Find the limit", "Raise the users in steps, and report the highest rate that holds the budgets"},
        {"--step", "load.stepSeconds", BASQUIN_MEMBER(plan.step), Type::time(0.5), inLoad,
         "Step", "How long each step of that search is measured"},
        {"--race-in", "load.racePackages", BASQUIN_MEMBER(racePackages), Type::text("PACKAGE").list(",:"), inLoad,
         "Races also in", "A library's package to hunt races in too", {.unset = "none", .check = checks::package}},
        {"--workers", "load.workers", BASQUIN_MEMBER(plan.workers), Type::whole(1, 1024), inLoad,
         "Driver threads", "Driver threads", {.unset = "half the cores"}},
    };
}

Rows fleetRows()
{
    return {
        {"--dashboard", "", BASQUIN_MEMBER(dashboard.url), Type::text("URL"), inCampaigns,
         "", "A dashboard to report to", {.check = checks::url}},
        {"--campaign", "", BASQUIN_MEMBER(dashboard.campaign), Type::text("ID"), inCampaigns,
         "", "Its name there", {.unset = "HOSTNAME", .needs = "--dashboard"}},
        {"--shard", "", BASQUIN_MEMBER(shard), Type::text("I/N"), inCampaigns,
         "", "Be driver I of N, counting from 0", {.check = checks::shard}},
    };
}

Rows jacocoRows()
{
    return {
        {"--jacoco", "", BASQUIN_MEMBER(jacoco.address), Type::text("HOST:PORT"), inLoad,
         "", "Its tcpserver", {.needs = "--classes"}},
        {"--classes", "", BASQUIN_MEMBER(jacoco.classes), Type::path("PATH").list(), inLoad,
         "", "The class files: a folder, a jar or a WAR", {.needs = "--jacoco"}},
    };
}

// clang-format on

// A scan explores, and chooses its own inputs.
void offerToScan(Setting& row)
{
    static const std::set<std::string> notInScan{"--project",     "--corpus",        "--retest",
                                                 "--resume",      "--iterations",    "--strict-grammar",
                                                 "--no-feedback", "--cold-start-ms", "--shard"};
    static const std::map<std::string, std::string> helpInScan{
        {"--grammar", "A grammar whose @login and headers to use"},
        {"--duration", "How long to discover, explore and load, before findings are confirmed"},
        {"--beyond-grammar", "Write, and invent names and values, on another machine too"}};
    if ((row.uses & Setting::Explore) != 0 && !notInScan.contains(row.flag))
        row.uses |= Setting::Scan;
    if (helpInScan.contains(row.flag))
        row.details.helpIn[Setting::Scan] = helpInScan.at(row.flag);
}

Rows joinedSections()
{
    using enum Setting::Section;
    const std::map<Setting::Section, Rows> sections{
        {Input, inputRows()}, {Server, serverRows()},     {Launch, launchRows()}, {Budgets, budgetRows()},
        {Kinds, kindRows()},  {Campaign, campaignRows()}, {Search, searchRows()}, {Traffic, trafficRows()},
        {Fleet, fleetRows()}, {Jacoco, jacocoRows()}};
    Rows all;
    for (const auto& [section, rows] : sections) {
        for (const Setting& row : rows) {
            all.emplace_back(row).section = section;
            offerToScan(all.back());
        }
    }
    return all;
}

} // namespace

const std::vector<Setting>& allSettings()
{
    static const Rows all = joinedSections();
    return all;
}

const Setting* findSetting(std::string_view keyOrFlag)
{
    const auto found = std::ranges::find_if(
        allSettings(), [keyOrFlag](const Setting& row) { return row.key == keyOrFlag || row.flag == keyOrFlag; });
    return keyOrFlag.empty() || found == allSettings().end() ? nullptr : &*found;
}

} // namespace basquin
