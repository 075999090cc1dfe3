#include "WindowSupport.h"
#include "editor/GrammarPage.h"
#include "support/Chromium.h"
#include "tryit/MessageView.h"
#include "tryit/TrialPane.h"
#include "widgets/PageView.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDesktopServices>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QTreeWidget>
#include <QUrlQuery>

using namespace basquin;
using namespace basquin::ui;

// Against the demo shop.
class TestTrialPane : public QObject {
    Q_OBJECT

public slots:
    void browse(const QUrl& url) { m_browsed = url.toString().toStdString(); }

private slots:
    void init()
    {
        m_window = openWindow();
        QVERIFY(m_window->openDemo());
        m_editor = named<QPlainTextEdit>(*m_window, "Grammar");
        m_pane = m_window->workspace().trial;
    }

    void aRecordedWriteLandsWithNoCaptureTyped()
    {
        {
            const Answerer importer([](QDialog& dialog) {
                QAbstractButton* use = button(dialog, "Use This Grammar");
                use->click(); // it is disabled until the draft is there
            });
            m_window->open(qEnvironmentVariable("BASQUIN_SOURCE_DIR") + "/tests/fixtures/shop.har");
        }
        QVERIFY(m_editor->toPlainText().contains("${env:"));
        QVERIFY(!m_editor->toPlainText().contains("demo-password"));

        QString password = "mistyped";
        Answerer typist([&password](QDialog& dialog) {
            for (QLineEdit* field : dialog.findChildren<QLineEdit*>())
                field->setText(field->accessibleName().contains("PASS") ? password : "demo");
            dialog.accept();
        });
        QVERIFY(tryAt("POST /review"));
        QVERIFY2(verdict().startsWith("The login failed"), qPrintable(verdict()));
        password = "demo-password";
        QVERIFY(tryAt("POST /review"));
        QVERIFY2(verdict().contains("1 write accepted"), qPrintable(verdict()));
        QCOMPARE(typist.asked, 2);
        shoot(*m_window, "trial");

        // The shop's own page must show the review that was sent.
        const QString sent = messageOf("POST /review", "Request as sent");
        const QString review =
            QUrlQuery(sent.section("\r\n\r\n", 1).replace('+', ' ')).queryItemValue("text", QUrl::FullyDecoded);
        QVERIFY(!review.isEmpty());
        QVERIFY(messageOf("↳ GET /item", "Response as received").contains(review.toHtmlEscaped()));

        QVERIFY(!messageOf("POST /login", "Request as sent").contains("demo-password"));
        button(*m_pane, "Show the environment")->click();
        QVERIFY(messageOf("POST /login", "Request as sent").contains("demo-password"));
        m_editor->setPlainText("/item?id=SKU-101\n  @header Cookie: key=${env:APP_PASSWORD}\n");
        QVERIFY(tryAt("/item"));
        const auto* account = named<QTextEdit>(*m_pane, "What happened");
        QVERIFY2(account->toPlainText().contains("key=demo-password"), qPrintable(account->toPlainText()));
        button(*m_pane, "Show the environment")->click();
        QVERIFY2(account->toPlainText().contains("key=••••••"), qPrintable(account->toPlainText()));
        shoot(*m_window, "trial-masked");
        QVERIFY(!anyFileHolds(m_home.path(), "demo-password"));

        QVERIFY(hasChildProcess());
        const Answerer discard(QMessageBox::Discard);
        typist.stop();
        QVERIFY(m_window->close());
        QVERIFY(!hasChildProcess());
    }

