#include "GrammarSupport.h"
#include "common/Files.h"
#include "store/Database.h"
#include "store/RecordJson.h"
#include "store/StoreWriter.h"
#include "store/StoredCampaign.h"
#include "store/SummaryJson.h"
#include "support/Campaigns.h"
#include "support/Checks.h"

using namespace basquin;
using namespace basquin::test;

namespace {

Recipe richRecipe()
{
    const Grammar grammar =
        grammarOf("$inner = ~é\\x00[a-z]\n$v = ${inner}-${env:HOME}\n$n = <nonce>\n@header X-All: ${n}\n"
                  "@login\n  POST /login <<t=input:t\n  @logged-out status 403\n"
                  "@sequence s\n  PUT /a/${raw:v} {\"t\": ${{t}}}\n    @json\n    @accept /ok\n"
                  "  POST /b x=${v}\n    @file f=${n}.txt text/plain ${v}\n    @refuse text No");
    return Sampler(grammar, 1).next();
}

Json wireOf(const Recipe& recipe)
{
    const Captures captures{{"t", "T"}};
    const Environment environment{{"HOME", "H"}};
    Json wire;
    for (const auto& step : recipe.steps) {
        const Request request = render(*step, recipe, {&captures, &environment, "N"}).value();
        wire.push_back({request.method, request.target, request.headers, request.body});
    }
    return wire;
}

} // namespace

class TestStore : public QObject {
    Q_OBJECT

private slots:
    void init();
    void cleanup() { m_writer.reset(); }

    void readsBackWhatWasWritten();
    void keepsNoJvmSettings();
    void opensWhileRunningAndAdmitsNoSecondWriter();
    void recoversFromAFailedWrite();
    void refusesANewerOrDamagedFolder();

private:
    std::string m_folder;
    std::unique_ptr<StoreWriter> m_writer;
    Finding m_finding;
};

void TestStore::init()
{
    m_folder = scratchPath("campaign");
    m_finding = makeFinding(Kind::ServerError, "GET /x", 3, "cause");
    CampaignSetup setup;
    setup.target.tomcat.application = "shop.war";
    setup.target.tomcat.java = {{"-Dpassword=sesame"}, {}, {{"KEY", "sesame"}}};
    setup.policy.latencyMs = 12.5;
    setup.grammar = GrammarSources{"/x", {{"v.txt", "1\n"}}};
    m_writer = std::move(*StoreWriter::create(m_folder, setup, {}));
}

void TestStore::readsBackWhatWasWritten()
{
    Summary summary{.mode = CampaignMode::Explore,
                    .state = CampaignState::Finished,
                    .seed = INT64_MAX,
                    .requests = 5,
                    .exitCode = 1};
    summary.routes.push_back({.route = "GET /x", .statuses = {{"500", 5}}});
    m_finding.recipe = richRecipe();
    m_finding.stack = {"java.A.b(A.java:1)", "* shop.C.d(C.java:2)"};
    m_finding.response = "not UTF-8: \xff";
    m_writer->put(summary, {m_finding});
    m_finding.count = 2;
    m_writer->put(summary, {m_finding, makeFinding(Kind::Deadlock, "GET /y", 4)});
    m_writer->put(CorpusItem{1, m_finding.recipe});
    m_writer->putCoverage("AAH/");
    m_writer->close();

    const StoredCampaign stored = *readCampaign(m_folder);
    CHECK_EQUAL(toJson(stored.summary), toJson(summary));
    CHECK_EQUAL(stored.setup.policy.latencyMs, 12.5);
    CHECK_EQUAL(stored.setup.grammar->valueFiles.at("v.txt"), "1\n");
    CHECK_EQUAL(stored.findings.size(), 2);
    CHECK_EQUAL(jsonText(toJson(stored.findings[1])), jsonText(toJson(m_finding)));
    const Recipe recipe = readCorpus(m_folder)->at(0).recipe;
    CHECK_EQUAL(wireOf(recipe), wireOf(m_finding.recipe));
    CHECK_EQUAL(recipe.login->loggedOut.at(0).pattern, "403");
    CHECK_EQUAL(recipe.steps[1]->refuse.at(0).pattern, "No");
    QCOMPARE(contentsOf(m_folder + "/jacoco.exec"), std::string("\0\1\xff", 3));

    Json file = readSummary(m_folder);
    QVERIFY(file.at("coverage").is_null() && file.at("latencyMs").is_null());
    CHECK_EQUAL(file["findings"][0]["kind"], "deadlock");
    CHECK_EQUAL(file["findings"][1]["stack"][1], "shop.C.d(C.java:2)");
    CHECK_EQUAL(file["findings"][1]["confirmed"], nullptr);
    m_finding.proof = Finding::Proof::Reproduced;
    QVERIFY(!updateFinding(m_folder, m_finding));
    CHECK_EQUAL(readSummary(m_folder)["findings"][1]["confirmed"], true);
}

void TestStore::keepsNoJvmSettings()
{
    m_writer->close();
    CHECK_CONTAINS(contentsOf(Database::pathIn(m_folder)), "shop.war");
    QVERIFY(!contains(contentsOf(Database::pathIn(m_folder)), "sesame"));
}

void TestStore::opensWhileRunningAndAdmitsNoSecondWriter()
{
    m_writer->put({.state = CampaignState::Running}, {m_finding});
    QVERIFY(eventually([this] { return readCampaign(m_folder)->findings.size() == 1; }));
    CHECK_EQUAL(nameOf(readCampaign(m_folder)->summary.state), "running");
    CHECK_CONTAINS(StoreWriter::create(m_folder, {}, {}).problem().message, "a campaign is running in it");
    QVERIFY(updateFinding(m_folder, m_finding));
    m_writer.reset();
    CHECK_EQUAL(nameOf(readCampaign(m_folder)->summary.state), "interrupted");
}

void TestStore::recoversFromAFailedWrite()
{
    Database database(m_folder);
    database.run("CREATE TRIGGER full BEFORE INSERT ON findings WHEN NEW.json LIKE '%\"count\":7,%' "
                 "BEGIN SELECT RAISE(ABORT, 'no room'); END");
    m_finding.count = 7;
    m_writer->put({}, {m_finding});
    m_writer->put(CorpusItem{1, richRecipe()});
    QVERIFY(eventually([this] { return m_writer->problem().has_value(); }));
    CHECK_CONTAINS(m_writer->problem()->message, "no room");

    m_finding.count = 2;
    m_writer->put({}, {m_finding});
    m_writer->close();
    QVERIFY(!m_writer->problem());
    CHECK_EQUAL(readCampaign(m_folder)->findings.size(), 1);
    CHECK_EQUAL(readCorpus(m_folder)->size(), 1);
}

void TestStore::refusesANewerOrDamagedFolder()
{
    m_writer->close();
    Database(m_folder).run("PRAGMA user_version = 99");
    CHECK_CONTAINS(readCampaign(m_folder).problem().message, "from a newer Basquin");
    QVERIFY(!writeFile(Database::pathIn(m_folder), std::string(5000, 'x')));
    CHECK_CONTAINS(readCampaign(m_folder).problem().message, "summary.json beside it");
}

QTEST_GUILESS_MAIN(TestStore)
#include "tst_store.moc"
