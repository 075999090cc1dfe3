#include "GuiSupport.h"
#include "findings/FindingsTable.h"
#include "results/ResultsPage.h"

#include <QTextDocumentFragment>

using namespace basquin;
using namespace basquin::ui;

namespace {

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
    summary.state = state;
    summary.requests = 10;
    return summary;
}

} // namespace

class TestResults : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_page = std::make_unique<ResultsPage>();
        m_page->show();
        m_table = m_page->findChild<FindingsTable*>();
        m_table->sortByColumn(FindingsModel::KindColumn, Qt::AscendingOrder);
        testEveryModel(*m_page);
    }
    void cleanup() { m_page.reset(); }

    void selectionSurvivesUpdates()
    {
        const Finding slow = findingOf(Kind::Latency, "GET /slow", 9);
        const Finding leak = findingOf(Kind::ThreadLeak, "GET /leak", 1000);
        m_page->apply({summaryIn("running"), {slow, findingOf(Kind::Heap, "GET /big", 1)}});
        m_page->apply({summaryIn("running"), {leak, findingOf(Kind::Latency, "GET /slow", 20)}});
        QCOMPARE(routes(), QStringList({"GET /leak", "GET /slow", "GET /big"}));
        QCOMPARE(m_table->selected()->count, 20);

        m_page->conclude(summaryIn("finished"), {leak, slow});
        m_table->sortByColumn(FindingsModel::CountColumn, Qt::AscendingOrder);
        QCOMPARE(routes(), QStringList({"GET /slow", "GET /leak"})); // 9 before 1,000
        QCOMPARE(m_table->selected()->id, slow.id);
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
        summary.notEvaluated = {"coverage", "heap"};
        summary.notEvaluatedReasons = {{"coverage", "no agent"}, {"heap", "no budget"}};
        m_page->conclude(summary, {});
        QVERIFY(banner->isVisible());
        QVERIFY(banner->toPlainText().contains("3 requests") && banner->toPlainText().contains("heap (no budget)"));
        QVERIFY(shows(*m_page, "Coverage was not measured: no agent."));
        QCOMPARE(named<QLabel>(*m_page, "Coverage")->text(), "–");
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
        m_page->conclude(summary, {finding});

        const QString text = QString::fromStdString(markup);
        for (const auto* view : m_page->findChildren<QTextEdit*>())
            QVERIFY2(view->toPlainText().contains(text), qPrintable(view->accessibleName()));
        for (const auto* label : m_page->findChildren<QLabel*>())
            QVERIFY(label->text().isEmpty() || label->textFormat() == Qt::PlainText);
        const QString tip = m_table->model()->index(0, FindingsModel::RouteColumn).data(Qt::ToolTipRole).toString();
        QCOMPARE(QTextDocumentFragment::fromHtml(tip).toPlainText(), text);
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