    void capturesAreWrittenForTheAuthor()
    {
        m_editor->setPlainText(
            "@sequence s\n  /login <<token=input:csrf  # the form\n  POST /login _token=${{token}}\n");
        QVERIFY(tryAt("/login"));
        QCOMPARE(verdict(), "Line 2: token did not bind.");
        const QString account = named<QTextEdit>(*m_pane, "What happened")->toPlainText();
        QVERIFY2(account.contains("there are _token, password, q, user"), qPrintable(account));
        shoot(*m_window, "trial-miss");

        auto* fields = named<QTreeWidget>(*m_pane, "Fields");
        fields->setCurrentItem(fields->findItems("input:_token", Qt::MatchEndsWith).value(0));
        button(*m_pane, "Capture Field")->click();
        QVERIFY2(m_editor->toPlainText().contains("=input:_token  # the form"), qPrintable(m_editor->toPlainText()));

        m_pane->findChild<QTabWidget*>()->setCurrentIndex(2);
        named<QLineEdit>(*m_pane, "Find in the response")->setText("shop.css");
        shoot(*m_window, "trial-response");
        button(*m_pane, "Capture Selection")->click();
        QTRY_VERIFY(m_editor->toPlainText().count("<<") == 3);
        button(*m_pane, "Try Again")->click();
        QVERIFY(comesToRest(*m_window));
        QVERIFY(named<QTextEdit>(*m_pane, "What happened")->toPlainText().contains("shop.css"));
    }

    void whatIsRecordedJoinsTheGrammarAndRunsWithNothingTyped()
    {
        const QString own = "# Mine\n/account\n";
        m_editor->setPlainText(own);
        QDesktopServices::setUrlHandler("http", this, "browse");
        QTimer::singleShot(0, this, [this] {
            QDialog& dialog = *qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (!QTest::qWaitFor([this] { return !m_browsed.empty(); }, patienceMs))
                return dialog.done(QDialog::Rejected);
            test::Browser browser;
            browser.open(m_browsed + "login");
            browser.type("[name=user]", "demo");
            browser.type("[name=password]", "demo-password");
            browser.click("main button");
            browser.open(m_browsed + "delivery");
            browser.open(m_browsed + "review?id=SKU-202");
            browser.type("textarea", "Dries quickly");
            browser.click("main button");
            auto* requests = named<QTreeWidget>(dialog, "Recorded requests");
            const bool listed =
                QTest::qWaitFor([=] { return !requests->findItems("GET /item", Qt::MatchExactly).isEmpty(); });
            shootDialog(dialog, "recording");
            for (QTreeWidgetItem* item : requests->findItems("GET /(delivery|review)", Qt::MatchRegularExpression))
                item->setCheckState(0, Qt::Unchecked);
            button(dialog, "■ Stop")->click();
            QAbstractButton* add = button(dialog, "Add to the Open Grammar");
            const bool drafted = listed && QTest::qWaitFor([=] { return add->isEnabled(); }, patienceMs);
            shootDialog(dialog, "recorded");
            drafted ? add->click() : dialog.done(QDialog::Rejected);
        });
        button(*m_window, "● Record")->click();
        QDesktopServices::unsetUrlHandler("http");
        const QString text = m_editor->toPlainText();
        QVERIFY2(text.startsWith(own) && text.contains("@login") && !text.contains("/delivery"), qPrintable(text));
        QVERIFY(!hasChildProcess());

        const Answerer nobody([](QDialog& dialog) { dialog.reject(); });
        QVERIFY(tryAt("POST /review"));
        QVERIFY2(verdict().contains("1 write accepted") && nobody.asked == 0, qPrintable(verdict()));
        QVERIFY(!text.contains("demo-password") && !anyFileHolds(m_home.path(), "demo-password"));
        m_editor->undo();
        QCOMPARE(m_editor->toPlainText(), own);
    }

