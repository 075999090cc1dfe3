#include "load/StarvationWatch.h"
#include "report/Comparison.h"
#include "report/FindingExport.h"
#include "report/Reports.h"
#include "report/TextReport.h"
#include "report/Wording.h"
#include "store/Baseline.h"
#include "support/Checks.h"
#include "support/ScriptedCampaign.h"

using namespace basquin;
using namespace basquin::test;

namespace {

// The scripted exceptions all come from one method, so one type is one cause.
void failWith(ScriptedCampaign& campaign, const std::string& path, const std::string& type)
{
    campaign.target.on(path, [type](const Call& call) { call.throws(type); });
}

std::string faultLines(const ScriptedCampaign& campaign)
{
    std::vector<std::string> lines;
    for (const Fault& fault : faultsOf(campaign.result.findings))
        lines.push_back(std::string(nameOf(fault.lead().kind)) + " " + routesText(fault)
                        + (fault.isMalformedOnly() ? " malformed" : ""));
    return joined(lines, "\n");
}

int exitWithBaseline(const Baseline& baseline, const std::string& path, const std::string& type)
{
    ScriptedCampaign campaign(path + "\n/ok");
    campaign.settings.policy.known = knownFaultsOf(baseline);
    campaign.target.on("/ok");
    failWith(campaign, path, type);
    return campaign.run();
}

} // namespace

class TestFaults : public QObject {
    Q_OBJECT

private slots:
    void causeThatIsNoMethodIsShownAsItIs()
    {
        CHECK_EQUAL(causeText(makeFinding(Kind::GrowingCost, "GET /a.b.jsp?p=1", 1, "GET /a.b.jsp")), "GET /a.b.jsp");
        CHECK_EQUAL(causeText(makeFinding(Kind::GrowingCost, "GET /a", 1, "shop.web.Page.run")), "Page.run");
        CHECK_EQUAL(causeText(makeFinding(Kind::Deadlock, "GET /a", 1, "shop.A.to shop.B.fro")), "A.to and B.fro");
    }

    void oneRowForOneCauseByDanger()
    {
        ScriptedCampaign campaign("/a\n/b\n/c\n/hungry\n/leak\n/cold1\n/cold2\n/n?page=${n}\n$n = 1 | x");
        for (const char* path : {"/a", "/b", "/c"})
            failWith(campaign, path, "java.lang.NullPointerException");
        campaign.target.on("/hungry", [](const Call& call) { call.allocates(100 << 20); });
        campaign.target.on("/leak", [](const Call& call) { call.leaves("thread-leak"); });
        for (const std::string path : {"/cold1", "/cold2"})
            campaign.target.on(path, [path](const Call& call) { call.takes(call.jvm.state[path]++ == 0 ? 900 : 1); });
        campaign.target.on("/n", [](const Call& call) {
            if (call.parameter("page") != "x")
                return;
            call.throws("java.lang.NumberFormatException");
            call.cost.exception->message = "For input string: \"x\"";
        });
        CHECK_EQUAL(campaign.run(), 1);
        CHECK_EQUAL(faultLines(campaign),
                    "thread-leak GET /leak\nheap GET /hungry\ncold-start 2 routes\nserver-error 3 routes\n"
                    "server-error GET /n?page=${n} malformed");
        const std::string text = textReport(campaign.result.summary, campaign.result.findings);
        CHECK_CONTAINS(text, "5 faults, in 8 findings");
        CHECK_CONTAINS(text, "server-error  NullPointerException in Page.run, on 3 routes");
        CHECK_CONTAINS(text, "Errors only on malformed input");
        const StoredCampaign stored = campaign.stored();
        CHECK_CONTAINS(junitReport(stored), "failures=\"5\"");
        CHECK_CONTAINS(htmlReport(stored), "5 faults fail the run");
        CHECK_EQUAL(Json::parse(sarifReport(stored)).at("/runs/0/results"_json_pointer).size(), 5);
        const Json summary = Json::parse(renderReport(stored, ReportFormat::Json));
        CHECK_EQUAL(summary.at("/faults/3/findings"_json_pointer).size(), 3);
        CHECK_EQUAL(summary.at("/findings/0/fault"_json_pointer), summary.at("/faults/0/id"_json_pointer));

        const auto faults = faultsOf(stored.findings);
        CHECK_EQUAL(adviceOf(faults.at(3).lead()), "");
        CHECK_CONTAINS(adviceOf(faults.at(4).lead()), "Check the input");
    }

