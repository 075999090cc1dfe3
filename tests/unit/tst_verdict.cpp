#include "model/SummaryDigest.h"
#include "report/Comparison.h"
#include "report/Reports.h"
#include "report/TextReport.h"
#include "support/Checks.h"
#include "support/ScriptedCampaign.h"

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;

namespace {

class SilentDetector final : public Detector {
public:
    explicit SilentDetector(Inspection& inspection)
        : Detector(inspection, {Kind::Retention})
    {
    }
    Result<bool> reproduce(Finding&) override { return false; }
    bool showsAgain(const Finding&, const Recipe&) override { return false; }
};

const std::string loginLines = "@login\n  POST /login user=ann&password=${password}\n";

void serveMembers(ScriptedTarget& target, const std::function<void(const Call&)>& turnAway)
{
    target.on("/login", [](const Call& call) {
        if (call.parameter("password") == "right")
            call.response.headers.emplace_back("Set-Cookie", "member=yes-indeed");
    });
    target.on("/public");
    target.on("/account", [turnAway](const Call& call) {
        if (call.header("Cookie").empty())
            turnAway(call);
    });
}

// "/use" fails once "/take" has drained the pool, unless that is fixed.
void servePool(ScriptedTarget& target, int64_t size, bool fixed = false)
{
    target.on("/take", [fixed](const Call& call) { call.jvm.state["taken"] += fixed ? 0 : 1; });
    target.on("/use", [size](const Call& call) {
        if (call.jvm.state["taken"] >= size)
            call.throws("PoolExhausted");
    });
}

void serveNumbers(ScriptedTarget& target, bool fixed = false)
{
    target.on("/n", [fixed](const Call& call) {
        if (!fixed && call.parameter("n") == "777")
            call.throws("Unlucky");
    });
}

} // namespace

class TestVerdict : public QObject {
    Q_OBJECT

private slots:
    void verdictRanksFindingsAboveDoubts()
    {
        Summary summary;
        for (const Kind kind : allKinds())
            summary.checks[kind] = kind == Kind::Heap ? Check::off("it is switched off") : Check::checked();
        const auto exitOf = [&](const std::vector<Finding>& findings, Ending ending) {
            ending.stepsServed = 1;
            return static_cast<int>(verdictOf(summary, findings, ending).exitCode);
        };
        Finding known = makeFinding(Kind::Spin, "GET /a", 1);
        known.known = true;
        CHECK_EQUAL(exitOf({known}, {}), 0);
        CHECK_EQUAL(exitOf({known}, {.stopped = true}), 3);
        CHECK_EQUAL(exitOf({known}, {.targetLost = true}), 3);
        CHECK_EQUAL(exitOf({known, makeFinding(Kind::Hang, "GET /a", 1)}, {.stopped = true}), 1);
        summary.checks.erase(Kind::Spin);
        CHECK_EQUAL(exitOf({}, {}), 3);
    }

    void applicationThatIsNeverReachedGivesExit3_data()
    {
        QTest::addColumn<QString>("route");
        QTest::addColumn<QString>("why");
        QTest::newRow("wrong path") << "/nowhere"
                                    << "context path";
        QTest::newRow("401") << "/status?is=401"
                             << "add a @login";
        QTest::newRow("403") << "/status?is=403"
                             << "with 403";
        QTest::newRow("429") << "/status?is=429"
                             << "with 429";
        QTest::newRow("login page") << "/go?to=/login"
                                    << "redirected to";
        QTest::newRow("login page by another name") << "/go?to=/door"
                                                    << "redirected to";
        QTest::newRow("another origin") << "/go?to=https://sso.invalid/x"
                                        << "redirected to https://sso.invalid";
        QTest::newRow("form login in place") << "/protected"
                                             << "a login page";
    }

