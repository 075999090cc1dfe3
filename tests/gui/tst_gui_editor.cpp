#include "GuiSupport.h"
#include "campaign/Demo.h"
#include "common/Files.h"
#include "editor/GrammarEdit.h"
#include "editor/GrammarPage.h"
#include "grammar/GrammarFile.h"
#include "widgets/PlainText.h"

#include <QListWidget>
#include <QTextBlock>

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
        QTRY_VERIFY(named<QTextEdit>(*m_page, "Sample requests")->toPlainText().startsWith("GET /count?to=seven"));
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

private:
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
