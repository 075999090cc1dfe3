#include "WindowSupport.h"
#include "findings/Evidence.h"
#include "findings/FindingsTable.h"
#include "resultspage/ResultsPage.h"
#include "setup/SetupForm.h"
#include "start/Recent.h"
#include "support/Process.h"

#include <QClipboard>
#include <QComboBox>
#include <QInputDialog>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTextBlock>
#include <QTreeWidget>

using namespace basquin;
using namespace basquin::ui;

// On one real campaign against the demo shop.
class TestTriage : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_window = openWindow();
        QVERIFY(m_window->openDemo());
        m_folder = QString::fromStdString(m_window->workspace().form->base().campaignsPath) + "/first";
        const test::Ended demo = test::runBasquin({"demo", "--out", m_folder.toStdString()});
        QVERIFY2(demo.exitCode == 0, demo.text().c_str());
        m_window->open(m_folder);
        QTRY_VERIFY_WITH_TIMEOUT(results().campaign().code, patienceMs);
        QVERIFY(shows(*m_window, "Results for shop"));
        shoot(*m_window, "overview");
        QVERIFY(named<QWidget>(*m_window, "Latency chart")->accessibleDescription().contains("thread-leak"));
    }
    void cleanupTestCase() { m_window.reset(); }

    void aFaultOpensAtItsLine()
    {
        select(Kind::ServerError);
        QTRY_VERIFY(source().isVisible());
        QVERIFY2(lineOf(source()).contains("subList(first"), qPrintable(lineOf(source())));
        shoot(*m_window, "source");

        evidence().setCurrentIndex(Evidence::StackTab);
        shoot(*m_window, "stack");
        auto* stack = named<QTextEdit>(*m_window, "Stack");
        QTextCursor frame = stack->document()->find("ShopServlet.doGet");
        frame.setPosition(frame.selectionStart() + 2);
        QTest::mouseClick(stack->viewport(), Qt::LeftButton, {}, stack->cursorRect(frame).center());
        QVERIFY(source().isVisible() && lineOf(source()).contains("get(new Exchange("));

        const QString opened = m_home.filePath("opened");
        QSettings().setValue("editorCommand", "sh -c \"echo $0 >$1\" %f:%l " + opened);
        button(evidence(), "Open in Editor")->click();
        QTRY_VERIFY(contentsOf(opened).endsWith(
            "shop/ShopServlet.java:" + QByteArray::number(source().textCursor().blockNumber() + 1) + '\n'));
    }

    void itIsEditedAndResent()
    {
        select(Kind::ServerError);
        QStringList outcomes;
        QTimer::singleShot(0, this, [&] {
            QDialog& dialog = *qobject_cast<QDialog*>(QApplication::activeModalWidget());
            auto* requests = named<QPlainTextEdit>(dialog, "Requests to send");
            outcomes << named<QTextEdit>(dialog, "Before")->toPlainText();
            for (int sending = 0; sending < 2; ++sending) {
                button(dialog, "Send")->click();
                if (comesToRest(*m_window))
                    outcomes << named<QTextEdit>(dialog, "Now")->toPlainText();
                requests->setPlainText(requests->toPlainText().replace(QRegularExpression("page=[^&\\s]*"), "page=2"));
            }
            shootDialog(dialog, "resend");
            dialog.reject();
        });
        button(*m_window->findChild<Evidence*>()->parentWidget()->parentWidget(), "Edit and Resend")->click();
        QCOMPARE(outcomes.size(), 3);
        QVERIFY2(outcomes[0].contains("HTTP 500") && outcomes[1].contains("HTTP 500"), qPrintable(outcomes[1]));
        QVERIFY2(outcomes[2].contains("HTTP 200") && outcomes[2].contains("in the server"), qPrintable(outcomes[2]));
    }

    void oneRequestHasItsTimelineSessionAndReplay()
    {
        select(Kind::RepeatedQuery);
        evidence().setCurrentIndex(Evidence::TimelineTab);
        auto* timeline = named<Table>(*m_window, "Timeline");
        const auto loop = timeline->model()->match(timeline->model()->index(0, 0), Qt::DisplayRole, "query ×6");
        QCOMPARE(static_cast<OrderedModel*>(timeline->model())->cellAt(loop.value(0).siblingAtColumn(2)).spans.size(),
                 6);
        shoot(*m_window, "waterfall");
        emit timeline->opened(loop.first());
        QVERIFY(source().isVisible() && lineOf(source()).contains("count.executeQuery"));

        evidence().setCurrentIndex(Evidence::SessionTab);
        const QString session = named<QTextEdit>(*m_window, "Session")->toPlainText();
        QVERIFY2(session.contains("POST /login") && !session.contains("demo-password"), qPrintable(session));
        shoot(*m_window, "session");

        named<QAbstractButton>(*m_window, "Replay")->click();
        QVERIFY(comesToRest(*m_window));
        QVERIFY(named<QTextEdit>(*m_window, "Response")->toPlainText().startsWith("On replay\nHTTP 200"));
        entry(*m_window, "Copy as curl")->trigger();
        QVERIFY(QGuiApplication::clipboard()->text().contains("127.0.0.1:8080"));
    }

    void theEvidenceFillsThePageAndTheTextGrows()
    {
        select(Kind::Heap);
        evidence().setCurrentIndex(Evidence::SourceTab);
        shoot(*m_window, "cost");
        evidence().setCurrentIndex(Evidence::ProfileTab);
        button(evidence(), "Enlarge")->click();
        QTRY_VERIFY(evidence().width() > 0.9 * results().width() && evidence().height() > 0.8 * results().height());
        shoot(*m_window, "enlarged");
        button(evidence(), "Enlarge")->click();

        const double usual = source().font().pointSizeF();
        entry(*m_window, "Zoom In")->trigger();
        entry(*m_window, "Zoom In")->trigger();
        QTRY_VERIFY(source().font().pointSizeF() > 1.3 * usual && m_window->font().pointSizeF() > 1.3 * usual);
        evidence().setCurrentIndex(Evidence::SourceTab);
        shoot(*m_window, "zoomed");
        entry(*m_window, "Usual Size")->trigger();
        QCOMPARE(qRound(source().font().pointSizeF()), qRound(usual));
    }

    void reachedCodeNamesItsInput()
    {
        m_window->showPage(Page::Coverage);
        auto* tree = named<QTreeWidget>(*m_window, "Covered code");
        QTRY_VERIFY(tree->currentItem());
        QVERIFY(tree->currentItem()->text(1).toInt() > 0);
        shoot(*m_window, "coverage");

        tree->setCurrentItem(tree->findItems("concatenate", Qt::MatchRecursive | Qt::MatchStartsWith).value(0));
        QVERIFY(named<QTextEdit>(*m_window, "Reached by")->toPlainText().endsWith("GET /export"));

        const test::Ended listed =
            test::runBasquin({"coverage", m_folder.toStdString(), "--lines", "ExportServlet.java"});
        QVERIFY2(contains(listed.out, "> GET /export\n") && Regex(R"(\n\+ +\d+ +csv \+= row;)").find(listed.out),
                 listed.text().c_str());
    }

    void aConfirmedFaultStaysBrightAndIsExported()
    {
        select(Kind::Heap);
        named<QComboBox>(*m_window, "State")->setCurrentText("Confirmed");
        QTest::keyClicks(named<QLineEdit>(*m_window, "Note"), "stream it");
        select(Kind::ServerError);
        Finding known = *std::ranges::find(results().findings(), Kind::Heap, &Finding::kind);
        known.known = true; // as the next campaign will have it
        QVERIFY(results().campaign().isLive(known));
        const Answerer chooser = chooseFiles({m_home.filePath("report.csv")});
        entry(*m_window, "Export Report")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(
            contentsOf(m_home.filePath("report.csv")).contains("major,\"confirmed\",\"stream it\""), patienceMs);
    }

    void aCampaignKeepsItsLogAndCanBeNamedAndDeleted()
    {
        m_window->showPage(Page::Target);
        QVERIFY(named<QPlainTextEdit>(*m_window, "Target log")->toPlainText().contains("IndexOutOfBounds"));
        m_window->showPage(Page::History);
        QTRY_COMPARE(named<QTreeView>(*m_window, "Campaigns")->model()->rowCount(), 1);
        {
            const Answerer namer([](QDialog& dialog) {
                dynamic_cast<QInputDialog&>(dialog).setTextValue("before the fix");
                dialog.accept();
            });
            button(*m_window, "Rename")->click();
        }
        const QAbstractItemModel* listed = named<QTreeView>(*m_window, "Campaigns")->model();
        QTRY_COMPARE(listed->index(0, 1).data(), "before the fix");
        m_window->showPage(Page::Overview);
        QVERIFY(shows(*m_window, "before the fix"));
        m_window->showPage(Page::History);
        const Answerer deleter(QMessageBox::Yes);
        button(*m_window, "Delete")->click();
        QVERIFY(QFileInfo(m_folder).dir().isEmpty() && results().findings().empty());
    }

    void aFolderThatDoesNotOpenIsNotRecent()
    {
        const Answerer reader(QMessageBox::Close);
        m_window->open(m_home.path());
        QTRY_COMPARE(reader.asked, 1);
        QVERIFY(!recentPaths().contains(m_home.path()));
    }

private:
    ResultsPage& results() const { return *m_window->workspace().results; }
    Evidence& evidence() const { return *m_window->findChild<Evidence*>(); }
    QPlainTextEdit& source() const { return *named<QPlainTextEdit>(*m_window, "Source"); }
    static QString lineOf(const QPlainTextEdit& edit) { return edit.textCursor().block().text(); }

    void select(Kind kind)
    {
        m_window->showPage(Page::Findings);
        const auto found = std::ranges::find(results().findings(), kind, &Finding::kind);
        if (found == results().findings().end())
            qFatal("the demo found no %s", std::string(nameOf(kind)).c_str());
        results().selectFinding(found->id);
    }

    PrivateHome m_home;
    QString m_folder;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TestTriage)
#include "tst_gui_triage.moc"
