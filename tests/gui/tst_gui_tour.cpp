#include "WindowSupport.h"
#include "resultspage/ResultsPage.h"
#include "setup/SetupForm.h"

#include <QPlainTextEdit>
#include <QTextBlock>
#include <QTreeView>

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
        QVERIFY(settles());
        QCOMPARE(step(), "Meet the shop");
        QVERIFY(pointsAt("The shop")
                && named<QTextEdit>(*m_window, "The shop")->toPlainText().contains("Fountain pen"));
        shoot(*m_window, "tour-start");

        QVERIFY(goOn());
        const int64_t explored = results.summary().requests;
        QVERIFY2(text().contains(QString::fromStdString(counted(explored, "request"))), qPrintable(text()));
        for (const Kind kind : {Kind::Race, Kind::ResourceLeak, Kind::RepeatedQuery})
            QVERIFY2(std::ranges::count(results.findings(), kind, &Finding::kind) > 0,
                     std::string(nameOf(kind)).c_str());

        QVERIFY(goOn());
        QVERIFY(pointsAt("Source pane"));
        QVERIFY(named<QPlainTextEdit>(*m_window, "Source")->textCursor().block().text().contains("count.executeQuery"));
        QVERIFY(goOn() && pointsAt("Timeline"));

        QVERIFY(goOn() && pointsAt("Redirect destinations"));
        QCOMPARE(nameOf(results.summary().mode), "load");
        QVERIFY(results.summary().redirectTargets.at("/review/duplicate") > 0);

        // Stepping back shows the stored campaign, and does not run it again.
        inBar("Back")->click();
        QVERIFY(settles());
        QCOMPARE(results.summary().requests, explored);
        QVERIFY(goOn());

        QVERIFY(goOn() && pointsAt("The fix"));
        QVERIFY(named<QTextEdit>(*m_window, "The fix")
                    ->toPlainText()
                    .contains(QRegularExpression("\n- +ResultSet reviews")));

        QVERIFY(goOn() && pointsAt("Findings"));
        QCOMPARE(named<QTreeView>(*m_window, "Findings")->model()->index(0, 0).data(), "✓ Gone");
        for (const Fault& fault : results.faults()) {
            if (const Kind kind = fault.lead().kind;
                kind == Kind::Race || kind == Kind::ResourceLeak || kind == Kind::RepeatedQuery)
                QVERIFY2(results.campaign().isGone(fault), std::string(nameOf(kind)).c_str());
        }
        inBar("Done")->click();
        QVERIFY(!bar()->isVisible());
        QVERIFY(!hasChildProcess());
    }

    void itCanBeSkippedAndRunAgain()
    {
        QVERIFY(settles());
        const auto usual = m_window->workspace().form->base().explore.duration;
        inBar("Next")->click();
        QTRY_VERIFY_WITH_TIMEOUT(m_window->workspace().results->summary().requests > 0, patienceMs);
        inBar("Skip")->click();
        QVERIFY(m_window->workspace().form->project()->explore.duration == usual);
        QVERIFY(!bar()->isVisible());
        QVERIFY(comesToRest(*m_window));
        QVERIFY(!hasChildProcess());

        entry(*m_window, "Take the Tour")->trigger();
        QVERIFY(settles());
        QCOMPARE(step(), "Meet the shop");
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

    bool pointsAt(const QString& name) const
    {
        const QWidget* ring = named<QWidget>(*m_window, "Spotlight");
        return std::ranges::any_of(m_window->findChildren<QWidget*>(), [&](const QWidget* widget) {
            return widget->accessibleName() == name && widget->isVisible() && QTest::qWaitFor([&] {
                       return ring->isVisible()
                           && ring->geometry().center() == widget->mapTo(m_window.get(), widget->rect().center());
                   });
        });
    }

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