    void applicationThatIsNeverReachedGivesExit3()
    {
        QFETCH(QString, route);
        QFETCH(QString, why);
        ScriptedCampaign campaign(route.toStdString());
        campaign.settings.strictGrammar = true;
        campaign.target.on("/status",
                           [](const Call& call) { call.response.status = std::stoi(*call.parameter("is")); });
        campaign.target.on("/go", [](const Call& call) { call.redirects(*call.parameter("to")); });
        campaign.target.on("/login");
        campaign.target.on("/door", [](const Call& call) { call.response.body = "<input type=password>"; });
        campaign.target.on("/protected", [](const Call& call) {
            call.response.body = "<form action=j_security_check><input type=password></form>";
        });
        CHECK_EQUAL(campaign.run(), 3);
        CHECK_CONTAINS(campaign.problem(), "never reached");
        CHECK_CONTAINS(campaign.problem(), why.toStdString());
        CHECK_EQUAL(campaign.check(Kind::ServerError), "incomplete");
    }

    void someRoutesTurnedAwayAreOnlyListed()
    {
        ScriptedCampaign campaign("/a\n/nowhere\n/gone\n  @accept status 404");
        campaign.target.on("/a", [](const Call& call) { call.takes(7); });
        CHECK_EQUAL(campaign.run(), 0);
        CHECK_EQUAL(routesNeverServed(campaign.stored().summary), Arguments{"GET /nowhere"});
        const std::string text = textReport(campaign.result.summary, {});
        CHECK_CONTAINS(text, "Never served    GET /nowhere");
        CHECK_CONTAINS(text, "Slowest (p99)   7.0 ms    GET /a");
    }

    void stepThatIsNeverSentGivesExit3()
    {
        ScriptedCampaign missed("@sequence s\n  /form <<t=input:csrf\n  POST /save csrf=${{t}}");
        missed.target.on("/form");
        CHECK_EQUAL(missed.run(), 3);
        CHECK_CONTAINS(missed.problem(), "POST /save csrf=${{t}} was never sent, as a capture never bound");

        ScriptedCampaign cut("/a\n/b\n/c");
        cut.settings.count = 1;
        cut.target.on("/a");
        CHECK_EQUAL(cut.run(), 3);
        CHECK_EQUAL(routesNeverSent(cut.result.summary), Arguments{"GET /b", "GET /c"});
        CHECK_EQUAL(cut.target.requestsTo("/b"), 0);
    }

    void seedThatNeverGotItsTurnIsNoShortfall()
    {
        ScriptedCampaign campaign("/a?n=1");
        campaign.settings.corpus = {{"other", ScriptedCampaign("/a?other=2").settings.grammar->entries.front().steps}};
        campaign.settings.count = 1;
        campaign.target.on("/a");
        CHECK_EQUAL(campaign.run(), 0);
    }

    void stoppedRunHasCheckedNothing()
    {
        ScriptedCampaign campaign("/a");
        campaign.target.on("/a", [&](const Call& call) { campaign.control.stop = ++call.jvm.state["calls"] == 50; });
        CHECK_EQUAL(campaign.run(), 3);
        CHECK_EQUAL(nameOf(campaign.result.summary.state), "stopped");
        CHECK_EQUAL(campaign.check(Kind::ThreadLeak), "incomplete");
        QVERIFY(!contains(junitReport(campaign.stored()), "is not found"));
    }

    void failuresNeedAFindingThatExplainsThem()
    {
        ScriptedCampaign campaign("/cut\n/ok");
        campaign.target.on("/cut", [](const Call& call) { call.response.failure = Failure::Truncated; });
        campaign.target.on("/ok", [](const Call& call) { call.takes(++call.jvm.state["calls"] == 20 ? 2000 : 1); });
        CHECK_EQUAL(campaign.run(), 3);
        CHECK_EQUAL(campaign.result.findings.size(), 1);
        CHECK_CONTAINS(campaign.problem(), "truncated on GET /cut");
    }

