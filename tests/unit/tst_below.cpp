#include "model/Fault.h"
#include "report/TextReport.h"
#include "store/SummaryJson.h"
#include "support/Checks.h"
#include "support/ScriptedCampaign.h"

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;

namespace {

void listsAndLooksUp(const Call& call)
{
    call.runs("select id from owner", 1, 10, 20);
    call.runs("select name from pet where owner = ?", 10, 2, 22);
}

void leaksForBeta(const Call& call)
{
    if (call.connects() && call.parameter("q") == "beta")
        call.keepsConnection();
}

// The findings of a campaign on one route.
std::string failingWith(const ScriptedTarget::Handler& handler, const std::string& values = "<string>")
{
    ScriptedCampaign campaign("/a?q=${q}\n$q = " + values);
    campaign.target.about.handshake->survivors = true;
    campaign.target.on("/a", handler);
    return campaign.run() == 3 ? campaign.problem() : std::string(splitOnce(campaign.failing(), ' ').first);
}

} // namespace

class TestBelow : public QObject {
    Q_OBJECT

private slots:
    void figuresThatTheHeaderLeavesOutAreZeroOnlyIfTheyWereMeasured()
    {
        CHECK_EQUAL(parseCostHeader("ns=5;below=1;rows=3")->amount(indexOf(Metric::Statements)), 0);
        CHECK_EQUAL(parseCostHeader("ns=5;below=1;rows=3")->amount(indexOf(Metric::Rows)), 3);
        QVERIFY(!parseCostHeader("ns=5;below=1")->bytes());
        QVERIFY(!parseCostHeader("ns=5")->amount(indexOf(Metric::Statements)));
    }

    void statementForEachRowIsFoundAtItsLoop()
    {
        ScriptedCampaign campaign("/owners");
        campaign.target.on("/owners", listsAndLooksUp);
        CHECK_EQUAL(campaign.run(), 1);
        const Finding finding = campaign.stored().findings.at(0);
        CHECK_EQUAL(finding.summary, "It ran one statement 10 times, once for each row of an earlier result.");
        CHECK_EQUAL(culpritFrame(finding.stack), "shop.Page.run(Page.java:22)");
        CHECK_EQUAL(finding.count, 100);
        CHECK_CONTAINS(findingText(finding, true),
                       "query ×10 (0.01 ms, 20 rows)  select name from pet where owner = ?");
        CHECK_EQUAL(figuresText(campaign.stored().summary.routes.at(0).operations.at(0)), "×10, 0.00 ms, 20 rows");

        ScriptedTarget same;
        same.on("/owners", listsAndLooksUp);
        CHECK_EQUAL(campaign.replay(Kind::RepeatedQuery, same), "still happens");
        ScriptedTarget joined;
        joined.on("/owners", [](const Call& call) { call.runs("select * from owner join pet", 1, 20); });
        CHECK_EQUAL(campaign.replay(Kind::RepeatedQuery, joined), "gone");
    }

    void repeatsThatAreNoLoopOverRowsAreLeftAlone()
    {
        const auto after = [](int64_t rows, const std::function<void(const Call&)>& more) {
            return failingWith([&](const Call& call) {
                call.runs("select id from owner", 1, rows, 20);
                more(call);
            });
        };
        const std::string lookUp = "select value from setting where name = ?";
        CHECK_EQUAL(after(6, [&](const Call& call) { call.runs(lookUp, 6, 1); }), "repeated-query");
        CHECK_EQUAL(after(4, [&](const Call& call) { call.runs(lookUp, 4, 1); }), "");
        CHECK_EQUAL(after(1, [&](const Call& call) { call.runs(lookUp, 20, 1); }), "");
        CHECK_EQUAL(after(200, [&](const Call& call) { call.runs(lookUp, 6, 1); }), "");
        CHECK_EQUAL(after(6,
                          [&](const Call& call) {
                              for (int line = 30; line < 36; ++line)
                                  call.runs(lookUp, 1, 1, line);
                          }),
                    "");
        CHECK_EQUAL(after(200, [](const Call& call) { call.runs("select * from pet where owner in (?, …)", 12, 16); }),
                    "");
        CHECK_EQUAL(after(12, [](const Call& call) { call.runs("insert into pet values (?)", 12, 0, 7, "batch"); }),
                    "");
        CHECK_EQUAL(after(12, [](const Call& call) { call.runs("prices:80", 12, 99, 7, "call"); }), "repeated-query");
    }

