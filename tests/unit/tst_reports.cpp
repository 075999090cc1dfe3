#include "campaign/Verdict.h"
#include "report/Comparison.h"
#include "report/FindingExport.h"
#include "report/Reports.h"
#include "support/Checks.h"

#include <QXmlStreamReader>

using namespace basquin;
using namespace basquin::test;

namespace {

const std::string route = "GET /search?q=${q}";

StoredCampaign cleanCampaign()
{
    StoredCampaign campaign;
    campaign.setup.policy.latencyMs = 100;
    Summary& summary = campaign.summary;
    summary.mode = CampaignMode::Explore;
    summary.state = CampaignState::Finished;
    summary.exitCode = 0;
    for (const Kind kind : allKinds())
        summary.checks[kind] = existsIn(summary.mode, kind) ? Check::checked() : Check::off("explore has no such kind");
    summary.routes.push_back({route, 3, 100, {{"200", 100}}});
    return campaign;
}

StoredCampaign campaignWith(Kind kind, double worst = 400)
{
    StoredCampaign campaign = cleanCampaign();
    Finding& finding = campaign.findings.emplace_back(makeFinding(kind, route, 3));
    finding.summary = "It was slow.";
    finding.count = 4;
    finding.worst = worst;
    finding.unit = Unit::Milliseconds;
    campaign.summary.exitCode = 1;
    return campaign;
}

// Each test case's class and name, and its outcome and message.
std::map<std::string, std::string> junitCases(const StoredCampaign& campaign)
{
    QXmlStreamReader xml(QByteArray::fromStdString(renderReport(campaign, ReportFormat::Junit)));
    std::map<std::string, std::string> cases;
    std::string current;
    const auto attribute = [&xml](const char* name) { return xml.attributes().value(name).toString().toStdString(); };
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.name() == u"testcase")
            cases[current = attribute("classname") + " " + attribute("name")] = "passed";
        else if (xml.attributes().hasAttribute("message"))
            cases[current] = xml.name().toString().toStdString() + ": " + attribute("message");
    }
    if (xml.hasError())
        throw std::runtime_error(xml.errorString().toStdString());
    return cases;
}

} // namespace

class TestReports : public QObject {
    Q_OBJECT

private slots:
    void comparisonSortsFindings();
    void goneNeedsARetest();
    void junitHoldsAnyBytes();
    void junitPassesNothingUnchecked();
    void sarifPointsAtTheApplicationsLine();
    void csvStartsNoFormula();
    void markdownKeepsTextAsText();
    void htmlDrawsNothingUnmeasured();
};

void TestReports::comparisonSortsFindings()
{
    const StoredCampaign slow = campaignWith(Kind::Latency);
    const Comparison broke = compareCampaigns(cleanCampaign(), slow);
    QVERIFY(broke.added.size() == 1 && broke.exitCode == ExitCode::Findings);
    const Comparison mended = compareCampaigns(slow, cleanCampaign());
    QVERIFY(mended.gone.size() == 1 && mended.exitCode == ExitCode::Clean);
    CHECK_CONTAINS(comparisonText(mended), "0 new, 1 gone, 0 changed, 0 unchanged, 0 not retested");
    CHECK_CONTAINS(comparisonText(mended), "Coverage  not measured → not measured");
    const Comparison noise = compareCampaigns(slow, campaignWith(Kind::Latency, 500));
    QVERIFY(noise.unchanged.size() == 1 && noise.exitCode == ExitCode::Clean);
    CHECK_EQUAL(compareCampaigns(slow, campaignWith(Kind::Latency, 900)).changed.at(0).how,
                "worse, from 400 ms to 900 ms");

    StoredCampaign harmless = slow;
    harmless.findings[0].tolerated = true;
    QVERIFY(compareCampaigns(cleanCampaign(), harmless).exitCode == ExitCode::Clean);
    QVERIFY(compareCampaigns(harmless, slow).exitCode == ExitCode::Findings);
    StoredCampaign killed = cleanCampaign();
    killed.summary.exitCode.reset();
    QVERIFY(compareCampaigns(slow, killed).exitCode == ExitCode::Untrustworthy);
}

