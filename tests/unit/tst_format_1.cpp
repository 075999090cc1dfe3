#include "grammar/Renderer.h"
#include "project/Project.h"
#include "store/Baseline.h"
#include "store/StoredCampaign.h"
#include "support/Campaigns.h"
#include "support/Checks.h"

#include <filesystem>

using namespace basquin;
using namespace basquin::test;

// Files as users stored them in format 1. Every release must open them whole, so never make them again.
class TestFormat1 : public QObject {
    Q_OBJECT

private slots:
    void campaignOpensWhole();
    void projectAndBaselineOpenWhole();
};

void TestFormat1::campaignOpensWhole()
{
    const std::string folder = scratchPath("campaign");
    std::filesystem::copy(inSource("tests/fixtures/format-1/campaign"), folder);
    std::string written = contentsOf(folder + "/summary.json");
    replaceAll(written, "demo-password", "[redacted]"); // typed into its grammar
    const auto flattened = [](const std::string& text) { // the order of findings follows each release's ranking
        Json json = Json::parse(text);
        std::ranges::sort(json["findings"].get_ref<Json::array_t&>(), {},
                          [](const Json& each) { return each.at("id"); });
        return json.flatten();
    };
    const Json stored = flattened(written);
    const auto campaign = readCampaign(folder);
    QVERIFY(campaign);
    Json read = flattened(summaryText(campaign->summary, campaign->findings));
    for (const auto& [pointer, value] : stored.items()) // a later release may add members
        QVERIFY2(read[pointer] == value, pointer.c_str());
    CHECK_EQUAL(read["/checks/cold-start/state"], "off");
    CHECK_EQUAL(read["/checks/spin/state"], "checked");
    CHECK_EQUAL(read["/routes/0/metrics/bytes/max"], 1498416);
    CHECK_EQUAL(campaign->findings.size(), 5);
    CHECK_CONTAINS(campaign->findings.back().response, "<");
    CHECK_CONTAINS(campaign->setup.grammar->text, "@login");
    CHECK_EQUAL(campaign->setup.policy.heapKb, 2048);

    const auto corpus = readCorpus(folder);
    CHECK_EQUAL(corpus->size(), stored.at("/corpusSize"));
    for (const CorpusItem& item : *corpus)
        CHECK_CONTAINS(describe(item.recipe).at(0), " /");
}

void TestFormat1::projectAndBaselineOpenWhole()
{
    const auto project = readProject(inSource("tests/fixtures/format-1/shop.basquin.json"));
    QVERIFY(project);
    CHECK_EQUAL(project->grammarPath, inSource("grammars/demo/shop.grammar"));
    CHECK_EQUAL(project->explore.target.url, "http://127.0.0.1:18080");
    CHECK_EQUAL(project->explore.policy.latencyMs, 100);
    QVERIFY(!project->explore.policy.watches(Kind::ColdStart));
    CHECK_EQUAL(project->explore.count, 400);
    CHECK_EQUAL(project->load.seed, 7);
    CHECK_EQUAL(project->load.plan.rate, 500);
    CHECK_EQUAL(project->load.thresholds.errorShare, 0.01);
    QVERIFY(readBaseline(project->baselinePath)->at("074f6e363b").state == Review::State::AcceptedRisk);
}

QTEST_GUILESS_MAIN(TestFormat1)
#include "tst_format_1.moc"
