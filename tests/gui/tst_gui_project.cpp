#include "WindowSupport.h"
#include "common/Files.h"
#include "resultspage/ResultsPage.h"
#include "setup/SetupForm.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPlainTextEdit>
#include <QTreeView>

#include <filesystem>

using namespace basquin;
using namespace basquin::ui;

// The window loses no work. No campaign runs here: the past ones are copies of a stored one.
class TestGuiProject : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_home.emplace();
        m_window = openWindow();
    }

    void cleanup() { m_window.reset(); }

    void saveKeepsTheSetUpOfANewProject()
    {
        QVERIFY(!m_window->isWindowModified());
        named<QLineEdit>(*m_window, "Application")->setText("/apps/shop.war");
        QVERIFY(m_window->isWindowModified());
        {
            int dialogs = 0;
            const Answerer onlyTheGrammar([&](QDialog& dialog) {
                dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file("shop.grammar"));
                ++dialogs == 1 ? dialog.accept() : dialog.reject();
            });
            entry(*m_window, "Save")->trigger();
            QCOMPARE(dialogs, 2);
        }
        QVERIFY(m_window->isWindowModified());

        const Answerer chooser = chooseFiles({file("shop.basquin.json")});
        entry(*m_window, "Save")->trigger();
        QVERIFY(!m_window->isWindowModified());
        QCOMPARE(saved("shop").explore.target.tomcat.application, "/apps/shop.war");
        QCOMPARE(saved("shop").grammarPath, file("shop.grammar").toStdString());
    }

    void whateverReplacesAnEditedSetUpAsksFirst()
    {
        seed()->setValue(7);
        const Answerer cancel(QMessageBox::Cancel);
        QVERIFY(!m_window->close());
        entry(*m_window, "New Project")->trigger();
        QVERIFY(!m_window->openDemo());
        m_window->open(fixture("shop.basquin.json"));
        QCOMPARE(cancel.asked, 4);

        // Opening a campaign has no need to replace it.
        m_window->open(plantCampaign("past"));
        QVERIFY(comesToRest(*m_window));
        QCOMPARE(seed()->value(), 7);

        seed()->setValue(1);
        QVERIFY(m_window->close());
    }

    void choosingTheDemoKeepsWhatWasTyped()
    {
        seed()->setValue(7);
        QTest::keyClick(named<QComboBox>(*m_window, "Target"), Qt::Key_Up);
        QVERIFY(named<QPlainTextEdit>(*m_window, "Grammar")->toPlainText().contains("@login"));
        QCOMPARE(seed()->value(), 7);
    }

    void aSetUpWithNoTargetYetIsSaved()
    {
        seed()->setValue(7);
        m_window->showPage(Page::Setup);
        for (auto* more : m_window->findChildren<QAbstractButton*>()) {
            if (more->isVisible() && (more->text().startsWith("More") || more->text().startsWith("Other")))
                more->click();
        }
        QVERIFY(named<QDoubleSpinBox>(*m_window, "Driver threads")->isVisible());
        shoot(*m_window, "setup-whole");
        saveAs({file("shop.grammar"), file("shop.basquin.json")});
        QCOMPARE(saved("shop").explore.seed, 7U);
    }

    void saveAsTakesTheCampaignsAndTheNotesAlong()
    {
        plantCampaign("older");
        const QString onShow = plantCampaign("newer");
        m_window->open(onShow);
        QVERIFY(comesToRest(*m_window));
        emit m_window->workspace().results->reviewsChanged(
            {{"not-on-show", {Review::State::AcceptedRisk, "until 2.1"}}});
        const QString unsavedBaseline = QString::fromStdString(m_window->workspace().form->base().baselinePath);

        saveAs({file("shop.grammar"), file("shop.basquin.json")});
        QCOMPARE(campaignsOf("shop"), QStringList({"newer", "older"}));
        QCOMPARE(noteIn("shop"), "until 2.1");
        QVERIFY(!QFileInfo::exists(onShow) && !QFileInfo::exists(unsavedBaseline));
        m_window->showPage(Page::History);
        QTRY_COMPARE(named<QTreeView>(*m_window, "Campaigns")->model()->rowCount(), 2);
        {
            const Answerer chooser = chooseFiles({file("report")});
            entry(*m_window, "Export Report")->trigger(); // of the campaign on show, in its new place
        }
        QTRY_VERIFY(contentsOf(file("report.html")).contains("</html>"));

        // The first project keeps its own, and what is at the new place stays.
        QVERIFY(QDir().mkpath(file("copy-campaigns/newer")));
        QVERIFY(!writeBaseline(file("copy.baseline.json").toStdString(),
                               {{"not-on-show", {Review::State::New, "theirs"}}, {"other", {}}}));
        saveAs({file("copy.basquin.json")});
        QCOMPARE(campaignsOf("copy"), QStringList({"newer", "newer-2", "older"}));
        QCOMPARE(noteIn("copy"), "until 2.1; theirs");
        QVERIFY(readBaseline(saved("copy").baselinePath)->contains("other"));
        QCOMPARE(campaignsOf("shop"), QStringList({"newer", "older"}));
        QCOMPARE(noteIn("shop"), "until 2.1");
    }

    void saveAsKeepsPlacesThatTheProjectChose()
    {
        write("team.basquin.json", R"({"formatVersion": 1, "baseline": "known.json", "campaigns": "runs"})");
        m_window->open(file("team.basquin.json"));
        saveAs({file("team.grammar"), file("mine.basquin.json")});
        QCOMPARE(saved("mine").baselinePath, file("known.json").toStdString());
        QCOMPARE(saved("mine").campaignsPath, file("runs").toStdString());
    }

    void aProjectNamesTheGrammarThatIsSavedOnLeavingIt()
    {
        write("shop.basquin.json", R"({"formatVersion": 1})");
        m_window->open(file("shop.basquin.json"));
        named<QPlainTextEdit>(*m_window, "Grammar")->appendPlainText("/more");
        const Answerer saver([this](QDialog& dialog) {
            if (const auto* box = qobject_cast<QMessageBox*>(&dialog))
                return box->button(QMessageBox::Save)->click();
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file("shop.grammar"));
            dialog.accept();
        });
        entry(*m_window, "New Project")->trigger();
        QCOMPARE(saved("shop").grammarPath, file("shop.grammar").toStdString());
    }

    void openingTheProjectAgainShowsWhatWasJustSaved()
    {
        write("shop.basquin.json", R"({"formatVersion": 1})");
        m_window->open(file("shop.basquin.json"));
        seed()->setValue(7);
        const Answerer save(QMessageBox::Save);
        m_window->open(file("shop.basquin.json"));
        QCOMPARE(seed()->value(), 7);
    }

    void saveAsksBeforeWritingOverAnotherEdit()
    {
        write("shop.basquin.json", R"({"formatVersion": 1})");
        m_window->open(file("shop.basquin.json"));
        seed()->setValue(7);
        write("shop.basquin.json", R"({"formatVersion": 1, "seed": 9})");
        const Answerer cancel(QMessageBox::Cancel);
        entry(*m_window, "Save")->trigger();
        QVERIFY(cancel.question.contains("changed on disk"));
        QCOMPARE(saved("shop").explore.seed, 9U);
        QVERIFY(m_window->isWindowModified());
    }