    void loginIsProvedByItsEffect()
    {
        const std::vector<std::function<void(const Call&)>> ways{[](const Call& call) { call.response.status = 401; },
                                                                 [](const Call& call) { call.redirects("/login"); }};
        for (const auto& turnAway : ways) {
            ScriptedCampaign right(loginLines + "/public\n/account\n$password = right");
            serveMembers(right.target, turnAway);
            CHECK_EQUAL(right.run(), 0);
            QVERIFY(right.result.summary.login->state == LoginProof::State::Proved);

            ScriptedCampaign wrong(loginLines + "/public\n/account\n$password = wrong");
            serveMembers(wrong.target, turnAway);
            CHECK_EQUAL(wrong.run(), 3);
            CHECK_CONTAINS(wrong.problem(), "the login has no effect: GET /account");
            CHECK_BETWEEN(static_cast<double>(std::ranges::count(wrong.target.requests, "POST", &Request::method)), 1,
                          12);
        }
    }

    void loginIsNotTriedOnARouteThatKillsTheTarget()
    {
        ScriptedCampaign campaign(loginLines + "/exit\n/public\n$password = right");
        serveMembers(campaign.target, {});
        campaign.target.on("/exit", [](const Call& call) { call.killsJvm(); });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.target.requestsTo("/exit"), 1);
    }

    void loginThatNothingNeedsIsOnlyListed()
    {
        ScriptedCampaign campaign(loginLines + "/public\n$password = wrong");
        serveMembers(campaign.target, {});
        CHECK_EQUAL(campaign.run(), 0);
        CHECK_CONTAINS(joined(campaign.result.summary.warnings, "\n"), "Nothing shows whether the login works");

        ScriptedCampaign forbidden(loginLines + "/account\n$password = wrong");
        serveMembers(forbidden.target, [](const Call& call) { call.response.status = 403; });
        CHECK_EQUAL(forbidden.run(), 3);
        CHECK_CONTAINS(forbidden.problem(), "with 403, in spite of the login");
    }

    void replaySendsWhatCameBefore_data()
    {
        QTest::addColumn<int>("size");
        QTest::newRow("a short history") << 10;
        QTest::newRow("one that triage must prove") << 300;
    }

    void replaySendsWhatCameBefore()
    {
        QFETCH(int, size);
        ScriptedCampaign campaign("/take\n/use");
        campaign.settings.count = 4 * size;
        servePool(campaign.target, size);
        CHECK_EQUAL(campaign.run(), 1);
        for (const bool fixed : {false, true}) {
            ScriptedTarget fresh;
            servePool(fresh, size, fixed);
            CHECK_EQUAL(campaign.replay(Kind::ServerError, fresh), fixed ? "gone" : "still happens");
        }
        ScriptedTarget theirs;
        theirs.about.launched = false;
        servePool(theirs, size);
        CHECK_CONTAINS(campaign.replay(Kind::ServerError, theirs), size == 10 ? "still happens" : "could not tell");
    }

    void replayCannotTellWithoutTheWholeHistory()
    {
        ScriptedCampaign campaign("/take\n/use");
        campaign.settings.count = 5000;
        servePool(campaign.target, 2000);
        CHECK_EQUAL(campaign.run(), 1);
        ScriptedTarget fresh;
        servePool(fresh, 2000);
        CHECK_CONTAINS(campaign.replay(Kind::ServerError, fresh), "could not tell");
    }

    void replayKeepsTheSession()
    {
        const auto serve = [](ScriptedTarget& target) {
            target.on("/login");
            target.on("/set",
                      [](const Call& call) { call.response.headers.emplace_back("Set-Cookie", "cart=broken"); });
            target.on("/get", [](const Call& call) {
                if (contains(call.header("Cookie"), "cart"))
                    call.throws("BadCart");
            });
        };
        ScriptedCampaign campaign(loginLines + "/set\n/get\n$password = right");
        serve(campaign.target);
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(describe(campaign.finding(Kind::ServerError).recipe), Json{"GET /set", "GET /get"});
        ScriptedTarget fresh;
        serve(fresh);
        CHECK_EQUAL(campaign.replay(Kind::ServerError, fresh), "still happens");
    }

    void lateFaultThatNeedsNothingCanBeGone()
    {
        ScriptedCampaign campaign("/n?n=${n}\n$n = ~[0-9]{3}");
        campaign.settings.count = 20'000;
        campaign.settings.feedback = false;
        campaign.settings.seed = 3;
        serveNumbers(campaign.target);
        CHECK_EQUAL(campaign.run(), 1);
        QVERIFY(campaign.finding(Kind::ServerError).shownBy == Finding::ShownBy::ItsInput);
        ScriptedTarget fixed;
        fixed.about.launched = false;
        serveNumbers(fixed, true);
        CHECK_EQUAL(campaign.replay(Kind::ServerError, fixed), "gone");
    }

    void replayThatIsTurnedAwayCannotTell()
    {
        ScriptedCampaign campaign("/n?n=777");
        serveNumbers(campaign.target);
        CHECK_EQUAL(campaign.run(), 1);
        ScriptedTarget elsewhere;
        CHECK_CONTAINS(campaign.replay(Kind::ServerError, elsewhere), "now answers 404");
        for (const auto& [status, expected] :
             Pairs{{"401", "asks for a login"}, {"429", "now answers 429"}, {"404", "gone"}, {"400", "gone"}}) {
            ScriptedTarget changed;
            changed.on("/n", [&, &status = status](const Call& call) { call.response.status = std::stoi(status); });
            CHECK_CONTAINS(campaign.replay(Kind::ServerError, changed), expected);
        }
    }

    void replayOfALeakNeedsItsGauge()
    {
        ScriptedCampaign campaign("/leak");
        campaign.target.on("/leak", [](const Call& call) { call.keeps(20'000); });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(campaign.replay(Kind::Retention, campaign.target), "still happens");
        ScriptedTarget fixed;
        fixed.on("/leak");
        CHECK_EQUAL(campaign.replay(Kind::Retention, fixed), "gone");
        campaign.target.measuresHeap = false;
        CHECK_CONTAINS(campaign.replay(Kind::Retention, campaign.target), "could not tell");
    }

    void goneNeedsTheInputToHaveBeenSent()
    {
        const std::string grammar = "/n?n=${n}\n$n = ~[0-9]{3}";
        ScriptedCampaign before(grammar);
        before.settings.count = 5000;
        serveNumbers(before.target);
        CHECK_EQUAL(before.run(), 1);
        const auto compared = [&](bool fixed, bool retest) {
            ScriptedCampaign after(grammar);
            after.settings.count = 5;
            after.settings.retest = retest ? before.settings.folder : "";
            serveNumbers(after.target, fixed);
            after.run();
            const Comparison comparison = compareCampaigns(before.stored(), after.stored());
            return !comparison.gone.empty()      ? "gone"
                : comparison.notRetested.empty() ? "there"
                                                 : comparison.notRetested.front().reason;
        };
        CHECK_EQUAL(compared(false, false), "its input was not sent; --retest sends it");
        CHECK_EQUAL(compared(false, true), "there");
        CHECK_EQUAL(compared(true, true), "gone");
    }

    void retestSendsWhatCameBefore()
    {
        ScriptedCampaign before("/take\n/use");
        servePool(before.target, 20);
        CHECK_EQUAL(before.run(), 1);
        for (const bool retest : {false, true}) {
            ScriptedCampaign after("/take\n/use");
            after.settings.count = 2;
            after.settings.triage = 0s;
            after.settings.retest = retest ? before.settings.folder : "";
            servePool(after.target, 20);
            CHECK_EQUAL(after.run(), retest ? 1 : 0);
            CHECK_EQUAL(compareCampaigns(before.stored(), after.stored()).gone.size(), 0);
        }
    }
};

QTEST_GUILESS_MAIN(TestVerdict)
#include "tst_verdict.moc"
