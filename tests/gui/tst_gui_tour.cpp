#include "WindowSupport.h"
#include "resultspage/ResultsPage.h"

#include <QCheckBox>
#include <QPlainTextEdit>

using namespace basquin;
using namespace basquin::ui;

// On the real engine, against the demo shop.
class TestTour : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_window = openWindow();
        shoot(*m_window, "home");
        QTest::mouseClick(button(*m_window, "Take the Tour"), Qt::LeftButton);
    }

    void theWholeTour()
    {
        const ResultsPage& results = *m_window->workspace().results;
        QCOMPARE(step(), "Read the grammar");
        QVERIFY(named<QPlainTextEdit>(*m_window, "Grammar")->isVisible());
        shoot(*m_window, "tour-start");

        QVERIFY(goOn());
        QCOMPARE(nameOf(results.summary().mode), "explore");
        const int64_t explored = results.summary().requests;
        QVERIFY2(text().contains(QString::fromStdString(counted(explored, "request"))), qPrintable(text()));

        QVERIFY(goOn());
        QVERIFY2(text().contains("StockAlertServlet.java:"), qPrintable(text()));
        const auto* stack = named<QTextEdit>(*m_window, "Stack");
        QVERIFY(stack->isVisible() && stack->toPlainText().contains("StockAlertServlet.startWatcher"));

        QVERIFY(goOn());
        QCOMPARE(nameOf(results.summary().mode), "load");
        QVERIFY(goOn());
        QVERIFY(named<QWidget>(*m_window, "Redirect destinations")->isVisible());
        QVERIFY(results.summary().redirectTargets.at("/review/duplicate") > 0);

        // Stepping back shows the stored campaign, and does not run it again.
        for (int steps = 0; steps < 2; ++steps)
            inBar("Back")->click();
        QVERIFY(settles());
        QCOMPARE(results.summary().requests, explored);
        QVERIFY(goOn() && goOn());

        QVERIFY(goOn());
        const auto* fixed = named<QCheckBox>(*m_window, "Fixed version");
        QVERIFY(fixed->isVisible() && fixed->isChecked());
        QVERIFY(goOn());
        QVERIFY2(text().startsWith("Gone"), qPrintable(text()));
        inBar("Done")->click();
        QVERIFY(!bar()->isVisible());
        QVERIFY(!hasChildProcess());
    }

    void itCanBeSkippedAndRunAgain()
    {
        inBar("Next")->click();
        QTRY_VERIFY_WITH_TIMEOUT(hasChildProcess(), patienceMs);
        inBar("Skip")->click();
        QVERIFY(!bar()->isVisible());
        QVERIFY(comesToRest(*m_window));
        QVERIFY(!hasChildProcess());

        entry(*m_window, "Take the Tour")->trigger();
        QCOMPARE(step(), "Read the grammar");
        inBar("Next")->click();
        entry(*m_window, "Stop")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(text().contains("did not run to its end"), patienceMs);
        QVERIFY(inBar("Run Again")->isEnabled());
    }

private:
    QWidget* bar() const { return named<QWidget>(*m_window, "Tour"); }
    QAbstractButton* inBar(const QString& text) const { return button(*bar(), text); }
    QString step() const { return named<QLabel>(*bar(), "Tour step")->text(); }
    QString text() const { return named<QLabel>(*bar(), "Tour text")->text(); }

    bool settles()
    {
        auto* next = named<QAbstractButton>(*bar(), "Next step");
        const bool settled = QTest::qWaitFor([next] { return next->isEnabled(); }, patienceMs);
        qInfo("%s: %s", qPrintable(step()), qPrintable(text()));
        return settled && next->text() != "Run Again";
    }

    bool goOn()
    {
        QTest::mouseClick(inBar("Next"), Qt::LeftButton);
        const bool settled = settles();
        shoot(*m_window, "tour-" + step().replace(' ', '-'));
        return settled;
    }

    PrivateHome m_home;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TestTour)
#include "tst_gui_tour.moc"