    void logFloodIsTracesOrKilobytesEveryTime()
    {
        CHECK_EQUAL(failingWith([](const Call& call) { call.logs(900, "trace"); }), "log-flood");
        CHECK_EQUAL(failingWith([](const Call& call) { call.logs(5000); }), "log-flood");
        CHECK_EQUAL(failingWith([](const Call& call) { call.logs(300); }), "");
        CHECK_EQUAL(failingWith([](const Call& call) { call.logs(40 + std::ssize(*call.parameter("q"))); }, "<long>"),
                    "");
        CHECK_EQUAL(failingWith([](const Call& call) {
                        if (++call.jvm.state["requests"] == 5)
                            call.logs(9000, "trace");
                    }),
                    "");
        ScriptedCampaign failing("/a");
        failing.target.on("/a", [](const Call& call) {
            call.throws("Boom");
            call.logs(9000, "trace");
        });
        failing.run();
        CHECK_EQUAL(failing.failing(), "server-error GET /a");
    }

    void suspectThatCouldNotBeJudgedIsNotClean()
    {
        ScriptedCampaign campaign("/leak");
        campaign.target.on("/leak", [](const Call& call) { call.keepsConnection(); });
        campaign.settings.count = 1;
        campaign.settings.triage = 0s;
        CHECK_EQUAL(campaign.run(), 0);
        CHECK_EQUAL(campaign.check(Kind::ResourceLeak, true), "off: it needs triage, which is switched off");
    }

    void leakIsBlamedOnItsInputBeforeThePoolIsDry()
    {
        ScriptedCampaign campaign("/leak?q=${q}\n/other\n$q = alpha | beta");
        campaign.target.on("/leak", leaksForBeta);
        campaign.target.on("/other", [](const Call& call) { call.connects(); });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.failing(), "resource-leak GET /leak?q=${q}");
        CHECK_EQUAL(describe(campaign.finding(Kind::ResourceLeak).recipe).front(), "GET /leak?q=beta");
        CHECK_EQUAL(campaign.target.restarts, 0);