void TestReports::goneNeedsARetest()
{
    const auto reason = [](const StoredCampaign& before, const std::function<void(StoredCampaign&)>& change) {
        StoredCampaign after = cleanCampaign();
        change(after);
        const Comparison comparison = compareCampaigns(before, after);
        return comparison.gone.empty() ? comparison.notRetested.at(0).reason : "gone";
    };
    const StoredCampaign slow = campaignWith(Kind::Latency);
    CHECK_EQUAL(reason(slow, [](auto& after) { after.setup.policy.latencyMs = 50; }), "gone");
    CHECK_EQUAL(reason(slow, [](auto& after) { after.setup.policy.latencyMs = 101; }), "the budget is looser");
    CHECK_CONTAINS(reason(slow, [](auto& after) { after.summary.checks[Kind::Latency] = Check::off("off"); }), ": off");
    CHECK_CONTAINS(reason(slow, [](auto& after) { after.summary.routes.clear(); }), "does not have the route");
    CHECK_CONTAINS(reason(slow, [](auto& after) { after.summary.routes[0].requests = 0; }), "not requested");
    CHECK_CONTAINS(reason(slow, [](auto& after) { after.summary.routes[0].requests = 5; }), "one of 25 requests");
    CHECK_EQUAL(reason(slow,
                       [](auto& after) {
                           after.summary.routes[0].statuses = Counts{{"404", 9}, {"503", 1}};
                       }),
                "the route only answered 9 × 404, 1 × 503");
    CHECK_CONTAINS(reason(slow, [](auto& after) { after.summary.mode = CampaignMode::Load; }), "found by explore");
    CHECK_CONTAINS(reason(slow, [](auto& after) { after.summary.checks[Kind::Latency] = Check::incomplete("lost"); }),
                   ": lost");
    CHECK_CONTAINS(reason(campaignWith(Kind::Hang), [](auto& after) { after.setup.timeoutSeconds = 60; }), "time-out");
    CHECK_CONTAINS(
        reason(campaignWith(Kind::Retention), [](auto& after) { after.summary.checks.erase(Kind::Retention); }),
        "never concluded");
    CHECK_CONTAINS(reason(campaignWith(Kind::SilentRejection), [](auto&) {}), "accepted");

    StoredCampaign loaded = slow;
    loaded.summary.load = LoadSummary{64};
    CHECK_EQUAL(reason(loaded, [](auto& after) { after.summary.load = LoadSummary{8}; }), "the load was lighter");
    loaded.setup.thresholds.p50Ms = 5;
    CHECK_EQUAL(reason(loaded, [](auto&) {}), "the budget is looser");
}

void TestReports::junitHoldsAnyBytes()
{
    StoredCampaign campaign = campaignWith(Kind::ServerError);
    Finding& finding = campaign.findings[0];
    for (int byte = 0; byte < 256; ++byte)
        finding.response += static_cast<char>(byte);
    finding.setFact("Message", finding.response + "\xEF\xBF\xBF\xED\xA0\x80]]>");
    finding.summary = "</failure>\"&\x1b[2J\xff";
    CHECK_EQUAL(junitCases(campaign).at("basquin.server-error " + route + " [" + faultIdOf(finding) + "]"),
                "failure: </failure>\"&\\x1b[2J\uFFFD (4 hits, not replayed)");
    QVERIFY(!contains(renderReport(campaign, ReportFormat::Text), "\x1b"));
}

void TestReports::junitPassesNothingUnchecked()
{
    StoredCampaign campaign = campaignWith(Kind::Latency);
    campaign.findings[0].known = true;
    campaign.summary.checks[Kind::Heap] = Check::off("it is switched off");
    auto cases = junitCases(campaign);
    CHECK_EQUAL(cases["basquin.heap is checked"], "skipped: not checked: it is switched off");
    QVERIFY(!cases.contains("basquin.heap is not found") && !cases.contains("basquin.latency is not found"));
    CHECK_EQUAL(cases["basquin.spin is not found"], "passed");
    CHECK_CONTAINS(renderReport(campaign, ReportFormat::Junit), R"(tests="21" failures="0" errors="0")");
    CHECK_EQUAL(cases["basquin.redirect-loop is not found"], "passed");
    QVERIFY(!cases.contains("basquin.latency-spread is not found")); // explore has no such kind

    campaign.summary.problem = "3 measurements never arrived";
    campaign.summary.checks = verdictOf(campaign.summary, {}, {}).checks;
    cases = junitCases(campaign);
    CHECK_EQUAL(cases["basquin.campaign has a trustworthy result"], "error: 3 measurements never arrived");
    QVERIFY(std::ranges::none_of(cases, [](const auto& each) { return each.second == "passed"; }));
}

