#include "GuiSupport.h"
#include "setup/CommandLine.h"
#include "setup/Consent.h"
#include "setup/SetupForm.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>

using namespace basquin;
using namespace basquin::ui;

// No engine is involved, so the hosts that are named here are never contacted.
class TestSetup : public QObject {
    Q_OBJECT

private slots:
    void theCommandSaysWhatTheFormDoes()
    {
        SetupForm form;
        QVERIFY(!form.settings());
        named<QLineEdit>(form, "WAR")->setText("/apps/my shop.war");
        named<QLineEdit>(form, "Context")->setText("/shop");
        named<QLineEdit>(form, "Packages")->setText("com.a, com.b");
        named<QLineEdit>(form, "JVM options")->setText("-Xmx1g \"-Dx=a b\"");
        named<QPlainTextEdit>(form, "Environment")->setPlainText("MODE=a=b\n\n");
        named<QComboBox>(form, "Latency mode")->setCurrentText("Hard");
        named<QComboBox>(form, "Threads mode")->setCurrentText("Off");
        named<QDoubleSpinBox>(form, "Duration")->setValue(30);
        CampaignSettings settings = *form.settings();
        settings.folder = "out";
        settings.environment = {{"PASSWORD", "secret"}};
        QCOMPARE(commandFor(settings, "/g/a.grammar"),
                 "basquin explore --war '/apps/my shop.war' --context /shop --include com.a --include com.b "
                 "--jvm=-Xmx1g --jvm='-Dx=a b' --env MODE=a=b --grammar /g/a.grammar \\\n  --duration 30s --seed 1 "
                 "--latency-ms 500 --off thread-leak --hard latency --out out");

        named<QPlainTextEdit>(form, "Environment")->setPlainText("MODE");
        QVERIFY(!form.settings());
    }

    void loadHasItsOwnCommand()
    {
        SetupForm form;
        named<QLineEdit>(form, "WAR")->setText("/a.war");
        named<QDoubleSpinBox>(form, "Rate")->setValue(200);
        named<QDoubleSpinBox>(form, "Load duration")->setValue(9);
        named<QDoubleSpinBox>(form, "Refusals allowed")->setValue(2.5);
        named<QComboBox>(form, "Heap mode")->setCurrentText("Soft");
        CampaignSettings settings = *form.settings(CampaignMode::Load);
        settings.folder = "out";
        QCOMPARE(
            commandFor(settings, "/a.grammar"),
            "basquin load --war /a.war --grammar /a.grammar \\\n  --duration 9s --seed 1 --concurrency 8 --rate 200 "
            "--max-refused-share 0.025 --out out");
    }

    void whatWasNotEditedStaysExact()
    {
        Project given;
        given.explore.target.tomcat = {"/a.war", "", 0, {}, 9, {{"-Dx=a \"b\""}, {"/lib/c.jar"}, {{"K", "v"}}, false}};
        given.explore.policy = {.latencyMs = 0.5, .modes = {{Kind::Spin, Policy::Mode::Hard}}};
        given.explore.timeout = std::chrono::milliseconds(1500);
        SetupForm form;
        form.setProject(given);
        named<QDoubleSpinBox>(form, "Seed")->setValue(7);
        QCOMPARE(commandFor(*form.settings(), "/g"),
                 "basquin explore --war /a.war --jvm='-Dx=a \"b\"' --tomcat 9 --no-native-agent --classpath /lib/c.jar "
                 "--env K=v --grammar /g \\\n  --seed 7 --timeout 1.5s --latency-ms 0.5 --hard spin --out ''");
    }

    void theCommandHasWhatOnlyAProjectFileSets()
    {
        CampaignSettings settings;
        settings.target.tomcat.application = "/a.war";
        settings.folder = "out";
        settings.policy.coldStartMs = 900;
        settings.restarts = 0;
        settings.resetWhenDirty = settings.strictGrammar = true;
        settings.feedback = false;
        QCOMPARE(commandFor(settings, "/g"),
                 "basquin explore --war /a.war --grammar /g \\\n  --seed 1 --cold-start-ms 900 --restarts 0 --reset "
                 "--strict-grammar --no-feedback --out out");
    }

    void aShellReadsQuotedWordsBack()
    {
        for (const QString word : {"", "plain", "it's", "$HOME `x` \"y\" \\", "a\n", "~", "*;&"}) {
            QProcess shell;
            shell.start("sh", {"-c", "printf %s " + shellQuoted(word) + "."});
            QVERIFY(shell.waitForFinished());
            QCOMPARE(shell.readAllStandardOutput(), (word + '.').toUtf8());
        }
    }

    void anotherMachineNeedsOneConfirmation()
    {
        Consent consent(nullptr);
        TargetSettings remote{"http://shop.invalid/a"};
        {
            const Answerer cancel(QMessageBox::Cancel);
            TargetSettings local{"http://127.0.0.1:8080"};
            QVERIFY(consent.allow(local));
            QVERIFY(!consent.allow(remote) && !remote.allowRemote);
            QCOMPARE(cancel.asked, 1);
            QVERIFY(cancel.question.contains("unencrypted"));
        }
        const Answerer yes(QMessageBox::Yes);
        QVERIFY(consent.allow(remote) && consent.allow(remote) && remote.allowRemote);
        QCOMPARE(yes.asked, 1);
        remote.url = "https://other.invalid";
        QVERIFY(consent.allow(remote));
        QCOMPARE(yes.asked, 2);
        QVERIFY(!yes.question.contains("unencrypted"));
    }

    void onlyUnsetVariablesAreAskedFor()
    {
        qputenv("BASQUIN_TEST_SET", "1");
        const Answerer typist([](QDialog& dialog) {
            auto* field = named<QLineEdit>(dialog, "BASQUIN_TEST_UNSET");
            field->setText(field->echoMode() == QLineEdit::Password ? "secret" : "echoed");
            dialog.accept();
        });
        Consent consent(nullptr);
        QVERIFY(consent.supply({"BASQUIN_TEST_SET"})->empty());
        QCOMPARE(typist.asked, 0);
        QCOMPARE(*consent.supply({"BASQUIN_TEST_SET", "BASQUIN_TEST_UNSET"}),
                 Environment({{"BASQUIN_TEST_UNSET", "secret"}}));
        QCOMPARE(consent.supply({"BASQUIN_TEST_UNSET"})->size(), 1U);
        QCOMPARE(typist.asked, 1);
    }

private:
    PrivateHome m_home;
};

QTEST_MAIN(TestSetup)
#include "tst_gui_setup.moc"