private:
    QString file(const QString& name) const { return m_home->filePath(name); }
    QDoubleSpinBox* seed() const { return named<QDoubleSpinBox>(*m_window, "Seed"); }
    Project saved(const QString& name) const { return *readProject(file(name + ".basquin.json").toStdString()); }
    std::string noteIn(const QString& name) const
    {
        return readBaseline(saved(name).baselinePath)->at("not-on-show").note;
    }

    static QString fixture(const QString& name)
    {
        return qEnvironmentVariable("BASQUIN_SOURCE_DIR") + "/tests/fixtures/format-1/" + name;
    }

    void write(const QString& name, std::string_view text) const
    {
        QVERIFY(!writeFile(file(name).toStdString(), text));
    }

    QStringList campaignsOf(const QString& name) const
    {
        return QDir(QString::fromStdString(saved(name).campaignsPath)).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    }

    QString plantCampaign(const std::string& name) const
    {
        const std::string folder = m_window->workspace().form->base().campaignsPath + "/" + name;
        std::filesystem::create_directories(folder);
        std::filesystem::copy(fixture("campaign").toStdString(), folder);
        return QString::fromStdString(folder);
    }

    void saveAs(const QStringList& paths) const
    {
        const Answerer chooser = chooseFiles(paths);
        entry(*m_window, "Save Project As")->trigger();
    }

    std::optional<PrivateHome> m_home;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TestGuiProject)
#include "tst_gui_project.moc"
