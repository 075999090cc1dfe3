#include "load/LimitSearch.h"
#include "support/Checks.h"

using namespace basquin;
using namespace basquin::test;

namespace {

// Ten seconds of users who each wait for their answer, on a server whose requests take 20 ms and whose greatest rate
// is given.
LimitSearch::Figures figuresOf(int users, double mostPerSecond)
{
    const double perSecond = std::min(users * 50.0, mostPerSecond);
    LimitSearch::Figures figures{.seconds = 10, .profile = LoadProfile{.ms = 10'000, .samples = 400, .cores = 2}};
    RouteTally& route = figures.tally.route(0);
    for (route.requests = 0; route.requests < std::llround(10 * perSecond); ++route.requests)
        route.latency.record(fromSeconds(users / perSecond));
    figures.profile->routes = {{0, int64_t{users} * 10'000}};
    figures.profile->processors = {1000, 0, 1000, 20'000};
    return figures;
}

int64_t queuedMs(const LimitSearch::Figures& figures)
{
    return figures.profile->routes.front().ms - 20 * figures.tally.routes.front().requests;
}

Bottleneck lockWith(std::vector<Bottleneck::Wait> waits, bool heldIdle = true)
{
    return {"lock",
            "a ReentrantLock",
            std::move(waits),
            0,
            1,
            heldIdle ? "sleeping or waiting" : "computing",
            heldIdle,
            {{1, {"* shop.Rates.call(Rates.java:9)", "* shop.Rates.fetch(Rates.java:4)"}}},
            {{1, {"* shop.Rates.fetch(Rates.java:3)"}}}};
}

using Symptom = std::function<void(LimitSearch::Figures&)>;

// The symptom shows once the server has reached its rate.
LimitSummary limitOf(double mostPerSecond, const Symptom& symptom, double p99Ms = 1000, int maxUsers = 256)
{
    RouteTable routes;
    routes.add(Steps{std::make_shared<const Step>(Step{"GET /a"})});
    LimitSearch search(maxUsers, p99Ms, {}, routes);
    while (const auto users = search.users()) {
        auto figures = figuresOf(*users, mostPerSecond);
        if (*users * 50 >= mostPerSecond)
            symptom(figures);
        search.endStep(std::move(figures));
    }
    return search.summary();
}

std::vector<int> usersOf(const LimitSummary& limit)
{
    std::vector<int> users;
    for (const LimitStep& step : limit.steps)
        users.push_back(step.users);
    return users;
}

} // namespace

// What is made of a load's profile: contention, and the limit with its cause.
class TestLimit : public QObject {
    Q_OBJECT

private slots:
    void namesWhatRanOut();
    void stopsWhereThroughputLevelsOff();
    void closesInOnABudget();
    void saysWhenThereIsNoLimitToGive();
    void contentionNeedsAShareAndAWait();
    void lockIsNotBlamedForBusyCores();
    void queueForTheWorkersIsTheLocksToo();
};

void TestLimit::namesWhatRanOut()
{
    const std::map<std::string, Symptom> symptoms{
        {"lock",
         [](auto& figures) {
             figures.profile->bottlenecks = {lockWith({{0, queuedMs(figures)}})};
         }},
        {"pool",
         [](auto& figures) {
             figures.profile->bottlenecks.emplace_back(lockWith({{0, queuedMs(figures)}})).sort = "pool";
         }},
        {"cpu",
         [](auto& figures) {
             figures.profile->processors = {19'000, 0, 19'500, 20'000};
         }},
        {"collection", [](auto& figures) { figures.profile->gcMs = 4000; }},
        {"workers", [](auto& figures) { figures.profile->fullMs = 9000; }},
        {"dependency", [](auto& figures) { figures.profile->dependencies["db:5432"] = figures.profile->routes[0].ms; }},
        {"driver", [](auto& figures) { figures.driverCores = 0.98; }},
        {"", [](auto& figures) { figures.profile->processors->busyMs = 20'000; }}}; // with other processes' work
    for (const auto& [cause, symptom] : symptoms) {
        const LimitSummary limit = limitOf(200, symptom);
        CHECK_EQUAL(limit.saturated, cause);
        CHECK_EQUAL(limit.requestsPerSecond, 200);
        QVERIFY(limit.reached && !limit.explanation.empty());
    }
}

void TestLimit::stopsWhereThroughputLevelsOff()
{
    const LimitSummary limit = limitOf(200, [](auto&) {});
    CHECK_EQUAL(usersOf(limit), std::vector{1, 2, 4, 8, 16});
    CHECK_EQUAL(limit.users, 4);
}

void TestLimit::closesInOnABudget()
{
    // From 13 users on, some requests fail, while the rate still rises.
    const RouteTable routes;
    LimitSearch search(256, 1000, {}, routes);
    while (const auto users = search.users()) {
        auto figures = figuresOf(*users, 1e6);
        figures.tally.route(0).statuses[500] = *users > 12 ? 3 : 0;
        search.endStep(std::move(figures));
    }
    CHECK_EQUAL(search.summary().users, 12);
    CHECK_EQUAL(search.summary().steps.back().broke, "3 of 8,000 requests failed");
}

void TestLimit::saysWhenThereIsNoLimitToGive()
{
    const LimitSummary rising = limitOf(
        1e6, [](auto&) {}, 1000, 12);
    CHECK_EQUAL(usersOf(rising), std::vector{1, 2, 4, 8, 12});
    QVERIFY(!rising.reached && rising.explanation.empty());
    const LimitSummary none = limitOf(
        200, [](auto&) {}, 10);
    QVERIFY(!none.users && !none.requestsPerSecond);
    CHECK_CONTAINS(none.steps.at(0).broke, "p99 20.0 ms, against 10");
}

void TestLimit::contentionNeedsAShareAndAWait()
{
    auto figures = figuresOf(8, 50);
    const auto found = [&](int64_t waitedMs) {
        figures.profile->bottlenecks = {lockWith({{0, waitedMs}})};
        return contentionIn(*figures.profile, figures.tally, 1, false);
    };
    CHECK_EQUAL(contentionText(found(70'000).at(0)).substr(18),
                " of their time waiting for a ReentrantLock, which Rates.fetch holds while sleeping or waiting.");
    CHECK_BETWEEN(found(70'000).at(0).share, 0.87, 0.88);
    QVERIFY(found(8000).empty());

    figures.tally.route(0).failures[Failure::Timeout] = 1; // that is a hang
    QVERIFY(found(70'000).empty());

    figures.tally = {};
    for (int request = 0; request < 80'000; ++request)
        figures.tally.route(0).latency.record(std::chrono::milliseconds(1));
    QVERIFY(found(70'000).empty());
}

void TestLimit::lockIsNotBlamedForBusyCores()
{
    auto figures = figuresOf(8, 50);
    const auto isFound = [&](bool heldIdle, int64_t busyMs) {
        figures.profile->bottlenecks = {lockWith({{0, 70'000}}, heldIdle)};
        figures.profile->processors->busyMs = busyMs;
        return !contentionIn(*figures.profile, figures.tally, 1, false).empty();
    };
    QVERIFY(!isFound(false, 19'500));
    QVERIFY(isFound(false, 11'000));
    QVERIFY(isFound(true, 19'500));
}

void TestLimit::queueForTheWorkersIsTheLocksToo()
{
    auto figures = figuresOf(8, 50);
    for (int request = 0; request < 100; ++request) // it never meets the lock, and is in the server for a moment
        figures.tally.route(1).latency.record(std::chrono::seconds(1));
    figures.profile->routes.push_back({1, 100});
    figures.profile->bottlenecks = {lockWith({{0, 70'000}})};
    QVERIFY(!contentionIn(*figures.profile, figures.tally, 1, false).at(0).shareByRoute.contains(1));
    figures.profile->fullMs = 9000;
    CHECK_BETWEEN(contentionIn(*figures.profile, figures.tally, 1, false).at(0).shareByRoute.at(1), 0.99, 1);

    figures.profile->bottlenecks = {lockWith({})};
    figures.profile->bottlenecks.front().sort = "carriers";
    CHECK_CONTAINS(contentionText(contentionIn(*figures.profile, figures.tally, 1, false).at(0)),
                   "pins its virtual thread");
}

QTEST_GUILESS_MAIN(TestLimit)
#include "tst_limit.moc"