void TestReports::sarifPointsAtTheApplicationsLine()
{
    StoredCampaign campaign = campaignWith(Kind::Latency);
    Finding& finding = campaign.findings[0];
    finding.stack = {"java.lang.Thread.sleep(Native Method)", "* com.acme.Cart$Line.lambda$add$0(Cart.java:42)",
                     "* com.acme.Shop.get(Shop.java:7)"};
    finding.summary = "[click](http://localhost)";
    campaign.findings.push_back(makeFinding(Kind::Heap, route, 3));
    campaign.findings.back().known = true;
    campaign.summary.problem = "lost";
    const Json run = Json::parse(renderReport(campaign, ReportFormat::Sarif)).at("runs").at(0);
    const auto at = [&run](const char* pointer) { return run.at(Json::json_pointer(pointer)); };
    CHECK_EQUAL(at("/results/0/locations/0/physicalLocation/artifactLocation/uri"), "com/acme/Cart.java");
    CHECK_EQUAL(at("/results/0/locations/0/physicalLocation/region/startLine"), 42);
    CHECK_EQUAL(at("/results/0/fingerprints/basquinFindingId~1v1"), campaign.findings[0].id);
    CHECK_EQUAL(at("/results").size(), 1); // GitHub would alert on a known one too
    QVERIFY(!run.contains("automationDetails"));
    CHECK_CONTAINS(at("/results/0/message/text"), "GET /search?q=${{q}}: \\[click\\]");
    CHECK_EQUAL(at("/tool/driver/rules").at(at("/results/0/ruleIndex").get<size_t>()).at("id"), "latency");
    CHECK_EQUAL(at("/invocations/0/executionSuccessful"), false);
}

void TestReports::csvStartsNoFormula()
{
    StoredCampaign campaign = campaignWith(Kind::Latency, 120.5);
    Finding& finding = campaign.findings[0];
    finding.route = "@SUM(1)";
    finding.setFact("Message", " =1+1,\"x\";-2\r\n+3\ra-b");
    const std::string csv = renderReport(campaign, ReportFormat::Csv);
    CHECK_EQUAL(csv.substr(csv.find('\n') + 1),
                '"' + finding.id + R"csv(","latency","'@SUM(1)",3,true,false,4,120.5,,ms,"not replayed",)csv"
                    + "\"It was slow.\",\" '=1+1,\"\"x\"\";'-2\n'+3\\x0da-b\",\"\",\"\",\"" + faultIdOf(finding)
                    + "\",\"\",false,major,,\r\n");
}

void TestReports::markdownKeepsTextAsText()
{
    Finding finding = makeFinding(Kind::ServerError, "GET /a`b<i>", 1);
    finding.summary = "It threw <img> @all after 1.5 s.";
    finding.setFact("Thread *x*", "[a](b)");
    finding.response = "```\n# Title\n````";
    const std::string text = findingMarkdown(finding);
    CHECK_CONTAINS(text, "### server-error on `` GET /a`b<i> ``\n\nIt threw `<img>` `@all` after 1.5 s. ");
    CHECK_CONTAINS(text, "\n- Thread `*x*`: `[a](b)`\n");
    CHECK_CONTAINS(text, "\n`````text\n```\n# Title\n````\n`````\n");
    CHECK_EQUAL(curlScript(finding, "http://localhost"),
                "# No request is known to cause finding " + finding.id + ".\n");
}

void TestReports::htmlDrawsNothingUnmeasured()
{
    StoredCampaign campaign = cleanCampaign();
    campaign.summary.whyNoCoverage = Check::off("there is no agent");
    campaign.summary.timeline = {{1, 50, {}, {}, 10}, {2, 100}, {3, 0, {}, {}, 5}};
    const std::string page = renderReport(campaign, ReportFormat::Html);
    QVERIFY(page.find("there is no agent") < page.find("class=\"cards\""));
    CHECK_CONTAINS(page, "Coverage</span><b class=\"absent\">not measured</b>");
    CHECK_CONTAINS(page, "<b>Retained heap</b></figcaption><p class=\"absent\">not measured</p>");
    CHECK_CONTAINS(page, "Throughput, from 0 to 100 requests a second");
    CHECK_CONTAINS(page, "d=\"M194.7 78.0h0L339.3 10.0L484.0 146.0\"");
    CHECK_CONTAINS(page, "d=\"M194.7 10.0h0M484.0 78.0h0\""); // the threads, with a gap
}

QTEST_GUILESS_MAIN(TestReports)
#include "tst_reports.moc"