        ScriptedTarget same;
        same.on("/leak", leaksForBeta);
        CHECK_EQUAL(campaign.replay(Kind::ResourceLeak, same), "still happens");
        ScriptedTarget fixed;
        fixed.on("/leak");
        CHECK_EQUAL(campaign.replay(Kind::ResourceLeak, fixed), "gone");
    }

    void hangOnADrainedPoolIsPartOfTheLeakAndRestartsTheTarget()
    {
        ScriptedCampaign campaign("/leak\n/other");
        campaign.target.on("/leak", [](const Call& call) {
            for (int i = 0; i < 4; ++i)
                call.keepsConnection();
        });
        campaign.target.on("/other", [](const Call& call) { call.connects(); });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.failing(), "hang GET /other\nresource-leak GET /leak");
        const auto faults = faultsOf(campaign.result.findings);
        CHECK_EQUAL(faults.size(), 1U);
        CHECK_EQUAL(nameOf(faults.front().lead().kind), "resource-leak");
        CHECK_EQUAL(campaign.target.restarts, 1);
        CHECK_EQUAL(campaign.target.requestsTo("/leak"), 1);
        CHECK_EQUAL(campaign.finding(Kind::Hang).count, 1);
    }

    void connectionThatIsGivenBackLateOrTakenOnceIsNoLeak()
    {
        CHECK_EQUAL(failingWith([](const Call& call) {
                        if (call.connects())
                            call.keepsConnection(300ms);
                    }),
                    "");
        CHECK_EQUAL(failingWith([](const Call& call) {
                        if (++call.jvm.state["requests"] == 1)
                            call.keepsConnection();
                    }),
                    "");
    }

    void queueIsStillHuntedAfterARestartHasEmptiedIt()
    {
        ScriptedCampaign campaign("/mail\n/exit");
        int sent = 0;
        campaign.settings.count = 100;
        const auto serve = [&](const Call& call) {
            call.takes(20);
            ++sent;
        };
        campaign.target.on("/mail", [&](const Call& call) {
            serve(call);
            call.enqueues(0);
        });
        campaign.target.on("/exit", [&](const Call& call) {
            serve(call);
            if (sent == 99 || sent == 100)
                call.killsJvm();
        });
        campaign.run();
        CHECK_EQUAL(campaign.result.summary.target.restarts, 1);
        CHECK_EQUAL(campaign.failing(), "queue-growth GET /mail\ntarget-down GET /exit");
    }

    void queueGrowsOnlyIfItHasNoLimitAndDrainsSlowly()
    {
        CHECK_EQUAL(failingWith([](const Call& call) { call.enqueues(20); }), "queue-growth");
        CHECK_EQUAL(failingWith([](const Call& call) { call.enqueues(0); }), "queue-growth");
        CHECK_EQUAL(failingWith([](const Call& call) { call.enqueues(20, 1000); }), "");
        CHECK_EQUAL(failingWith([](const Call& call) { call.enqueues(900); }), "");
    }

    void smallLeakAmongSixtyRoutesIsTheOnlyOneHunted()
    {
        std::string grammar;
        for (int route = 0; route < 60; ++route)
            grammar += "/r" + std::to_string(route) + "\n";
        ScriptedCampaign campaign(grammar);
        campaign.target.about.handshake->survivors = true;
        for (int route = 0; route < 60; ++route)
            campaign.target.on("/r" + std::to_string(route));
        campaign.target.on("/r7", [](const Call& call) { call.keeps(50); });
        campaign.target.on("/r9", [](const Call& call) { call.keeps(500, "a cache with a bound"); });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.failing(), "retention GET /r7");
        CHECK_EQUAL(campaign.check(Kind::Retention, true), "checked: ");
        const Finding& leak = campaign.finding(Kind::Retention);
        CHECK_EQUAL(leak.worst, 50);
        CHECK_EQUAL(briefMessageOf(leak), "Cache7.entries → HashMap → Entry");
        CHECK_CONTAINS(leak.summary, "About 21,000,000 more would fill the heap.");
        QVERIFY(campaign.target.requestsTo("/r9") < 200);
    }

    void aFullStoreThatDropsItsOldestIsNoLeak()
    {
        for (const int dropped : {1950, 2000, 2200}) {
            const auto replaces = [=](const Call& call) {
                call.keeps(2000);
                call.jvm.retainedBytes -= dropped;
            };
            CHECK_EQUAL(failingWith(replaces), "");
        }
    }

    void growthBesideAFullStoreIsNotCalledClean()
    {
        const auto replacesAndLeaks = [](const Call& call) {
            call.keeps(2300);
            call.jvm.retainedBytes -= 2000;
        };
        CHECK_CONTAINS(failingWith(replacesAndLeaks), "the heap grew by 300 B a request beside that");
    }

    void oneFallOfTheHeapDoesNotHideALeak()
    {
        for (const int fallsAt : {1000, 3000}) {
            const auto leaks = [=](const Call& call) {
                call.keeps(2000);
                call.jvm.retainedBytes -= ++call.jvm.state["sent"] == fallsAt ? 25 << 20 : 0;
            };
            CHECK_EQUAL(failingWith(leaks), "retention");
        }
    }

    void keysThatAreRarelyNewAreFoundWithFreshValues()
    {
        const auto caches = [](const Call& call) {
            if (call.jvm.state[*call.parameter("q")]++ == 0)
                call.keeps(160);
        };
        CHECK_EQUAL(failingWith(caches, "1 | 2 | 3 | ~[0-9] | <int>"), "retention");
        CHECK_EQUAL(failingWith(caches, "1 | 2 | ~[0-9]{2}"), "");
    }

    void slowRouteSaysHowCloselyItWasChecked()
    {
        ScriptedCampaign campaign("/a");
        campaign.target.about.handshake->survivors = true;
        campaign.target.on("/a", [](const Call& call) { call.takes(750); });
        CHECK_EQUAL(campaign.run(), 0);
        CHECK_CONTAINS(campaign.check(Kind::Retention, true), "checked: on 1 slow route only down to 102 B a request");
    }

    void targetWithoutTheHooksSaysWhatIsOff()
    {
        ScriptedCampaign campaign("/a");
        campaign.target.on("/a");
        campaign.target.about.handshake->below = false;
        campaign.target.about.handshake->belowUnavailable = "the native agent is not loaded";
        CHECK_EQUAL(campaign.run(), 0);
        for (const Kind kind : {Kind::ResourceLeak, Kind::QueueGrowth, Kind::RepeatedQuery, Kind::LogFlood})
            CHECK_EQUAL(campaign.check(kind, true),
                        "off: nothing below the request is seen, as the native agent is not loaded");
    }

    void olderCampaignDidNotCheckTheNewerKinds()
    {
        ScriptedCampaign campaign("/a");
        campaign.target.on("/a");
        campaign.run();
        Json json = toJson(campaign.result.summary);
        json.at("checks").erase("log-flood");
        QVERIFY(summaryFromJson(json).checks.at(Kind::LogFlood).state == Check::State::Off);
        json.erase("checks");
        QVERIFY(summaryFromJson(json).checks.at(Kind::ResourceLeak).state == Check::State::Off);
        QVERIFY(summaryFromJson(json).checks.at(Kind::Hang).state == Check::State::Checked);
    }

    void searchPushesOnStatements()
    {
        ScriptedCampaign campaign("/a?n=${n}\n$n = 1 | 2");
        campaign.settings.count = 3000;
        campaign.target.on("/a", [](const Call& call) {
            call.runs("update stock set n = ?",
                      static_cast<int>(std::clamp<int64_t>(parseInteger(*call.parameter("n")).value_or(0), 0, 400)), 0);
        });
        campaign.run();
        CHECK_EQUAL(campaign.result.summary.routes.at(0).peakOf(indexOf(Metric::Statements)), 400);
    }
};

QTEST_GUILESS_MAIN(TestBelow)
#include "tst_below.moc"
