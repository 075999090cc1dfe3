#include "GuiSupport.h"
#include "setup/CommandLine.h"
#include "setup/Consent.h"
#include "setup/SetupForm.h"

#include <QComboBox>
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
        named<QComboBox>(form, "Heap mode")->setCurrentText("Off");
        named<QComboBox>(form, "Threads mode")->setCurrentText("Off");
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
    }

private:
    PrivateHome m_home;
};

QTEST_MAIN(TestSetup)
#include "tst_gui_setup.moc"
