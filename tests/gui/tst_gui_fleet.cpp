#include "WindowSupport.h"
#include "findings/ExplainDialog.h"
#include "fleetpage/FleetPage.h"
#include "setup/AttachDialog.h"
#include "setup/SetupForm.h"
#include "support/Campaigns.h"
#include "support/ScriptedServer.h"
#include "support/Services.h"
#include "support/Tomcats.h"

#include <QComboBox>
#include <QTextEdit>
#include <QTreeView>

using namespace basquin;
using namespace basquin::ui;
using test::Arguments;
using test::operator+;

class TestGuiFleet : public QObject {
    Q_OBJECT

private slots:
    void initTestCase();
    void attachesToALocalTomcat();
    void takesTheUrlsOfReplicas();
    void showsADashboardAndExplainsThroughIt();
    void explainsOnlyOnAClick();

private:
    PrivateHome m_home;
    test::ScriptedServer m_api{[](const auto& peer) {
        peer.respond(200, "", "{\"content\": [{\"type\": \"text\", \"text\": \"<b>Because.</b>\"}]}");
    }};
};

void TestGuiFleet::initTestCase()
{
    qputenv("BASQUIN_TOKEN", test::testToken.c_str());
    qputenv("ANTHROPIC_BASE_URL", m_api.url().c_str());
    qunsetenv("ANTHROPIC_API_KEY");
}

void TestGuiFleet::attachesToALocalTomcat()
{
    const auto tomcat = test::TestTomcat::inBase(test::makeCatalinaBase("probe11", "/shop"), "/shop");
    const auto hello = [&] { return test::fetch(tomcat->url, {"GET", "/__basquin/hello", {}, {}}).status; };
    AttachDialog dialog(nullptr);
    testEveryModel(dialog);
    dialog.show();
    auto* table = named<QTreeView>(dialog, "Running Tomcats");
    const auto ours = [&] {
        return table->model()->match(table->model()->index(0, 0), Qt::DisplayRole, QString::number(tomcat->jvmPid), 1,
                                     Qt::MatchExactly);
    };
    QTRY_VERIFY(!ours().isEmpty());
    table->setCurrentIndex(ours().front());
    button(dialog, "Attach")->click();
    QTRY_VERIFY_WITH_TIMEOUT(button(dialog, "Use as Target")->isEnabled(), patienceMs);
    QCOMPARE(dialog.url().toStdString(), tomcat->url);
    QVERIFY(shows(dialog, "no coverage"));
    QCOMPARE(hello(), 401);
    shootDialog(dialog, "attach");
    button(dialog, "Detach")->click();
    QTRY_VERIFY_WITH_TIMEOUT(shows(dialog, "taken out"), patienceMs);
    QCOMPARE(hello(), 404);
}

void TestGuiFleet::takesTheUrlsOfReplicas()
{
    const auto window = openWindow();
    named<QComboBox>(*window, "Target")->setCurrentIndex(static_cast<int>(TargetForm::Source::Url));
    named<QLineEdit>(*window, "URL")->setText(" http://127.0.0.1:1/a  http://other.test/a");
    window->showPage(Page::Setup);
    shoot(*window, "replicas");
    TargetSettings target = *window->workspace().form->target().settings();
    QVERIFY(target.urls() == (Arguments{"http://127.0.0.1:1/a", "http://other.test/a"}));
    const Answerer refuser(QMessageBox::Cancel);
    QVERIFY(!window->workspace().consent.allow(target));
    QVERIFY(refuser.question.startsWith("other.test is not this machine"));
}

void TestGuiFleet::showsADashboardAndExplainsThroughIt()
{
    auto dashboard = std::make_unique<test::TestDashboard>(Pairs{{"ANTHROPIC_API_KEY", "mock-key"}});
    test::runCampaign(Arguments{"explore", "--war", test::testApplication("probe11"), "--iterations", "40", "--triage",
                                "0s", "--off", "cold-start", "--dashboard", dashboard->url, "--campaign", "nightly"}
                      + test::grammarOption("/fail\n/trivial"));
    const auto window = openWindow();
    window->showPage(Page::Fleet);
    named<QLineEdit>(*window, "Dashboard")->setText(dashboard->url.c_str());
    button(*window, "Connect")->click();
    const auto* account = named<QTextEdit>(*window, "Fleet finding");
    QTRY_VERIFY(account->toPlainText().contains("FailServlet"));
    QCOMPARE(named<QTreeView>(*window, "Fleet")->model()->index(0, 1).data(), "nightly");
    shoot(*window, "fleet");

    const int asked = m_api.requests();
    button(*window->findChild<FleetPage*>(), "Explain")->click();
    QTRY_VERIFY(window->findChild<ExplainDialog*>());
    auto* dialog = window->findChild<ExplainDialog*>();
    QCOMPARE(m_api.requests(), asked);
    button(*dialog, "Send")->click();
    QTRY_VERIFY(named<QTextEdit>(*dialog, "Explanation")->toPlainText().contains("<b>Because.</b>"));
    shootDialog(*dialog, "explain");
    dialog->close();

    dashboard.reset();
    QTRY_VERIFY_WITH_TIMEOUT(shows(*window, "These figures are old"), patienceMs);
}

void TestGuiFleet::explainsOnlyOnAClick()
{
    const Finding finding = makeFinding(Kind::Spin, "GET /busy", 1);
    QVERIFY(!button(ExplainDialog(nullptr, finding), "Send")->isEnabled());

    qputenv("ANTHROPIC_API_KEY", "mock-key");
    const int asked = m_api.requests();
    ExplainDialog dialog(nullptr, finding);
    dialog.show();
    QVERIFY(named<QTextEdit>(dialog, "What will be sent")->toPlainText().contains("GET /busy"));
    QCOMPARE(named<QLineEdit>(dialog, "Base URL")->text().toStdString(), m_api.url());
    button(dialog, "Send")->click();
    QTRY_VERIFY(named<QTextEdit>(dialog, "Explanation")->toPlainText().contains("Because."));
    QCOMPARE(m_api.requests(), asked + 1);
}

QTEST_MAIN(TestGuiFleet)
#include "tst_gui_fleet.moc"