    void aLoginIsMadeFromItsForm()
    {
        m_editor->setPlainText("/login\n/account\n");
        button(*m_window, "▶ Try It")->click();
        QVERIFY(comesToRest(*m_window));
        m_pane->findChild<QTabWidget*>()->setCurrentIndex(4);
        QTRY_VERIFY(named<QTextEdit>(*m_pane, "Rendered page")->toPlainText().contains("Paper & Twine"));
        shoot(*m_window, "trial-page");
        m_pane->findChild<QTabWidget*>()->setCurrentIndex(3);
        auto* fields = named<QTreeWidget>(*m_pane, "Fields");
        fields->setCurrentItem(fields->findItems("input:password", Qt::MatchEndsWith).value(0));
        button(*m_pane, "Submit This Form")->click();

        const Answerer typist([](QDialog& dialog) {
            named<QLineEdit>(dialog, "APP_USER")->setText("demo");
            named<QLineEdit>(dialog, "APP_PASSWORD")->setText("demo-password");
            dialog.accept();
        });
        button(*m_pane, "Try Again")->click();
        QVERIFY(comesToRest(*m_window));
        shoot(*m_window, "trial-form");
        button(*m_pane, "This Means Success")->click();
        button(*m_pane, "Make This the Login")->click();
        QVERIFY2(m_editor->toPlainText().startsWith("@login\n") && m_editor->toPlainText().contains("@accept /account"),
                 qPrintable(m_editor->toPlainText()));
        button(*m_pane, "Try Again")->click();
        QVERIFY(comesToRest(*m_window));
        QVERIFY2(verdict().startsWith("The login works"), qPrintable(verdict()));

        m_editor->document()->setModified(false);
        QVERIFY(m_window->workspace().editor->startNew());
        QVERIFY(m_pane->isHidden());
    }

    void aRenderedPageLoadsNothing()
    {
        QImage red(200, 200, QImage::Format_RGB32);
        red.fill(Qt::red);
        const QString path = m_home.filePath("red.png");
        QVERIFY(red.save(path));
        PageView view("Page");
        view.show();
        view.setPage(QString("<img src='%1'><img src='file://%1'><table background='%1'><tr><td>text</table>")
                         .arg(path)
                         .toStdString());
        QCOMPARE(view.toPlainText().trimmed(), "text");
        const QImage shown = view.grab().toImage();
        for (int y = 0; y < shown.height(); y += 4)
            QVERIFY(shown.pixelColor(30, y) != Qt::red);
    }

    void aLineWithNoRequestIsExplained()
    {
        QVERIFY(tryAt("$sku "));
        QVERIFY(verdict().startsWith("Put the cursor on a request"));
        QVERIFY(!hasChildProcess());
    }

    void aHugeLineCanBeSearchedAndCopied()
    {
        MessageView view("Response");
        view.show();
        view.setMessage("HTTP 200\nContent-Type: text/html\n\n",
                        std::string(5 << 20, 'x') + " <b title=\"n\xc3\xa9\x65\x64le\">\xff\x80");
        QVERIFY(view.findFrom(0, "TITLE"));
        QVERIFY(view.verticalScrollBar()->value() > 10'000);
        QVERIFY(view.findFrom(0, "n\xc3\xa9\x65\x64le"));
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), "néedle");

        QTest::keyClick(&view, Qt::Key_Home);
        QTest::mouseDClick(view.viewport(), Qt::LeftButton, {}, QPoint(12, 10));
        QCOMPARE(std::string(view.selection()), "HTTP");
    }

private:
    QString verdict() const { return named<QLabel>(*m_pane, "Trial")->text(); }

    bool tryAt(const QString& text)
    {
        m_editor->moveCursor(QTextCursor::Start);
        if (!m_editor->find(text))
            return false;
        m_window->activateWindow(); // with no window manager, nothing does that after a dialog
        if (!QTest::qWaitForWindowActive(m_window.get()))
            return false;
        QTest::keyClick(m_editor, Qt::Key_Return, Qt::ControlModifier);
        return comesToRest(*m_window);
    }

    // Of the last step that is labelled so.
    QString messageOf(const QString& step, const QString& name) const
    {
        auto* steps = named<QTreeView>(*m_pane, "Steps");
        const auto rows =
            steps->model()->match(steps->model()->index(0, 0), Qt::DisplayRole, step, -1, Qt::MatchContains);
        steps->setCurrentIndex(rows.value(rows.size() - 1));
        return rows.isEmpty() ? QString() : QString::fromStdString(named<MessageView>(*m_pane, name)->text());
    }

    PrivateHome m_home;
    std::unique_ptr<MainWindow> m_window;
    QPlainTextEdit* m_editor = nullptr;
    TrialPane* m_pane = nullptr;
    std::string m_browsed;
};

QTEST_MAIN(TestTrialPane)
#include "tst_gui_trial.moc"