    void oneWellFormedHitEndsTheLabel()
    {
        FindingBook book({}, [](Finding&) {});
        Finding finding = makeFinding(Kind::ServerError, "GET /a", 1, "T in a.B.c");
        for (const bool malformed : {true, false, true}) {
            finding.malformedOnly = malformed;
            book.hit(finding);
        }
        QVERIFY(!book.all().at(finding.id).malformedOnly);
        CHECK_EQUAL(book.all().at(finding.id).count, 3);
    }

    void baselineAcceptsAFaultOnEveryRoute()
    {
        ScriptedCampaign first("/a\n/ok");
        first.target.on("/ok");
        failWith(first, "/a", "Boom");
        first.run();
        Baseline baseline = entriesFor(faultsOf(first.result.findings).at(0), {Review::State::AcceptedRisk}, {});
        CHECK_EQUAL(exitWithBaseline(baseline, "/b", "Boom"), 0);
        CHECK_EQUAL(exitWithBaseline(baseline, "/a", "Other"), 1);

        baseline.begin()->second.fault.clear(); // as format 1 was first written
        CHECK_EQUAL(exitWithBaseline(baseline, "/b", "Boom"), 0);
        baseline[findingIdOf(Kind::ServerError, "GET /b", "Boom in shop.Page.run")].state = Review::State::Fixed;
        CHECK_EQUAL(exitWithBaseline(baseline, "/b", "Boom"), 1);

        const Baseline statusOnly{{findingIdOf(Kind::ServerError, "GET /a", "status 500"),
                                   {Review::State::Confirmed, "", "server-error", "GET /a"}}};
        CHECK_EQUAL(exitWithBaseline(statusOnly, "/a", "Boom"), 0);
        CHECK_EQUAL(exitWithBaseline(statusOnly, "/b", "Boom"), 1);
    }

    void faultOnAnotherRouteIsNotNew()
    {
        const auto campaignWith = [](const std::string& route, const std::string& cause) {
            StoredCampaign campaign;
            campaign.findings = {makeFinding(Kind::ServerError, route, 1, cause)};
            return campaign;
        };
        const auto states = [](const StoredCampaign& before, const StoredCampaign& after) {
            std::string text;
            for (const Json& fault : Json(Json::parse(comparisonJson(compareCampaigns(before, after))).at("faults")))
                text += fault.at("state").get<std::string>() + " ";
            return text;
        };
        const StoredCampaign before = campaignWith("GET /a", "Boom in a.B.c");
        CHECK_EQUAL(states(before, campaignWith("GET /b", "Boom in a.B.c")), "unchanged ");
        QVERIFY(compareCampaigns(before, campaignWith("GET /b", "Boom in a.B.c")).exitCode != ExitCode::Findings);
        CHECK_EQUAL(states(before, campaignWith("GET /a", "Other in a.B.c")), "new notRetested ");
        CHECK_EQUAL(states(campaignWith("GET /a", "status 500"), before), "unchanged ");
    }

    void recipeGainsTheStepsThatItsSessionNeeds()
    {
        ScriptedCampaign campaign("@login\n POST /in\n/ok\n/pick?v=${v}\n/use?v=${v}\n$v = 1 | 2");
        campaign.target.on("/in");
        campaign.target.on("/ok");
        campaign.target.on("/pick", [](const Call& call) {
            if (call.parameter("v") == "2")
                call.response.headers.emplace_back("Set-Cookie", "cart=full");
        });
        campaign.target.on("/use", [](const Call& call) {
            if (contains(call.header("Cookie"), "cart") && call.parameter("v") == "1")
                call.throws("Boom");
        });
        CHECK_EQUAL(campaign.run(), 1);
        const Finding& finding = campaign.finding(Kind::ServerError);
        CHECK_EQUAL(proofText(finding), "reproduced 5 of 5");
        CHECK_EQUAL(describe(briefRecipeOf(finding)), Json{"GET /pick?v=2", "GET /use?v=1"});
        CHECK_CONTAINS(curlScript(finding, "http://127.0.0.1:1"), "/pick?v=2");
    }

