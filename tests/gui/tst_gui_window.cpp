#include "WindowSupport.h"
#include "campaign/Demo.h"
#include "common/Files.h"
#include "resultspage/ResultsPage.h"
#include "setup/SetupForm.h"
#include "start/StartPage.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QProcess>
#include <QTreeWidget>

#include <filesystem>

using namespace basquin;
using namespace basquin::ui;

// These run the real engine against the demo shop.
class TestWindow : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_window = openWindow();
        QVERIFY(m_window->openDemo());
        named<QDoubleSpinBox>(*m_window, "Duration")->setValue(patienceMs / 1000.0);
    }

    void cleanup()
    {
        m_window.reset();
        QVERIFY(QDir(m_home.filePath("data")).removeRecursively());
    }

    void aDroppedApplicationIsScanned()
    {
        m_window = openWindow();
        const QString war = m_home.filePath("maze.war");
        QVERIFY(QFile::link(QCoreApplication::applicationDirPath() + "/apps/maze", war));
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(war)});
        auto* start = m_window->findChild<StartPage*>();
        shoot(*m_window, "start");
        QDragEnterEvent enter({1, 1}, Qt::CopyAction, &file, Qt::LeftButton, Qt::NoModifier);
        QDropEvent drop({1, 1}, Qt::CopyAction, &file, Qt::LeftButton, Qt::NoModifier);
        QApplication::sendEvent(start, &enter);
        QApplication::sendEvent(start, &drop);
        QTRY_VERIFY_WITH_TIMEOUT(serverError(), patienceMs);
        shoot(*m_window, "scanning");
        m_window->workspace().engine.stop();
        QVERIFY(comesToRest(*m_window));
        QVERIFY(named<QPlainTextEdit>(*m_window, "Grammar")->toPlainText().contains("\n/report\n"));
        QVERIFY(anyFileHolds(m_home.filePath("data"), "<!DOCTYPE html>"));
    }

    void aProjectKeepsItsCampaignsAndTheirTriage()
    {
        auto* editor = named<QPlainTextEdit>(*m_window, "Grammar");
        editor->setPlainText(editor->toPlainText().replace("demo-password", "${env:SHOP_TEST_PASSWORD}"));
        editor->document()->setModified(true);
        const QString project = m_home.filePath("shop.basquin.json");
        {
            const Answerer chooser = chooseFiles({m_home.filePath("shop.grammar"), project});
            entry(*m_window, "Save Project As")->trigger();
        }
        QVERIFY(named<QTextEdit>(*m_window, "Command")->toPlainText().startsWith("basquin explore --project "));
        Answerer typist([](QDialog& dialog) {
            named<QLineEdit>(dialog, "SHOP_TEST_PASSWORD")->setText("demo-password");
            dialog.accept();
        });

        QAbstractButton* startOrStop = button(*m_window, "Start");
        QTest::mouseClick(startOrStop, Qt::LeftButton);
        QCOMPARE(startOrStop->text(), "Stop");
        QVERIFY(!named<QComboBox>(*m_window, "Target")->isEnabled());
        QTRY_VERIFY_WITH_TIMEOUT(serverError() && results().summary().corpusSize > 0, patienceMs);
        QTest::mouseClick(button(*m_window, "Pause"), Qt::LeftButton);
        QTRY_COMPARE_WITH_TIMEOUT(nameOf(results().summary().state), "paused", patienceMs);
        shoot(*m_window, "paused");
        QTest::mouseClick(button(*m_window, "Resume"), Qt::LeftButton);
        QTRY_COMPARE_WITH_TIMEOUT(nameOf(results().summary().state), "running", patienceMs);
        QTest::mouseClick(startOrStop, Qt::LeftButton);
        QVERIFY(comesToRest(*m_window));
        const int64_t requests = results().summary().requests;
        const Finding error = *serverError();
        emit results().reviewsChanged({{error.id, {Review::State::AcceptedRisk, "until the next release"}}});

        // A new window finds it all from the recent list.
        m_window = openWindow();
        auto* recent = named<QTreeWidget>(*m_window, "Recent");
        emit recent->itemActivated(recent->topLevelItem(0), 0);
        QTRY_VERIFY(m_window->windowTitle().startsWith("shop"));
        QVERIFY(openPastCampaign(1, 0));
        QCOMPARE(results().summary().requests, requests);
        QVERIFY(!hasChildProcess());
        for (const Page page : {Page::Grammar, Page::Routes, Page::Target}) {
            m_window->showPage(page);
            shoot(*m_window, "page-" + QString::number(static_cast<int>(page)));
        }
        m_window->showPage(Page::Findings);
        results().selectFinding(error.id);
        QVERIFY(named<QTextEdit>(*m_window, "Stack")->toPlainText().contains("▸ shop."));
        QTest::mouseClick(named<QAbstractButton>(*m_window, "Replay"), Qt::LeftButton);
        QVERIFY(comesToRest(*m_window));
        const QString account = named<QTextEdit>(*m_window, "Account")->toPlainText();
        QVERIFY2(account.startsWith("Still happens"), qPrintable(account));
        emit results().lineWanted(error.line);
        editor = named<QPlainTextEdit>(*m_window, "Grammar");
        QVERIFY(editor->isVisible());
        QCOMPARE(editor->textCursor().blockNumber() + 1, error.line);

        named<QDoubleSpinBox>(*m_window, "Load duration")->setValue(2);
        named<QDoubleSpinBox>(*m_window, "Rate")->setValue(100);
        named<QDoubleSpinBox>(*m_window, "Triage")->setValue(0);
        m_window->showPage(Page::Overview);
        QTest::mouseClick(button(*m_window, "Load-Test This Corpus"), Qt::LeftButton);
        QVERIFY(comesToRest(*m_window));
        QCOMPARE(nameOf(results().summary().mode), "load");
        QVERIFY(results().summary().requests > 0);
        QVERIFY(readBaseline(m_home.filePath("shop.baseline.json").toStdString())->at(error.id).note
                == "until the next release");
        QVERIFY(!anyFileHolds(m_home.path(), "demo-password"));
        QVERIFY(!qEnvironmentVariableIsSet("SHOP_TEST_PASSWORD"));
        typist.stop();

        {
            const Answerer chooser([](QDialog& dialog) { button(dialog, "Compare")->click(); });
            entry(*m_window, "Compare With")->trigger();
        }
        QTRY_VERIFY_WITH_TIMEOUT(button(*named<QWidget>(*m_window, "Pages"), "Compare")->isChecked(), patienceMs);
        shoot(*m_window, "compare");
        {
            const Answerer chooser = chooseFiles({m_home.filePath("report")});
            entry(*m_window, "Export Report")->trigger();
        }
        QTRY_VERIFY_WITH_TIMEOUT(contentsOf(m_home.filePath("report.html")).contains("</html>"), patienceMs);

        emit results().declarationWanted("GET /account", "/login", false);
        QVERIFY(editor->toPlainText().contains("/account\n  @refuse /login\n"));
        editor->undo();
        const Answerer save(QMessageBox::Save);
        QVERIFY(m_window->close());
        QCOMPARE(readProject(project.toStdString())->load.plan.rate, 100);
    }

    void closingMidCampaignLosesNothing()
    {
        button(*m_window, "Start")->click();
        QTRY_VERIFY_WITH_TIMEOUT(!results().findings().empty(), patienceMs);
        QVERIFY(hasChildProcess());
        QStringList paths{m_home.filePath("closed.grammar"), m_home.filePath("closed.basquin.json")};
        const Answerer saver([&paths](QDialog& dialog) {
            if (const auto* box = qobject_cast<QMessageBox*>(&dialog))
                return box->button(QMessageBox::Save)->click();
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(paths.takeFirst());
            dialog.accept();
        });
        m_window->close();
        QTRY_VERIFY_WITH_TIMEOUT(!m_window->isVisible(), patienceMs);
        QVERIFY(!hasChildProcess());

        // It was saved while the campaign ran, so the folder followed once it was complete.
        const QDir campaigns(m_home.filePath("closed-campaigns"));
        const auto stored =
            readCampaign(campaigns.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot).value(0).filePath().toStdString());
        QVERIFY(bool(stored));
        QCOMPARE(nameOf(stored->summary.state), "stopped");
        QCOMPARE(stored->summary.requests, results().summary().requests);
        QCOMPARE(stored->findings.size(), results().findings().size());
    }

    void aRetestHasACommandThatWorksWithoutItsSecrets()
    {
        const std::string past = m_window->workspace().form->base().campaignsPath + "/past";
        std::filesystem::create_directories(past);
        std::filesystem::copy(qgetenv("BASQUIN_SOURCE_DIR").toStdString() + "/tests/fixtures/format-1/campaign", past);
        named<QComboBox>(*m_window, "Target")->setCurrentText("WAR or Spring Boot jar");
        named<QLineEdit>(*m_window, "Application")->setText(QString::fromStdString(demoApplication()));
        named<QLineEdit>(*m_window, "JVM options")->setText("-Ddb.password=hunter2");
        named<QPlainTextEdit>(*m_window, "Environment")->setPlainText("KEY=hunter2");
        named<QDoubleSpinBox>(*m_window, "Iterations")->setValue(1);
        named<QDoubleSpinBox>(*m_window, "Triage")->setValue(0);
        named<QComboBox>(*m_window, "cold-start")->setCurrentText("Off");

        Engine& engine = m_window->workspace().engine;
        CampaignSettings begun;
        connect(&engine, &Engine::campaignBegun, this,
                [&begun](const CampaignSettings& settings) { begun = settings; });
        named<QComboBox>(*m_window, "Mode")->setCurrentText("Load"); // the past campaign explored
        m_window->showPage(Page::History);
        QTRY_COMPARE(named<QTreeView>(*m_window, "Campaigns")->model()->rowCount(), 1);
        button(*m_window, "Retest")->click();
        QCOMPARE(begun.retest, past);
        QCOMPARE(begun.target.tomcat.java.environment, Pairs({{"KEY", "hunter2"}}));
        const QString command = named<QTextEdit>(*m_window, "Command")->toPlainText();
        QVERIFY2(command.contains("--retest ") && !command.contains("hunter2"), qPrintable(command));
        m_window->showPage(Page::Setup);
        QTRY_VERIFY(!named<QLineEdit>(*m_window, "JVM options")->text().contains("hunter2"));
        shoot(*m_window, "retest");
        engine.stop();
        QVERIFY(comesToRest(*m_window));

        const QString out = m_home.filePath("by-command");
        QProcess shell;
        shell.setProcessChannelMode(QProcess::MergedChannels);
        shell.start("sh",
                    {"-c", "export KEY=hunter2 DB_PASSWORD=hunter2 PATH=\"$0:$PATH\"; " + command + " --out \"$1\"",
                     QString::fromStdString(installedFile("bin")), out});
        QVERIFY(shell.waitForFinished(patienceMs));
        const auto stored = readCampaign(out.toStdString());
        QVERIFY2(stored && stored->summary.requests > 0, shell.readAll());
        QCOMPARE(stored->setup.settings, setupOf(begun).settings);
        QVERIFY(!anyFileHolds(m_home.path(), "hunter2"));
    }

    void aMissingWarIsExplained()
    {
        named<QComboBox>(*m_window, "Target")->setCurrentText("WAR or Spring Boot jar");
        named<QLineEdit>(*m_window, "Application")->setText(m_home.filePath("missing.war"));
        m_window->showPage(Page::Setup);
        shoot(*m_window, "setup");
        button(*m_window, "Start")->click();
        QTRY_VERIFY_WITH_TIMEOUT(shows(*m_window, "did not begin"), patienceMs);
        QVERIFY(named<QTextEdit>(*m_window, "Notices")->toPlainText().contains("missing.war"));
        QVERIFY(named<QLineEdit>(*m_window, "Application")->isEnabled());
    }

    void anotherProjectDoesNotGetThisOnesPassword()
    {
        Consent& consent = m_window->workspace().consent;
        consent.remember({{"SHOP_TEST_PASSWORD", "hunter2"}});
        QCOMPARE(consent.supply({"SHOP_TEST_PASSWORD"}).value_or(Environment()).size(), 1);
        {
            const Answerer discard(QMessageBox::Discard);
            QVERIFY(m_window->openDemo());
        }
        QString offered = "not asked";
        const Answerer typist([&offered](QDialog& dialog) {
            offered = named<QLineEdit>(dialog, "SHOP_TEST_PASSWORD")->text();
            dialog.reject();
        });
        QVERIFY(!consent.supply({"SHOP_TEST_PASSWORD"}));
        QCOMPARE(offered, "");
    }

    void aBrokenGrammarStartsNoScan()
    {
        named<QPlainTextEdit>(*m_window, "Grammar")->appendPlainText("not a request");
        entry(*m_window, "Scan the Target")->trigger();
        QVERIFY(!m_window->workspace().engine.isBusy());
    }

    void aBrokenGrammarDoesNotStart()
    {
        auto* editor = named<QPlainTextEdit>(*m_window, "Grammar");
        editor->setPlainText("/a?b=${nope}\n");
        m_window->showPage(Page::Setup);
        button(*m_window, "Start")->click();
        QVERIFY(editor->isVisible());
        QVERIFY(shows(*m_window, "the grammar has errors"));
        editor->setPlainText("/a\n");
        QTRY_VERIFY(!shows(*m_window, "the grammar has errors"));
    }

    void helpAndTheStartCardsAnswerTheKeyboard()
    {
        entry(*m_window, "Grammar Reference")->trigger();
        QVERIFY(named<QTextEdit>(*m_window, "Grammar reference")->toPlainText().contains("@sequence"));
        shootDialog(*named<QTextEdit>(*m_window, "Grammar reference"), "reference");
        m_window = openWindow();
        QTest::keyClick(button(*m_window, "Open the Demo"), Qt::Key_Return);
        QVERIFY(named<QPlainTextEdit>(*m_window, "Grammar")->isVisible());
    }

private:
    ResultsPage& results() const { return *m_window->workspace().results; }

    const Finding* serverError() const
    {
        const auto found = std::ranges::find(results().findings(), Kind::ServerError, &Finding::kind);
        return found == results().findings().end() ? nullptr : &*found;
    }

    bool openPastCampaign(int count, int index)
    {
        button(*m_window, "Past Campaigns")->click();
        auto* table = named<QTreeView>(*m_window, "Campaigns");
        if (!QTest::qWaitFor([=] { return table->model()->rowCount() == count; }, patienceMs))
            return false;
        shoot(*m_window, "history");
        table->setCurrentIndex(table->model()->index(index, 0));
        button(*m_window, "Open Campaign")->click();
        return comesToRest(*m_window);
    }

    PrivateHome m_home;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TestWindow)
#include "tst_gui_window.moc"
