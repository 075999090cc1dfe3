#include "support/Checks.h"
#include "support/Planted.h"
#include "support/Puzzles.h"
#include "support/Tomcats.h"

using namespace basquin;
using namespace basquin::test;

// The search on comparisons that it must solve, and the laws of costs that grow.
class TestPuzzles : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_tomcat = TestTomcat::serve("puzzles");
        m_locks = explore("locks", {"--iterations", "12000", "--triage", "0s"});
        m_growth = explore("growth", {"--iterations", "60", "--triage", "4m", "--off", "retention,heap,latency"});
    }
    void cleanupTestCase() { m_tomcat.reset(); }

    void opensEachLock_data()
    {
        QTest::addColumn<QString>("lock");
        for (const char* lock : locks)
            QTest::newRow(lock) << lock;
    }
    void opensEachLock()
    {
        QFETCH(QString, lock);
        QVERIFY2(hasOpened(m_locks, lock.toStdString()), m_locks.findings().c_str());
    }

    void staysWithinTheGrammarWhenTold()
    {
        const Results results = explore("locks", {"--iterations", "500", "--strict-grammar"});
        CHECK_EXIT(results, 0);
        CHECK_EQUAL(results.at("/checks/growing-cost/state"), "off");
    }

    void namesEachLawAtItsLine_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("law");
        QTest::newRow("nested loops") << "pairs"
                                      << "steps ∝ n^2, where n is the ";
        QTest::newRow("a number's square") << "table"
                                           << "steps ∝ n^2, where n is the value of v";
        QTest::newRow("copying") << "joined"
                                 << "bytes allocated ∝ n^2";
        QTest::newRow("backtracking") << "backtrack"
                                      << "^n, where n is the length of v";
    }
    void namesEachLawAtItsLine()
    {
        QFETCH(QString, path);
        QFETCH(QString, law);
        const Json finding = growthOn(m_growth, path.toStdString());
        QVERIFY2(!finding.is_null(), m_growth.text().c_str());
        CHECK_CONTAINS(finding.at("facts").at("Law").get<std::string>(), law.toStdString());
        CHECK_CONTAINS(jsonText(finding.at("stack")), plantedLine("puzzles", "/grow/" + path.toStdString()));
        CHECK_CONTAINS(finding.at("facts").at("Breaks the budget").get<std::string>(), " at ");
        QVERIFY(finding.at("growth").size() >= 3);
    }

    void addsRowsToFindTheUnpagedList()
    {
        const Json finding = growthOn(m_growth, "notes");
        QVERIFY2(!finding.is_null(), m_growth.text().c_str());
        CHECK_EQUAL(finding.at("facts").at("Rows added by"), "POST /grow/notes");
        CHECK_EQUAL(finding.at("cause"), "puzzles.GrowthServlet.page");
        CHECK_BETWEEN(std::stod(m_tomcat->get("/grow/count").body), 1000, 5060);
    }

    void leavesWhatIsLinearPagedOrCappedAlone()
    {
        for (const char* path : boundedPaths)
            CHECK_EQUAL(growthOn(m_growth, path), nullptr);
        CHECK_EQUAL(m_growth.at("/checks/growing-cost/state"), "checked");
    }

    void replaySaysWhetherItStillGrows()
    {
        const auto fixed = TestTomcat::serve("puzzles", {"--jvm=-Dfixed=true"});
        for (const char* path : {"pairs", "backtrack", "notes"}) {
            const Arguments replay{"replay", m_growth.folder, growthOn(m_growth, path).value("id", ""), "--url"};
            CHECK_EXIT(runBasquin(replay + Arguments{m_tomcat->url}), 1);
            CHECK_EXIT(runBasquin(replay + Arguments{fixed->url}), 0);
        }
    }

private:
    Results explore(const std::string& grammar, const Arguments& options) const
    {
        return runCampaign(Arguments{"explore", "--url", m_tomcat->url, "--grammar",
                                     inSource("tests/apps/puzzles/" + grammar + ".grammar")}
                           + options);
    }

    std::unique_ptr<TestTomcat> m_tomcat;
    Results m_locks;
    Results m_growth;
};

QTEST_GUILESS_MAIN(TestPuzzles)
#include "tst_puzzles.moc"