    void profileNamesTheCodeAtWork()
    {
        const std::string copy = "java.util.Arrays.copyOfRange(Arrays.java:1)";
        const std::string chain = "org.apache.catalina.core.ApplicationFilterChain.doFilter(A.java:1)";
        const std::string filter = "* shop.Guard.doFilter(Guard.java:9)";
        Finding finding = makeFinding(Kind::Heap, "GET /a", 1);
        setProfile(finding,
                   {{40, {copy, "* shop.Cart.sum(Cart.java:4)", chain, filter}},
                    {35, {copy, "org.views.text.Parser.read(Parser.java:2)", chain, filter}},
                    {25, {"org.views.Engine.run(Engine.java:3)", chain, filter}}},
                   Unit::Bytes);
        const auto sites = topSitesOf(finding);
        CHECK_EQUAL(siteText(sites.at(0)), "org.views, most in Parser.read(Parser.java:2)");
        CHECK_BETWEEN(sites.at(0).share, 0.599, 0.601);
        CHECK_EQUAL(siteText(sites.at(1)), "shop.Cart.sum(Cart.java:4)");
        QVERIFY(!canSpanRoutes(finding));

        setProfile(finding,
                   {{1,
                     {"org.jars.Entry.open(Entry.java:1)", "java.lang.ClassLoader.getResource(ClassLoader.java:1)",
                      "org.web.Files.find(Files.java:2)", "org.web.Links.encode(Links.java:3)",
                      "org.views.Link.build(Link.java:4)", chain, filter}}},
                   Unit::Bytes);
        CHECK_EQUAL(siteText(topSitesOf(finding).at(0)),
                    "org.web, most in Files.find(Files.java:2), for org.views's Link.build");
    }

    void aLibrarysCostIsOneFaultForEachPath()
    {
        const auto faultOn = [](const std::string& route) {
            Finding finding = makeFinding(Kind::Heap, route, 1);
            setProfile(finding, {{1, {"org.views.Engine.run(Engine.java:3)"}}}, Unit::Bytes);
            return faultIdOf(finding);
        };
        CHECK_EQUAL(faultOn("GET /list"), faultOn("GET /list?page=${page}"));
        QVERIFY(faultOn("GET /list") != faultOn("GET /other"));
    }

    void timeSpentStarvedIsNotLatency()
    {
        ScriptedCampaign campaign("/starved\n/slow");
        for (const int ms : {1500, 2500}) {
            campaign.target.on(ms == 1500 ? "/starved" : "/slow", [ms](const Call& call) {
                call.takes(ms);
                call.cost.starvedMs = 1200;
            });
        }
        campaign.run();
        CHECK_EQUAL(campaign.failing(), "latency GET /slow");
        CHECK_CONTAINS(joined(campaign.result.summary.warnings, " "), "starved");

        ScriptedCampaign unsure("/a");
        unsure.target.on("/a", [](const Call& call) {
            call.takes(5000);
            call.cost.starvedMs = 3500;
        });
        unsure.settings.policy.modes[Kind::ColdStart] = Policy::Mode::Off;
        CHECK_EQUAL(unsure.run(), 3);
        CHECK_EQUAL(unsure.check(Kind::Latency), "incomplete");
    }

    void starvedInputIsNotExcusedByAnotherOrByAStarvedReplay()
    {
        const auto starve = [](const Call& call) {
            call.takes(5000);
            call.cost.starvedMs = 3500;
        };
        ScriptedCampaign mixed("/a?n=${n}\n$n = 1 | 2 | 3 | 4 | 5");
        mixed.target.on("/a", [&](const Call& call) { call.parameter("n") == "1" ? starve(call) : void(); });
        CHECK_EQUAL(mixed.run(), 3);

        ScriptedCampaign replayed("/a");
        replayed.target.on("/a", [&](const Call& call) {
            const int64_t turn = ++call.jvm.state["calls"];
            turn > 100 ? starve(call) : call.takes(turn == 30 ? 2000 : 1);
        });
        replayed.run();
        CHECK_EQUAL(replayed.check(Kind::Latency, true),
                    "incomplete: other processes took the CPU while a route was slow");
        ScriptedTarget busy;
        busy.on("/a", starve);
        CHECK_CONTAINS(replayed.replay(Kind::Latency, busy), "could not tell");
    }

    void loadSetsStarvedStretchesApart()
    {
        const auto starvedOf = [](const ProcessorUse& target) {
            StarvationWatch watch(true);
            Tally whole;
            Tally answered;
            answered.route(0).latency.record(std::chrono::seconds(1));
            watch.read(ProcessorUse(), {}, whole);
            watch.add(answered);
            watch.read(target, {}, whole);
            return whole.route(0).starvedLatency.count();
        };
        CHECK_EQUAL(starvedOf({200, 700, 1000, 1000}), 1);
        CHECK_EQUAL(starvedOf({950, 700, 1000, 1000}), 0); // it waited for its own threads
        CHECK_EQUAL(starvedOf({10, 20, 1000, 1000}), 0); // it slept
    }
};

QTEST_GUILESS_MAIN(TestFaults)
#include "tst_faults.moc"
