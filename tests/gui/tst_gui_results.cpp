#include "GuiSupport.h"
#include "findings/Evidence.h"
#include "findings/FindingsTable.h"
#include "findings/FlameGraph.h"
#include "report/Comparison.h"
#include "resultspage/ResultsPage.h"

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTabWidget>
#include <QTextDocumentFragment>

using namespace basquin;
using namespace basquin::ui;

namespace {

using Section = ResultsPage::Section;

Finding findingOf(Kind kind, const std::string& route, int64_t count)
{
    Finding finding = makeFinding(kind, route, 1);
    finding.count = count;
    finding.summary = route + " is at fault.";
    return finding;
}

Summary summaryIn(const std::string& state)
{
    Summary summary;
    summary.state = *stateNamed(state);
    summary.requests = 10;
    for (const Kind kind : allKinds())
        summary.checks[kind] = Check::checked();
    return summary;
}

} // namespace

class TestResults : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_page = std::make_unique<ResultsPage>();
        m_page->resize(1100, 700);
        m_page->show();
        m_table = m_page->findChild<FindingsTable*>();
        m_table->sortByColumn(FindingsModel::GravityColumn, Qt::AscendingOrder);
        testEveryModel(*m_page);
    }
    void cleanup() { m_page.reset(); }

    void selectionSurvivesUpdates()
    {
        const Finding slow = findingOf(Kind::Latency, "GET /slow", 9);
        m_page->showSection(Section::Findings);
        const Finding leak = findingOf(Kind::ThreadLeak, "GET /leak", 1000);
        m_page->apply({summaryIn("running"), {slow, findingOf(Kind::ColdStart, "GET /cold", 1)}});
        m_page->apply({summaryIn("running"), {leak, findingOf(Kind::Latency, "GET /slow", 20)}});
        QTRY_COMPARE(routes(), QStringList({"GET /leak", "GET /slow", "GET /cold"}));
        QCOMPARE(m_table->selected()->count, 20);

        m_page->conclude(summaryIn("finished"), {leak, slow});
        m_table->sortByColumn(FindingsModel::CountColumn, Qt::AscendingOrder);
        QCOMPARE(routes(), QStringList({"GET /slow", "GET /leak"})); // 9 before 1,000
        QCOMPARE(m_table->selected()->id, slow.id);
    }

    void aFaultIsOneRowThatUnfolds()
    {
        std::vector<Finding> findings{findingOf(Kind::Heap, "GET /big", 1)};
        for (const std::string route : {"GET /a", "GET /b", "GET /junk"}) {
            const bool junk = route == "GET /junk";
            findings.push_back(makeFinding(Kind::ServerError, route, 1, junk ? "Bad in a.B.read" : "Boom in a.B.run"));
            findings.back().malformedOnly = junk;
        }
        findings[1].reproduced = 1; // so that it leads
        m_page->conclude(summaryIn("finished"), findings);
        m_page->showSection(Section::Findings);
        QCOMPARE(routes(), QStringList({"GET /big", "▸ 2 routes", ""}));
        m_table->setCurrentIndex(m_table->model()->index(1, 0));
        QTest::keyClick(m_table, Qt::Key_Right);
        m_table->sortByColumn(FindingsModel::GravityColumn, Qt::DescendingOrder);
        m_page->selectFinding(findings.back().id);
        QCOMPARE(routes(), QStringList({"▾ 2 routes", "    GET /a", "    GET /b", "GET /big", "", "GET /junk"}));

        Baseline stored;
        connect(m_page.get(), &ResultsPage::reviewsChanged, [&](const Baseline& entries) { stored = entries; });
        m_page->selectFinding(findings[2].id);
        QTest::keyClick(named<QComboBox>(*m_page, "State"), Qt::Key_A);
        QVERIFY(stored.size() == 2 && stored.contains(findings[1].id));
    }

    void emptyStatesDiffer()
    {
        QVERIFY(shows(*m_page, "No campaign yet"));
        m_page->apply({summaryIn("running")});
        QVERIFY(shows(*m_page, "No findings so far"));
        Summary summary = summaryIn("finished");
        m_page->conclude(summary, {});
        QVERIFY(shows(*m_page, "Nothing found"));
        summary.problem = "no request was answered";
        m_page->conclude(summary, {});
        QVERIFY(shows(*m_page, "No verdict") && !shows(*m_page, "Nothing found"));
    }

    void doubtsAreAnnounced()
    {
        const auto* banner = named<QTextEdit>(*m_page, "Notices");
        Summary summary = summaryIn("finished");
        m_page->conclude(summary, {});
        QVERIFY(!banner->isVisible());

        summary.measurements = {7, 3, 0};
        summary.whyNoCoverage = Check::off("no agent");
        summary.checks[Kind::Heap] = Check::off("no counter", "Use platform threads.");
        m_page->conclude(summary, {});
        QVERIFY(banner->isVisible());
        QVERIFY(banner->toPlainText().contains("3 requests") && banner->toPlainText().contains("heap, coverage"));
        QVERIFY(shows(*m_page, "Coverage was not measured: no agent."));
        QCOMPARE(named<QLabel>(*m_page, "Coverage")->text(), "–");
        m_page->showSection(Section::Target);
        QVERIFY(
            named<QTextEdit>(*m_page, "Checks")->toPlainText().contains("heap  No counter.\n→ Use platform threads."));
    }

    void markupStaysText()
    {
        const std::string markup = "<b>bold</b> &amp; <img src=x>";
        Finding finding = findingOf(Kind::ServerError, markup, 1);
        finding.response = markup;
        finding.stack = {"* " + markup};
        finding.facts = {{markup, markup}};
        Summary summary = summaryIn("finished");
        summary.warnings = {markup};
        summary.routes = {
            {.route = markup, .redirects = 1, .destinations = {{markup, 1, 0, 0, false, markup, markup}}}};
        m_page->conclude(summary, {finding});

        const QString text = QString::fromStdString(markup);
        for (const auto& [section, name] : {std::pair(Section::Overview, "Notices"),
                                            {Section::Findings, "Account"},
                                            {Section::Findings, "Stack"},
                                            {Section::Findings, "Response"},
                                            {Section::Redirects, "Sample request"},
                                            {Section::Target, "Checks"}}) {
            m_page->showSection(section);
            QVERIFY2(named<QTextEdit>(*m_page, name)->toPlainText().contains(text), name);
        }
        m_page->showSection(Section::Routes);
        for (const auto* label : m_page->findChildren<QLabel*>())
            QVERIFY(label->text().isEmpty() || label->textFormat() == Qt::PlainText);
        const QString tip = m_table->model()->index(0, FindingsModel::RouteColumn).data(Qt::ToolTipRole).toString();
        QCOMPARE(QTextDocumentFragment::fromHtml(tip).toPlainText(), text);
    }

    void manyColumnsLeaveRoomForTheRoute()
    {
        Summary summary = summaryIn("finished");
        RouteSummary& route = summary.routes.emplace_back();
        route.route = "GET /orders";
        for (auto& metric : route.metrics)
            metric.emplace().max = 1e6;
        m_page->conclude(summary, {});
        m_page->showSection(Section::Routes);
        const auto* table = named<QTreeView>(*m_page, "Routes");
        QTRY_VERIFY(table->isVisible() && table->model()->rowCount() == 1);
        QTRY_VERIFY(table->columnWidth(0) > 30 * table->fontMetrics().horizontalAdvance('0'));
    }

    void triageWorksFromTheKeyboard()
    {
        const Finding slow = findingOf(Kind::Latency, "GET /slow", 9);
        m_page->conclude(summaryIn("finished"),
                         {slow, findingOf(Kind::Spin, "GET /spin", 1), findingOf(Kind::Heap, "GET /big", 5)});
        m_page->showSection(Section::Findings);
        QTest::keyClick(m_table, Qt::Key_7);
        QCOMPARE(routes(), QStringList({"GET /slow", "GET /big", "GET /spin"}));
        auto* search = named<QLineEdit>(*m_page, "Search findings");
        QTest::keyClicks(search, "SLOW fault");
        QTest::keyClick(search, Qt::Key_Return);
        QCOMPARE(routes(), QStringList{"GET /slow"});

        Baseline stored;
        connect(m_page.get(), &ResultsPage::reviewsChanged, [&](const Baseline& entries) { stored = entries; });
        QTest::keyClick(named<QComboBox>(*m_page, "State"), Qt::Key_A);
        QTest::keyClicks(named<QLineEdit>(*m_page, "Note"), "cached soon");
        m_page->selectFinding(m_page->findings().back().id); // it lifts the search, and the note stays with its own
        QCOMPARE(routes().size(), 3);
        QVERIFY(stored
                == (Baseline{
                    {slow.id, {Review::State::AcceptedRisk, "cached soon", "latency", "GET /slow", faultIdOf(slow)}}}));

        named<QComboBox>(*m_page, "State filter")->setCurrentText("Accepted risk");
        QCOMPARE(routes(), QStringList{"GET /slow"});
        named<QPushButton>(*m_page, "Copy finding")->menu()->actions().last()->trigger();
        QVERIFY(QGuiApplication::clipboard()->text().contains(slow.id.c_str()));
    }

    void loadHasItsOwnChartsFlamesAndLimit()
    {
        Summary summary = summaryIn("finished");
        m_page->conclude(summary, {});
        m_page->showSection(Section::Overview);
        auto* views = named<QTabWidget>(*m_page, "Views of the campaign");
        auto* pauses = named<QWidget>(*m_page, "Collection pauses chart");
        QVERIFY(!pauses->isVisible());

        summary.mode = CampaignMode::Load;
        summary.load.emplace().calls = {{"all", 0, 40}, {"* a.Page.get", 1, 30}};
        m_page->conclude(summary, {});
        QVERIFY(!pauses->isVisible() && shows(*m_page, "Collection pauses")); // it has no room until it has figures
        summary.timeline.emplace_back().pausedShare = 0.1;
        m_page->conclude(summary, {});
        QTRY_VERIFY(pauses->isVisible());
        QCOMPARE(views->findChild<FlameGraph*>()->flames().back().method, "a.Page.get");

        summary.load->limit = {{{1, 50, 49, Percentiles{20, 21, 22}}, {2, 50, 50, {}, "p99 <b>2</b> s"}},
                               49,
                               1,
                               true,
                               "lock",
                               "It waited."};
        m_page->conclude(summary, {});
        QTRY_VERIFY(shows(*views, "49 requests a second, from 1 user"));
        QVERIFY(shows(*views, "A lock ran out first. It waited. Over budget with 2 users: p99 <b>2</b> s."));
    }

    void theFlameGraphZoomsAndTotals()
    {
        Finding finding = findingOf(Kind::Latency, "GET /slow", 1);
        finding.profileUnit = Unit::Milliseconds;
        finding.profile = {{30, {"* a.Db.query(Db.java:1)", "* a.Page.get(Page.java:2)"}},
                           {10, {"* a.View.draw(View.java:3)", "* a.Page.get(Page.java:4)"}}};
        m_page->conclude(summaryIn("finished"), {finding});
        m_page->showSection(Section::Findings);
        auto* evidence = named<QTabWidget>(*m_page, "Evidence");
        evidence->setCurrentIndex(Evidence::ProfileTab);
        named<QLineEdit>(*evidence, "Search the flame graph")->setText("query");
        QVERIFY(named<QLabel>(*evidence, "Flame graph reading")->text().contains("75.0%"));

        auto* graph = evidence->findChild<FlameGraph*>();
        const Flame& draw = *std::ranges::find(graph->flames(), 10, &Flame::weight);
        const double width = graph->rectOf(draw).width();
        QTest::mouseClick(graph->viewport(), Qt::LeftButton, {}, graph->rectOf(draw).center().toPoint());
        QCOMPARE(qRound(graph->rectOf(draw).width() / width), 4);
        QTest::keyClick(graph, Qt::Key_Backspace);
        QCOMPARE(graph->rectOf(draw).width(), width);
    }

    void aDestinationIsMarkedForItsRoute()
    {
        Summary summary = summaryIn("finished");
        summary.routes = {
            {.route = "POST /save",
             .line = 3,
             .redirects = 9,
             .destinations = {{"/conflict", 2, 0, 0, false, "POST /save a=1", "/conflict?a=1"}, {"/view", 7, 7}}}};
        m_page->conclude(summary, {});
        m_page->showSection(Section::Redirects);
        auto* bars = named<Table>(*m_page, "Redirect destinations");
        QCOMPARE(bars->model()->index(0, 0).data(), "/view");
        QTest::mouseClick(bars->viewport(), Qt::LeftButton, {}, bars->visualRect(bars->model()->index(1, 1)).center());
        QVERIFY(named<QTextEdit>(*m_page, "Sample request")->toPlainText().contains("/conflict?a=1"));
        std::string declared;
        connect(m_page.get(), &ResultsPage::declarationWanted,
                [&](const std::string& route, const std::string& destination, bool accepted) {
                    declared = route + (accepted ? " accepts " : " refuses ") + destination;
                });
        button(*m_page, "Mark as Refused")->click();
        QCOMPARE(declared, "POST /save refuses /conflict");
    }

    void refusalsThatAreNoFaultSayWhy()
    {
        Summary summary = summaryIn("finished");
        summary.routes = {{.route = "POST /save"}};
        summary.routes[0].writes.emplace().refused = 87;
        m_page->conclude(summary, {});
        m_page->showSection(Section::Routes);
        QVERIFY(
            named<QTextEdit>(*m_page, "Route account")->toPlainText().contains("are no finding, since their values"));
        m_page->conclude(summary, {findingOf(Kind::SilentRejection, "POST /save", 62)});
        m_page->showSection(Section::Findings);
        QVERIFY(
            named<QTextEdit>(*m_page, "Account")->toPlainText().contains("87 refused writes, the finding counts 62"));
    }

    void aComparisonLeadsToItsFindings()
    {
        const Finding added = findingOf(Kind::Heap, "GET /big", 1);
        using enum Comparison::FaultChange::State;
        Comparison comparison{.faults = {{New, "a", {added}}, {Gone, "b", {findingOf(Kind::Spin, "GET /spin", 1)}}}};
        comparison.routes = {{"GET /big", std::nullopt, Comparison::Cost{4, {}, 2048}}};
        m_page->conclude(summaryIn("finished"), {findingOf(Kind::Hang, "GET /hang", 1), added});
        m_page->setComparison("yesterday", comparison);
        m_page->showSection(Section::Compare);
        QVERIFY(shows(*m_page, "1 new · 0 changed · 1 gone"));
        QCOMPARE(named<Table>(*m_page, "Compared routes")->model()->index(0, 4).data().toString(), "– → 2.0 KB");
        auto* findings = named<Table>(*m_page, "Compared findings");
        findings->keepOneSelected();
        QTest::keyClick(findings, Qt::Key_Return);
        QVERIFY(m_table->isVisible());
        QCOMPARE(m_table->selected()->id, added.id);
    }

    void coloursFollowThePalette()
    {
        const auto* figure = named<QLabel>(*m_page, "Requests");
        applyAppearance(Appearance::Dark);
        QTRY_VERIFY(figure->palette().color(QPalette::WindowText).lightness() > 128);
        applyAppearance(Appearance::System);
        QTRY_VERIFY(figure->palette().color(QPalette::WindowText).lightness() < 128);
    }

private:
    QStringList routes() const
    {
        QStringList all;
        for (int row = 0; row < m_table->model()->rowCount(); ++row)
            all << m_table->model()->index(row, FindingsModel::RouteColumn).data().toString();
        return all;
    }

    PrivateHome m_home;
    std::unique_ptr<ResultsPage> m_page;
    FindingsTable* m_table = nullptr;
};

QTEST_MAIN(TestResults)
#include "tst_gui_results.moc"
