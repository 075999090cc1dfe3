#include "GuiSupport.h"
#include "project/EquivalentCommand.h"
#include "project/SettingsTable.h"
#include "setup/CommandBar.h"
#include "setup/Consent.h"
#include "setup/SetupForm.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTextDocumentFragment>

using namespace basquin;
using namespace basquin::ui;

namespace {

QString textsIn(const QWidget& parent)
{
    QStringList texts;
    for (const QWidget* widget : parent.findChildren<QWidget*>())
        texts << widget->property("text").toString() << widget->property("plainText").toString() << widget->toolTip();
    texts.removeAll("");
    return texts.join('\n');
}

} // namespace

// No engine is involved, so the hosts that are named here are never contacted.
class TestSetup : public QObject {
    Q_OBJECT

private slots:
    void theCommandSaysWhatTheFormDoes()
    {
        SetupForm form;
        QVERIFY(!form.settings());
        named<QLineEdit>(form, "Application")->setText("/apps/my shop.war");
        named<QLineEdit>(form, "Context")->setText("/shop");
        named<QLineEdit>(form, "Packages")->setText("com.a, com.b");
        named<QLineEdit>(form, "JVM options")->setText("-Xmx1g \"-Dx=a b\"");
        named<QPlainTextEdit>(form, "Environment")->setPlainText("MODE=a=b\n\n");
        named<QComboBox>(form, "Latency mode")->setCurrentText("Hard");
        named<QComboBox>(form, "Threads mode")->setCurrentText("Off");
        named<QDoubleSpinBox>(form, "Duration")->setValue(30);
        named<QCheckBox>(form, "No native agent")->setChecked(true);
        named<QComboBox>(form, "Tomcat")->setCurrentText("9");
        QCOMPARE(commandFor(*form.settings()),
                 "basquin explore --war '/apps/my shop.war' --context /shop --include com.a --include com.b --tomcat 9 "
                 "--jvm=-Xmx1g --jvm='-Dx=a b' --env MODE --no-native-agent \\\n  --hard latency --off thread-leak "
                 "--duration 30s");
        QCOMPARE(form.settings()->target.tomcat.java.environment, Pairs({{"MODE", "a=b"}}));
        QVERIFY(!named<QDoubleSpinBox>(form, "Threads")->isEnabled());

        named<QLineEdit>(form, "Packages")->setText("com/a");
        QCOMPARE(form.settings().problem().message,
                 "correct the field Packages: 'com/a' is not a package, such as com.acme.shop");
        named<QComboBox>(form, "Target")->setCurrentText("Demo shop");
        QVERIFY(form.settings());
    }

    void loadHasItsOwnCommand()
    {
        SetupForm form;
        named<QLineEdit>(form, "Application")->setText("/a.war");
        named<QDoubleSpinBox>(form, "Rate")->setValue(200);
        named<QDoubleSpinBox>(form, "Duration")->setValue(30);
        named<QDoubleSpinBox>(form, "Load duration")->setValue(9);
        named<QDoubleSpinBox>(form, "Refusals allowed")->setValue(0.7);
        QCOMPARE(commandFor(*form.settings(CampaignMode::Load)),
                 "basquin load --war /a.war \\\n  --max-refused-share 0.007 --duration 9s --rate 200");
    }

    void everySettingOfAProjectHasAField()
    {
        const SetupForm form;
        std::multiset<QString> tips;
        for (const QWidget* widget : form.findChildren<QWidget*>())
            tips.insert(QTextDocumentFragment::fromHtml(widget->toolTip()).toPlainText().section('\n', 0, 0));
        for (const Setting& setting : allSettings()) {
            if (setting.key.empty())
                continue;
            const auto found = tips.lower_bound(QString::fromStdString(setting.help));
            QVERIFY2(found != tips.end() && found->toStdString().starts_with(setting.help), setting.key.c_str());
            tips.erase(found);
        }
    }

