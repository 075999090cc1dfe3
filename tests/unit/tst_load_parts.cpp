#include "GrammarSupport.h"
#include "campaign/Figures.h"
#include "campaign/Timeline.h"
#include "grammar/Encoding.h"
#include "http/Tallying.h"
#include "load/CorpusFile.h"
#include "load/StuckRoutes.h"
#include "model/LoadPlan.h"
#include "support/Checks.h"

#include <cmath>
#include <filesystem>

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;

namespace {

// From a microsecond to a minute, evenly on a logarithmic scale.
std::vector<Duration> someLatencies(uint64_t seed, size_t count)
{
    Random random(seed);
    std::vector<Duration> latencies(count);
    for (Duration& latency : latencies)
        latency = std::chrono::microseconds(std::llround(std::pow(6e7, random.fraction())));
    return latencies;
}

Counts redirectsOf(const Destinations& destinations)
{
    Counts counts;
    for (const auto& [key, each] : destinations.all())
        counts[key] = each.redirects;
    return counts;
}

// A different word without digits for each number.
std::string wordFor(int number)
{
    std::string word = std::to_string(number);
    for (char& c : word)
        c = static_cast<char>(c - '0' + 'a');
    return word;
}

} // namespace

// What a load run counts and schedules with.
class TestLoadParts : public QObject {
    Q_OBJECT

private slots:
    void quantilesAreWithinTheStatedError();
    void mergingEqualsRecordingTogether();
    void scheduleFollowsRateAndRamp();
    void destinationsFoldIdsButNotCodes();
    void destinationsAreBoundedAndLoseNothing();
    void tallyKeepsEveryCountAndTheSlowestInput();
    void timelineIsBoundedAndKeepsSpikes();
    void timelineNeverRunsBackwards();
    void timelineHasTheJvmsShares();
    void warmUpIsAFifthUnlessItIsNotWanted();
    void stuckRouteIsShunnedAndThenRationed();
    void callsBecomeStacksWithTheirOwnTime();
    void readsTheOriginalCorpusFormat();
    void namesThePlaceOfACorpusMistake();
};

