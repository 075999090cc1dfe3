#include "CampaignController.h"
#include "GuiSupport.h"
#include "MainWindow.h"
#include "findings/FindingsTable.h"

#include <QComboBox>
#include <QDirIterator>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QSpinBox>
#include <QTextBlock>

using namespace basquin;
using namespace basquin::ui;

namespace {

constexpr int patienceMs = 180'000;

QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

bool hasChildProcess()
{
    const QByteArray parentLine = "\nPPid:\t" + QByteArray::number(QCoreApplication::applicationPid()) + '\n';
    return std::ranges::any_of(QDir("/proc").entryList({"[0-9]*"}), [&](const QString& pid) {
        return contentsOf("/proc/" + pid + "/status").contains(parentLine);
    });
}

bool anyFileHolds(const QString& folder, const QByteArray& text)
{
    for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        if (contentsOf(files.next()).contains(text))
            return true;
    }
    return false;
}

QString onlyCampaign()
{
    return QDir(campaignsFolder()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot).value(0).filePath();
}

} // namespace

// These run the real engine against the demo shop.
class TestWindow : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        openWindow();
        QVERIFY(m_window->openDemo());
        named<QSpinBox>(*m_window, "Duration")->setValue(patienceMs / 1000);
    }
    void cleanup()
    {
        m_window.reset();
        QVERIFY(QDir(m_home.filePath("data")).removeRecursively());
    }

    void exploreStopReopenAndReplay()
    {
        auto* editor = named<QPlainTextEdit>(*m_window, "Grammar");
        editor->setPlainText(editor->toPlainText().replace("demo-password", "${env:SHOP_TEST_PASSWORD}"));
        const Answerer typist([](QDialog& dialog) {
            named<QLineEdit>(dialog, "SHOP_TEST_PASSWORD")->setText("demo-password");
            dialog.accept();
        });
        QAbstractButton* startOrStop = button(*m_window, "Start");
        QTest::mouseClick(startOrStop, Qt::LeftButton);
        QCOMPARE(startOrStop->text(), "Stop");
        QVERIFY(!named<QComboBox>(*m_window, "Target")->isEnabled());
        QTRY_VERIFY_WITH_TIMEOUT(
            named<QProgressBar>(*m_window, "Coverage bar")->value() > 0 && select(Kind::ServerError), patienceMs);
        QVERIFY(!button(*m_window, "Replay")->isEnabled());

        QTest::mouseClick(startOrStop, Qt::LeftButton);
        QTRY_COMPARE_WITH_TIMEOUT(startOrStop->text(), "Start", patienceMs);
        const int found = m_table->model()->rowCount();
        const QString coverage = named<QLabel>(*m_window, "Coverage")->text();

        openWindow();
        m_window->open(onlyCampaign());
        QTRY_COMPARE_WITH_TIMEOUT(m_table->model()->rowCount(), found, patienceMs);
        QCOMPARE(named<QLabel>(*m_window, "Coverage")->text(), coverage);
        QVERIFY(select(Kind::ServerError));
        QVERIFY(named<QTextEdit>(*m_window, "Stack")->toPlainText().contains("▸ shop."));

        QTest::mouseClick(button(*m_window, "Replay"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(button(*m_window, "Replay")->isEnabled(), patienceMs);
        const QString account = named<QTextEdit>(*m_window, "Account")->toPlainText();
        QVERIFY2(account.startsWith("Still happens"), qPrintable(account));
        QVERIFY(!anyFileHolds(m_home.path(), "demo-password"));
        QVERIFY(!qEnvironmentVariableIsSet("SHOP_TEST_PASSWORD"));

        QTest::mouseClick(button(*m_window, "Go to Line"), Qt::LeftButton);
        editor = named<QPlainTextEdit>(*m_window, "Grammar");
        QVERIFY(editor->isVisible());
        QCOMPARE(editor->textCursor().blockNumber() + 1, m_table->selected()->line);
    }

    void closingMidCampaignLosesNothing()
    {
        button(*m_window, "Start")->click();
        QTRY_VERIFY_WITH_TIMEOUT(m_table->selected(), patienceMs);
        QVERIFY(hasChildProcess());
        m_window->close();
        QTRY_VERIFY_WITH_TIMEOUT(!m_window->isVisible(), patienceMs);
        QVERIFY(!hasChildProcess());
        const auto stored = readCampaign(onlyCampaign().toStdString());
        QVERIFY(bool(stored));
        QCOMPARE(stored->summary.state, "stopped");
        QCOMPARE(std::ssize(stored->findings), m_table->model()->rowCount());
    }

    void aMissingWarIsExplained()
    {
        named<QComboBox>(*m_window, "Target")->setCurrentText("WAR or its folder");
        named<QLineEdit>(*m_window, "WAR")->setText(m_home.filePath("missing.war"));
        button(*m_window, "Start")->click();
        QTRY_VERIFY_WITH_TIMEOUT(shows(*m_window, "did not begin"), patienceMs);
        QVERIFY(named<QTextEdit>(*m_window, "Notices")->toPlainText().contains("missing.war"));
        QVERIFY(named<QLineEdit>(*m_window, "WAR")->isEnabled());
    }

    void aBrokenGrammarDoesNotStart()
    {
        auto* editor = named<QPlainTextEdit>(*m_window, "Grammar");
        editor->setPlainText("/a?b=${nope}\n");
        button(*m_window, "Start")->click();
        QVERIFY(editor->isVisible());
        QVERIFY(shows(*m_window, "the grammar has errors"));
    }

private:
    void openWindow()
    {
        m_window = std::make_unique<MainWindow>();
        m_window->show();
        m_table = m_window->findChild<FindingsTable*>();
        testEveryModel(*m_window);
    }

    bool select(Kind kind)
    {
        const QAbstractItemModel* model = m_table->model();
        const auto rows =
            model->match(model->index(0, 0), FindingsModel::SortRole, static_cast<int>(kind), 1, Qt::MatchExactly);
        if (!rows.isEmpty())
            m_table->setCurrentIndex(rows.first());
        return !rows.isEmpty();
    }

    PrivateHome m_home;
    std::unique_ptr<MainWindow> m_window;
    FindingsTable* m_table = nullptr;
};

QTEST_MAIN(TestWindow)
#include "tst_gui_window.moc"
