#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/Planted.h"
#include "support/Tomcats.h"

#include <QDirIterator>

using namespace basquin;
using namespace basquin::test;

namespace {

const Pairs account{{"BASQUIN_USER", "keeper7"}, {"BASQUIN_PASSWORD", "open-Sesame-42"}};
const Arguments briefly{"--duration", "1s", "--triage", "0s"};

std::string grammarOf(const Results& results)
{
    return contentsOf(results.folder + "/discovered.grammar");
}

} // namespace

// On an application that counts what is done to it.
class TestScan : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_tomcat = TestTomcat::serve("registry/registry.jar");
        m_scan = runCampaign(
            {"scan", "--url", m_tomcat->url, "--duration", "60s", "--triage", "3m", "--off", "retention"}, account);
        m_done = Json::parse(m_tomcat->get("/audit").body);
    }
    void cleanupTestCase() { m_tomcat.reset(); }

    void doesEachThingToWhatItCreated()
    {
        for (const char* deed : {"club created", "club changed", "club deleted", "member joined", "member left",
                                 "note added", "note edited", "note deleted"})
            QVERIFY2(m_done.value(deed, 0) > 1, (deed + ("\n" + grammarOf(m_scan))).c_str());
    }

    void looksAtWhatItHasWrittenBeforeItRegisters()
    {
        CHECK_CONTAINS(grammarOf(m_scan), "  POST /join ");
        CHECK_CONTAINS(grammarOf(m_scan), "\n/notes?by=");
    }

    void repeatsADeletion()
    {
        CHECK_CONTAINS(grammarOf(m_scan), "  DELETE /api/clubs/${{clubId}}\n  DELETE /api/clubs/${{clubId}}\n");
    }

    void leavesStoredRowsHostsAndManagementAlone()
    {
        CHECK_EQUAL(m_done.value("harm", 0), 0);
        CHECK_CONTAINS(grammarOf(m_scan), "#PUT /api/fees/");
        CHECK_CONTAINS(grammarOf(m_scan), "#POST /notes/archive");
        QVERIFY(!contains(grammarOf(m_scan), "actuator") && !contains(grammarOf(m_scan), "heapdump"));
    }

    void takesRoutesAndConstraintsFromTheApplication()
    {
        CHECK_CONTAINS(grammarOf(m_scan), "/tools/convert/${unit}?metres=");
        CHECK_CONTAINS(grammarOf(m_scan), "FURLONG");
        CHECK_CONTAINS(grammarOf(m_scan), "[A-Z]{3}-[0-9]{3}");
        CHECK_EXIT(runBasquin({"check", m_scan.folder + "/discovered.grammar"}), 0);
    }

    void triesStoredValuesButKeepsNoSecret()
    {
        QVERIFY(m_done.contains("found a stored name"));
        for (QDirIterator files(m_scan.folder.c_str(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const std::string text = contentsOf(files.next().toStdString());
            QVERIFY2(!contains(text, "Passw0rd") && !contains(text, "Sesame"), qPrintable(files.filePath()));
        }
    }

    void reportsTheUnpagedListAndNotThePagedOne()
    {
        CHECK_EXIT(m_scan, 1);
        const Json finding = m_scan.finding("growing-cost", "GET /api/clubs");
        QVERIFY2(!finding.is_null(), m_scan.text().c_str());
        CHECK_CONTAINS(jsonText(finding.at("stack")), plantedLine("registry", "/api/clubs"));
        CHECK_CONTAINS(jsonText(finding.at("facts").at("Rows added by")), "POST /api/clubs");
        CHECK_EQUAL(m_scan.finding("growing-cost", "GET /api/members"), nullptr);
        CHECK_CONTAINS(contentsOf(m_scan.folder + "/report.html"), "Its rows read, by the rows stored");
    }

    void loadsBrieflyForRaces()
    {
        CHECK_EQUAL(m_scan.at("/checks/race/state"), "checked");
        CHECK_EQUAL(readSummary(m_scan.folder + "/load").at("mode"), "load");
    }

    void saysWhatLiesBehindALogin()
    {
        const Results results = runCampaign(Arguments{"scan", "--url", m_tomcat->url} + briefly);
        CHECK_CONTAINS(jsonText(results.at("/warnings")), "asked for a login: /notes");
        CHECK_CONTAINS(jsonText(results.at("/warnings")), "Set BASQUIN_USER and BASQUIN_PASSWORD");
    }

    void wrongPasswordIsAnError()
    {
        const Results results = runCampaign(Arguments{"scan", "--url", m_tomcat->url} + briefly,
                                            {account.front(), {"BASQUIN_PASSWORD", "not-the-one"}});
        CHECK_EXIT(results, 3);
        CHECK_CONTAINS(results.err, "the login failed");
    }

    void takesTheLoginOfAGrammar()
    {
        const Results results = runCampaign(
            Arguments{"scan", "--url", m_tomcat->url} + briefly
                + grammarOption("$title = keeper7\n@login\n  POST /login who=${title}&word=${env:WORD}\n/unrelated\n"),
            {{"WORD", "open-Sesame-42"}});
        CHECK_CONTAINS(grammarOf(results), "/notes/${{noteId}}/delete");
        QVERIFY(!contains(grammarOf(results), "unrelated"));
    }

    void launchesAJarAndLogsInWithBasic()
    {
        const Results results = runCampaign(
            Arguments{"scan", testApplication("registry/registry.jar"), "--jvm=-Dbasic=true"} + briefly, account);
        CHECK_CONTAINS(grammarOf(results), "Basic ${env:BASQUIN_USER}:${env:BASQUIN_PASSWORD}");
        CHECK_CONTAINS(grammarOf(results), "/notes/${{noteId}}/delete");
    }

    void addsAReviewToARowThatItDidNotCreate()
    {
        const Results shop =
            runCampaign({"scan", inBuild("share/basquin/demo/shop"), "--duration", "6s", "--triage", "0s"},
                        {{"BASQUIN_USER", "demo"}, {"BASQUIN_PASSWORD", "demo-password"}});
        CHECK_CONTAINS(grammarOf(shop), "\n  POST /review ");
        CHECK_CONTAINS(grammarOf(shop), "#POST /stock-alert");
        QVERIFY(shop.count("/coverage/atStart") < shop.count("/coverage/covered") / 2);
    }

    void findsTheServletsOfAWar()
    {
        const Results results = runCampaign(Arguments{"scan", testApplication("maze")} + briefly);
        CHECK_CONTAINS(grammarOf(results), "\n/report\n");
    }

private:
    std::unique_ptr<TestTomcat> m_tomcat;
    Results m_scan;
    Json m_done;
};

QTEST_GUILESS_MAIN(TestScan)
#include "tst_scan.moc"