    void anEmptyBudgetIsNotGiven()
    {
        SetupForm form;
        form.show();
        auto* latency = named<QDoubleSpinBox>(form, "Latency");
        QCOMPARE(latency->text(), "");
        QCOMPARE(latency->findChild<QLineEdit*>()->placeholderText(), "Default: 1 s");
        QCOMPARE(named<QDoubleSpinBox>(form, "Heap")->findChild<QLineEdit*>()->placeholderText(), "Default: 64 MB");
        named<QComboBox>(form, "Heap mode")->setCurrentText("Hard");
        const auto policy = [&form] { return form.project()->explore.policy; };
        QVERIFY(!policy().latencyMs && !policy().heapKb && !policy().threads);

        QTest::keyClicks(latency, "20.05");
        QCOMPARE(latency->text(), "20.05 ms");
        QCOMPARE(policy().latencyMs, 20.05);
        for (int i = 0; i < 5; ++i)
            QTest::keyClick(latency, Qt::Key_Backspace);
        QTest::keyClick(latency, Qt::Key_Return);
        QCOMPARE(latency->text(), "");
        QVERIFY(!policy().latencyMs);

        QTest::keyClicks(named<QDoubleSpinBox>(form, "Rate"), "0.5");
        QCOMPARE(form.project()->load.plan.rate, 0.5);
    }

    void whatWasNotEditedStaysExact()
    {
        Project given;
        given.explore.target.tomcat = {"/a.war", "", 0, {}, 9, {{"-Dx=a \"b\""}, {"/lib/c:d.jar"}}};
        given.explore.policy = {.latencyMs = 0.00005, .modes = {{Kind::Spin, Policy::Mode::Hard}}};
        SetupForm form;
        form.setProject(given);
        QVERIFY(!form.isEdited());
        named<QDoubleSpinBox>(form, "Seed")->setValue(7);
        QCOMPARE(commandFor(*form.settings()),
                 "basquin explore --war /a.war --tomcat 9 --jvm='-Dx=a \"b\"' --classpath /lib/c:d.jar \\\n  "
                 "--latency-ms 0.00005 --hard spin --seed 7");
        QVERIFY(named<QComboBox>(form, "spin")->isVisibleTo(&form)); // what is set is not left out of sight
        QVERIFY(!named<QDoubleSpinBox>(form, "Cold start")->isVisibleTo(&form));
    }

    void aProjectsVariablesAreNotResolved()
    {
        qputenv("SETUP_TEST_KEY", "hunter2");
        SetupForm form;
        form.setProject(*parseProject(R"({"formatVersion": 1, "explore": {"iterations": 1}, "grammar": "g", "target":
            {"war": "a.war", "env": ["SETUP_TEST_KEY"], "jvm": ["-Dkey=${env:SETUP_TEST_KEY}", "-Ddb.password=hunter2"]}})",
                                      "/p.basquin.json"));
        CommandBar bar;
        bar.display(form.settings());
        QVERIFY2(!(textsIn(form) + textsIn(bar)).contains("hunter2"), qPrintable(textsIn(form) + textsIn(bar)));
        QVERIFY(textsIn(bar).contains("--env SETUP_TEST_KEY"));
        QVERIFY(textsIn(bar).contains("set DB_PASSWORD, SETUP_TEST_KEY in the terminal"));
    }

    void aTypedSecretIsHiddenAndKept()
    {
        SetupForm form;
        form.show();
        QVERIFY(QTest::qWaitForWindowActive(&form));
        auto* war = named<QLineEdit>(form, "Application");
        auto* options = named<QLineEdit>(form, "JVM options");
        const auto type = [&form](QWidget* field, const QString& text) {
            field->setFocus();
            QTest::keyClick(field, Qt::Key_End);
            QTest::keyClicks(field, text);
            named<QComboBox>(form, "Target")->setFocus();
            return QTest::qWaitFor([&form] { return !textsIn(form).contains("hunter"); });
        };
        QVERIFY(type(war, "/a.war"));
        QVERIFY(type(named<QPlainTextEdit>(form, "Environment"), "KEY=hunter2"));
        QVERIFY(type(options, "-javaagent:a.jar=token=hunter3 -javaagent:a.jar=token=hunter4"));
        QVERIFY(type(options, " -Xmx1g"));
        const JavaSettings java = form.settings()->target.tomcat.java;
        QCOMPARE(java.environment, Pairs({{"KEY", "hunter2"}}));
        QCOMPARE(joined(java.options, " "), "-javaagent:a.jar=token=hunter3 -javaagent:a.jar=token=hunter4 -Xmx1g");

        options->setText(options->text().replace("a.jar", "b.jar"));
        QVERIFY(contains(form.settings().problem().message, "type it again"));

        named<QComboBox>(form, "Target")->setCurrentText("Running server");
        QVERIFY(type(named<QLineEdit>(form, "URL"), "http://ann:hunter5@127.0.0.1:9/shop"));
        QVERIFY(contains(form.settings().problem().message, "the URL holds credentials"));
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
