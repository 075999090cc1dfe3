#include "GuiSupport.h"
#include "campaign/Demo.h"
#include "common/Files.h"
#include "editor/GrammarEdit.h"
#include "editor/GrammarPage.h"
#include "grammar/GrammarFile.h"
#include "widgets/PlainText.h"

#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QStandardPaths>
#include <QTabWidget>
#include <QTextBlock>
#include <QTreeWidget>

using namespace basquin;
using namespace basquin::ui;

namespace {

QStringList colouredIn(const QTextBlock& line)
{
    QStringList parts;
    for (const auto& range : line.layout()->formats())
        parts << line.text().mid(range.start, range.length);
    return parts;
}

std::string contentsOf(const QString& path)
{
    return *readTextFile(path.toStdString(), maxGrammarBytes);
}

} // namespace

class TestEditor : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_page = std::make_unique<GrammarPage>();
        m_page->resize(1000, 700);
        m_page->show();
        m_edit = named<QPlainTextEdit>(*m_page, "Grammar");
        testEveryModel(*m_page);
    }
    void cleanup() { m_page.reset(); }

    void spansCountCharacters()
    {
        type("$a = 1\n/😀😀?a=${a}&b=${nope}\n");
        auto* mistakes = named<QListWidget>(*m_page, "Mistakes");
        QTRY_COMPARE(mistakes->count(), 1);
        QVERIFY(mistakes->item(0)->text().startsWith("Error on line 2"));
        QVERIFY(colouredIn(m_edit->document()->findBlockByNumber(1)).contains("${a}"));
        QCOMPARE(m_edit->extraSelections().last().cursor.selectedText(), "${nope}");
        QVERIFY(!m_page->checkedGrammar());
        QCOMPARE(m_edit->textCursor().selectedText(), "${nope}");
    }

    void previewFollowsTheText()
    {
        type("$a = seven\n/count?to=${a}\n");
        const auto* preview = named<QTextEdit>(*m_page, "Sample requests");
        QTRY_VERIFY(preview->toPlainText().startsWith("GET /count?to=seven"));
        m_edit->moveCursor(QTextCursor::Start);
        QCOMPARE(preview->toPlainText(), "seven");
        QCOMPARE(m_page->checkedGrammar()->sources.text, m_page->text());
    }

    void colouringIsNotAnEdit()
    {
        QVERIFY(m_page->open(qt(demoGrammar())));
        QTRY_VERIFY(!colouredIn(m_edit->document()->find("@login").block()).isEmpty());
        QVERIFY(!m_page->isModified());
    }

    void unsavedWorkIsKeptOrSaved()
    {
        const QString path = m_home.filePath("mine.grammar");
        QVERIFY(!writeFile(path.toStdString(), "/old\n"));
        QVERIFY(m_page->open(path));
        type("POST /new a=no\u00a0break\n");
        {
            const Answerer cancel(QMessageBox::Cancel);
            QVERIFY(!m_page->startNew());
            QVERIFY(m_page->isModified());
        }
        const Answerer save(QMessageBox::Save);
        QVERIFY(m_page->startNew());
        QCOMPARE(contentsOf(path), "POST /new a=no\u00a0break\n");
    }

    void theDemoIsCopiedNotOverwritten()
    {
        const GrammarOrigin demo{qt(demoGrammar()), {}};
        const GrammarSources text{contentsOf(demo.path), {}};
        QVERIFY(QFile::link(demo.path, m_home.filePath("link.grammar")));
        QVERIFY(demo.save(text, demo.path).has_value());
        QVERIFY(demo.save(text, m_home.filePath("link.grammar")).has_value());
        QVERIFY(!demo.save(text, m_home.filePath("copy.grammar")));
        QVERIFY(!parseGrammarFile(m_home.filePath("copy.grammar").toStdString())->hasErrors());
    }

    void valueFilesStayInsideTheFolder()
    {
        const GrammarSources sources{"$a = @../outside.txt\n/?a=${a}\n", {{"../outside.txt", "1\n"}}};
        QVERIFY(QDir(m_home.path()).mkdir("inner"));
        QVERIFY(!(GrammarOrigin{{}, sources}.save({sources.text, {}}, m_home.filePath("inner/a.grammar"))));
        QVERIFY(!QFile::exists(m_home.filePath("outside.txt")));
    }

    void aCampaignsLineIsFoundAfterEdits()
    {
        type("# new\n# lines\n/a\n/b\n");
        QVERIFY(m_page->showLine(2, {"/a\n/b\n", {}}));
        QCOMPARE(m_edit->textCursor().blockNumber(), 3);
    }

    void completionTypesTheRest()
    {
        type("$colour = red\n$count = 1\n/a?c=${nope}\n");
        QTRY_VERIFY(shows(*m_page, "1 error"));
        QTest::keyClicks(m_edit, "/b?c=${cou");
        QWidget* popup = QApplication::activePopupWidget();
        QVERIFY(popup);
        QTest::keyClick(popup, Qt::Key_Return);
        QVERIFY(m_edit->toPlainText().endsWith("\n/b?c=${count}"));
        QVERIFY(!popup->isVisible());
    }

    void aQuickFixIsOneUndoStep()
    {
        type("/a?q=${query}\n");
        command("Quick Fix");
        QTest::keyClick(named<QMenu>(*m_page, "Quick fixes"), Qt::Key_Return);
        QCOMPARE(m_page->text(), "$query = <string>\n/a?q=${query}\n");
        command("Undo");
        QCOMPARE(m_page->text(), "/a?q=${query}\n");
    }

    void rulesAreFollowedAndRenamed()
    {
        type("$a = 1\n/😀?a=${a}");
        command("Go to Definition");
        QCOMPARE(m_edit->textCursor().selectionStart(), 1);
        const Answerer namer([](QDialog& dialog) {
            dialog.findChild<QLineEdit*>()->setText("amount");
            dialog.accept();
        });
        command("Rename Rule");
        command("Toggle Comment");
        QCOMPARE(m_page->text(), "# $amount = 1\n/😀?a=${amount}");
    }

    void findsAndReplaces()
    {
        type("/a\n/b/A\n");
        command("Replace");
        auto* wanted = named<QLineEdit>(*m_page, "Find");
        QTest::keyClicks(wanted, "/a");
        QCOMPARE(m_edit->textCursor().selectionStart(), 0); // round from the end
        QTest::keyClick(wanted, Qt::Key_Return);
        QCOMPARE(m_edit->textCursor().selectedText(), "/A");
        named<QLineEdit>(*m_page, "Replace with")->setText("/a/a");
        button(*m_page, "Replace All")->click();
        QCOMPARE(m_page->text(), "/a/a\n/b/a/a\n");
        QVERIFY(shows(*m_page, "2 replaced"));
    }

    void aValueFileCountsBeforeItIsSaved()
    {
        const QString path = m_home.filePath("tabs.grammar");
        QVERIFY(!writeFile(path.toStdString(), "$a = @new/a.txt\n/?a=${a}\n"));
        QVERIFY(m_page->open(path));
        command("Quick Fix");
        QTest::keyClick(named<QMenu>(*m_page, "Quick fixes"), Qt::Key_Return);
        QTest::keyClicks(named<QPlainTextEdit>(*m_page, "new/a.txt"), "seven");
        QVERIFY(m_page->isModified());
        QCOMPARE(m_page->checkedGrammar()->sources.valueFiles.at("new/a.txt"), "seven");
        QVERIFY(m_page->save() && !m_page->isModified());
        QCOMPARE(contentsOf(m_home.filePath("new/a.txt")), "seven");
    }

    void aChangeOnDiskLosesNeitherSide()
    {
        const std::string path = m_home.filePath("shared.grammar").toStdString();
        QVERIFY(!writeFile(path, "/first\n"));
        QVERIFY(m_page->open(qt(path)));
        QVERIFY(!writeFile(path, "/second\n"));
        QTRY_COMPARE(m_page->text(), "/second\n");
        QVERIFY(!m_page->isModified() && shows(*m_page, "was reloaded"));

        type("/mine\n");
        QVERIFY(!writeFile(path, "/theirs\n"));
        QTRY_VERIFY(shows(*m_page, "has unsaved changes here too"));
        {
            const Answerer cancel(QMessageBox::Cancel);
            QVERIFY(!m_page->save());
            QCOMPARE(contentsOf(qt(path)), "/theirs\n");
        }
        button(*m_page, "Keep Mine")->click();
        QVERIFY(m_page->save());
        QCOMPARE(contentsOf(qt(path)), "/mine\n");
    }

    void workOutlivesACrash()
    {
        type("/unsaved\n");
        m_page->openValueFile("v.txt");
        named<QPlainTextEdit>(*m_page, "v.txt")->insertPlainText("value");
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
        const auto copies = [&] { return QDir(folder.path()).entryList({"*.json"}); };
        QTRY_COMPARE(copies().size(), 1);
        const Answerer recover(QMessageBox::Open);
        QVERIFY(!GrammarPage().offerRecovery()); // its editor is alive

        QVERIFY(QFile::copy(folder.filePath(copies().first()), folder.filePath("left.json")));
        init();
        QVERIFY(m_page->offerRecovery());
        QVERIFY(m_page->isModified());
        QCOMPARE(m_page->text(), "/unsaved\n");
        QCOMPARE(named<QPlainTextEdit>(*m_page, "v.txt")->toPlainText(), "value");
        m_page.reset();
        QCOMPARE(copies(), QStringList());
    }

    void linesThatGetNowhereAreFlagged()
    {
        const Grammar grammar = parseGrammarSources({"/gone\n/private\n/logout\n/fine\n@sequence s\n"
                                                     "  /form <<t=input:t\n  POST /save t=${{t}}\n/new",
                                                     {}})
                                    .grammar;
        std::vector<RouteSummary> routes;
        const auto add = [&](const std::string& route, const Counts& statuses) -> RouteSummary& {
            return routes.emplace_back(
                RouteSummary{.route = route, .statuses = statuses, .firings = statuses.empty() ? 0 : 4});
        };
        add("GET /gone", {{"404", 4}});
        add("GET /private", {{"302", 4}, {"200", 4}}).destinations = {{"/signin?next", 4}};
        add("GET /logout", {{"302", 4}}).destinations = {{"/login", 4, 4}};
        add("GET /fine", {{"404", 3}, {"200", 1}});
        add("GET /form", {{"200", 4}}).unboundCaptures = {{"t", 4}};
        add("POST /save t=${{t}}", {}).captureMisses = 4;
        QStringList flags;
        for (const auto& [line, health] : healthByLine(grammar, routes, {}))
            flags << QString::number(line) + qt(joined(health.flags, " "));
        QCOMPARE(flags,
                 QStringList({"1It only ever got 404.", "2It always bounced to the login.", "3", "4",
                              "6The capture t never bound.", "7It was never sent, since a capture did not bind."}));
    }

    void learnedParametersAreOneClickAway()
    {
        type("/report\n");
        Summary summary;
        summary.routes = {{.route = "GET /report", .statuses = {{"200", 1}}, .firings = 1}};
        summary.learnedParameters = {{"GET /report", {"mode", "debug"}}};
        const int bare = m_edit->viewport()->x();
        m_page->showCampaign(summary, {});
        QTRY_VERIFY(m_edit->viewport()->x() > bare);

        named<QTabWidget>(*m_page, "About the grammar")->setCurrentIndex(2);
        auto* leads = named<QTreeWidget>(*m_page, "Leads");
        for (const int left : {2, 1}) {
            QTRY_COMPARE(leads->findItems("Add", Qt::MatchRecursive, 1).size(), left);
            const QRect row = leads->visualItemRect(leads->topLevelItem(1));
            QTest::mouseClick(leads->viewport(), Qt::LeftButton, {}, {row.right() - 5, row.center().y()});
        }
        QVERIFY2(m_page->text().ends_with("\n/report?mode=${mode}&debug=${debug}\n"), m_page->text().c_str());
        QVERIFY(m_page->checkedGrammar());
        QTRY_COMPARE(leads->topLevelItemCount(), 0);
    }

private:
    void command(const QString& start)
    {
        const QList<QAction*> actions = m_page->menu()->actions();
        (*std::ranges::find_if(actions, [&](const QAction* action) {
            return action->text().remove('&').startsWith(start);
        }))->trigger();
    }

    void type(const QString& text)
    {
        m_edit->selectAll();
        m_edit->insertPlainText(text);
    }

    PrivateHome m_home;
    std::unique_ptr<GrammarPage> m_page;
    QPlainTextEdit* m_edit = nullptr;
};

QTEST_MAIN(TestEditor)
#include "tst_gui_editor.moc"