void TestLoadParts::quantilesAreWithinTheStatedError()
{
    for (const size_t count : {1U, 2U, 1000U, 50'000U}) {
        auto latencies = someLatencies(count, count);
        Histogram histogram;
        for (const Duration latency : latencies)
            histogram.record(latency);
        std::sort(latencies.begin(), latencies.end());
        for (size_t permille = 1; permille <= 1000; ++permille) {
            const double truth = millisecondsOf(latencies[(permille * count + 999) / 1000 - 1]);
            CHECK_BETWEEN(histogram.quantileMs(static_cast<double>(permille) / 1000), truth * 0.996, truth * 1.004);
        }
        QCOMPARE(histogram.maxMs(), millisecondsOf(latencies.back()));
    }
}

void TestLoadParts::mergingEqualsRecordingTogether()
{
    Histogram together;
    Histogram merged;
    for (const size_t count : {3U, 0U, 5000U, 1U}) {
        Histogram part;
        for (const Duration latency : someLatencies(count, count)) {
            part.record(latency);
            together.record(latency);
        }
        merged.merge(part);
        QVERIFY(merged == together);
    }
    CHECK_EQUAL(merged.count(), 5004);
}

void TestLoadParts::scheduleFollowsRateAndRamp()
{
    LoadPlan plan{.concurrency = 4, .rate = 200};
    QCOMPARE(secondsOf(plan.dueTime(0)), 0.0);
    QCOMPARE(secondsOf(plan.dueTime(17'280'000)), 86'400.0); // no drift in a day
    QCOMPARE(secondsOf(plan.joinTime(3)), 0.0);
    plan.ramp = 10s;
    QCOMPARE(secondsOf(plan.dueTime(250)), 5.0);
    QCOMPARE(secondsOf(plan.dueTime(1000)), 10.0);
    QCOMPARE(secondsOf(plan.dueTime(1200)), 11.0);
    QCOMPARE(secondsOf(plan.joinTime(3)), 7.5);
}

void TestLoadParts::destinationsFoldIdsButNotCodes()
{
    Destinations destinations;
    Destinations otherWorker;
    for (int i = 0; i < 1000; ++i) {
        ++destinations.at("/order/" + std::to_string(i)).redirects;
        ++destinations.at("/form?error=" + std::to_string(i % 2)).redirects;
    }
    ++otherWorker.at("/order/7").redirects;
    destinations.merge(otherWorker);
    CHECK_EQUAL(redirectsOf(destinations), Counts{{"/order/*", 1001}, {"/form?error=0", 500}, {"/form?error=1", 500}});
}

void TestLoadParts::destinationsAreBoundedAndLoseNothing()
{
    Destinations destinations;
    for (int i = 0; i < 1000; ++i)
        ++destinations.at("/to/" + wordFor(i)).redirects;
    ++destinations.at("/to/a").redirects;
    Counts counts = redirectsOf(destinations);
    CHECK_EQUAL(counts.size(), Destinations::maxKeys + 1);
    CHECK_EQUAL(counts["/to/a"], 2);
    CHECK_EQUAL(counts["(other)"], 1000 - Destinations::maxKeys);
}

void TestLoadParts::tallyKeepsEveryCountAndTheSlowestInput()
{
    const Grammar grammar = grammarOf("$n = x\nPOST /save n=${n}\n/never");
    RouteTable routes;
    for (const Entry& entry : grammar.entries)
        routes.add(entry.steps);
    SecretMasker secrets;
    secrets.keepForever("sesame");
    Tally worker;
    Tally all;
    for (const int ms : {5, 90, 7, 8}) {
        const Recipe recipe{"", grammar.entries[0].steps, nullptr, {{"n", literal(std::to_string(ms))}}};
        const std::string to = ms == 7 ? "/denied/sesame" : "/view";
        countRequest(worker, 0,
                     {*recipe.steps[0],
                      recipe,
                      {302, {{"Location", to}}},
                      {0, false, to, false, ms == 7 ? Verdict::Refused : Verdict::Accepted, false, to},
                      secrets,
                      ms * 1ms});
        if (ms != 5)
            all.drain(worker);
    }
    Summary summary;
    fillFigures(summary, all, routes);
    CHECK_EQUAL(summary.statuses, Counts{{"302", 4}});
    CHECK_EQUAL(summary.redirectTargets, Counts{{"/view", 3}, {"/denied/[redacted]", 1}});
    CHECK_EQUAL(summary.writes.refused, 1);
    CHECK_EQUAL(summary.routes.at(0).slowestInput, Arguments{"POST /save n=90"});
    CHECK_EQUAL(summary.routes.at(0).destinations.at(1).sampleLocation, "/denied/[redacted]");
    QVERIFY(!summary.routes.at(1).latencyMs);
}

void TestLoadParts::timelineIsBoundedAndKeepsSpikes()
{
    Timeline timeline;
    Histogram recent;
    for (int second = 1; second <= 10'000; ++second) {
        recent.record(second == 17 ? 900ms : 1ms);
        timeline.advance(second, second * 50, recent, {}, second == 10'000);
    }
    const auto& points = timeline.points();
    CHECK_BETWEEN(static_cast<double>(points.size()), 180, 360);
    QCOMPARE(points.back().seconds, 10'000.0);
    for (const TimelinePoint& point : points) {
        QCOMPARE(point.requestsPerSecond, 50.0);
        QCOMPARE(point.latencyMs->max, &point == &points.front() ? 900.0 : 1.0);
    }
}

void TestLoadParts::timelineNeverRunsBackwards()
{
    Timeline timeline;
    Histogram recent;
    for (const int second : {1, 2, 3, 4})
        timeline.advance(second, int64_t{100} * std::min(second, 3), recent, {}, false);
    timeline.advance(2.9, 310, recent, {}, true);
    double before = 0;
    double requests = 0;
    for (const TimelinePoint& point : timeline.points()) {
        QVERIFY(point.seconds > before && point.requestsPerSecond > 0);
        requests += point.requestsPerSecond * (point.seconds - std::exchange(before, point.seconds));
    }
    QCOMPARE(before, 2.9);
    QCOMPARE(requests, 310.0);
}

void TestLoadParts::timelineHasTheJvmsShares()
{
    Timeline timeline;
    Histogram recent;
    timeline.advance(0, 0, recent, {.totals = {5000, 900, 40}}, false);
    timeline.advance(1, 10, recent, {.totals = {6000, 1400, 140}}, false);
    timeline.advance(2, 20, recent, {.totals = {800, 700, 0}}, false);
    CHECK_EQUAL(timeline.points().at(0).cpuShare, 0.5);
    CHECK_EQUAL(timeline.points().at(0).pausedShare, 0.1);
    CHECK_EQUAL(timeline.points().at(1).cpuShare, nullptr); // it was restarted
}

void TestLoadParts::warmUpIsAFifthUnlessItIsNotWanted()
{
    QCOMPARE(LoadPlan().warmUpFor(20s, {}), 4s);
    QCOMPARE(LoadPlan().warmUpFor(10min, {}), 10s);
    QCOMPARE(LoadPlan().warmUpFor(20s, 100), 0s);
    QCOMPARE(LoadPlan{.ramp = 5s}.warmUpFor(20s, {}), 0s);
    QCOMPARE(LoadPlan{.warmUp = 0s}.warmUpFor(20s, {}), 0s);
    QCOMPARE(LoadPlan{.warmUp = 3s}.warmUpFor({}, 100), 3s);
}

void TestLoadParts::stuckRouteIsShunnedAndThenRationed()
{
    StuckRoutes routes(2);
    routes.sent(1);
    routes.ended(1, 3s, false, false);
    routes.sent(1);
    routes.sent(0);
    QVERIFY(!routes.becomesStuck(1, 5s)); // it is known to be slow
    QVERIFY(!routes.becomesStuck(0, 1s) && !routes.any());
    QVERIFY(routes.becomesStuck(0, 2s) && routes.isShunned(0) && !routes.isShunned(1));
    routes.ended(0, 10s, true, true);
    QVERIFY(!routes.isShunned(0));
    routes.sent(0);
    QVERIFY(routes.isShunned(0));
}

void TestLoadParts::callsBecomeStacksWithTheirOwnTime()
{
    std::map<std::string, int64_t> weights;
    for (const auto& [weight, stack] : stacksOf({{"all", 0, 10}, {"a", 1, 7}, {"b", 2, 4}, {"c", 1, 3}, {"d", 2, 3}}))
        weights[joined(stack, " ")] = weight;
    CHECK_EQUAL(weights, Json{{"a", 3}, {"b a", 4}, {"d c", 3}});
}

void TestLoadParts::readsTheOriginalCorpusFormat()
{
    const auto recipes =
        readCorpusFiles(scratchFile("corpus.txt",
                                    "# kept\r\n/item/17?q=${jndi}&flag\r\n\r\n"
                                    "/edit?page=Main <<t=input:_token\tPOST /save t=${{t}}&text=a b ${{@nonce}}\r\n"
                                    "POST /save text=see  # 5 of ${{x\n"));
    QVERIFY2(recipes, recipes ? "" : recipes.problem().message.c_str());
    CHECK_EQUAL(recipes->size(), 3);
    const Captures captures{{"t", "1/2"}};
    const auto rendered = [&](size_t recipe, size_t step) {
        return *render(*recipes->at(recipe).steps.at(step), recipes->at(recipe), {&captures, nullptr, "N"});
    };
    CHECK_EQUAL(rendered(0, 0).target, "/item/17?q=$%7Bjndi%7D&flag");
    CHECK_EQUAL(recipes->at(0).steps[0]->route, "GET /item/*?q=*&flag");
    CHECK_EQUAL(recipes->at(1).steps[0]->captures.at(0).source, "input:_token");
    CHECK_EQUAL(formFields(rendered(1, 1).body), Pairs{{"t", "1/2"}, {"text", "a b Naaaa"}});
    CHECK_EQUAL(formFields(rendered(2, 0).body), Pairs{{"text", "see  # 5 of ${{x"}});
}

void TestLoadParts::namesThePlaceOfACorpusMistake()
{
    const std::string file = scratchFile("corpus.txt", "/fine\n/fine\t/x?t=${{unbound}}\n");
    CHECK_CONTAINS(readCorpusFiles(file).problem().message, file + ":2: error: in step 2: ");
    const std::string empty = scratchPath("empty");
    std::filesystem::create_directory(empty);
    CHECK_CONTAINS(readCorpusFiles(empty).problem().message, "holds no recipes");
}

QTEST_GUILESS_MAIN(TestLoadParts)
#include "tst_load_parts.moc"
