#include "GrammarSupport.h"
#include "grammar/Completion.h"
#include "grammar/Expansion.h"
#include "grammar/LineEdits.h"
#include "grammar/QuickFixes.h"
#include "grammar/Symbols.h"

#include <QTest>

using namespace basquin;
using namespace basquin::test;

namespace {

const std::string sample = R"($sku = A | B
$size = ${sku}-${raw:sku} | @sizes.txt  # not ${sku}
@login
  /login <<session=cookie:sid
@sequence buy
  /form?é=${sku} <<token=input:t
  POST /buy t=${{token}}&s=${{session}}&text=$sku
    @accept /done
/plain
)";

QString edited(const std::string& text, const std::optional<Edits>& edits)
{
    return edits ? qt(SourceText(text).edited(*edits)) : "refused";
}

} // namespace

class TestGrammarEditing : public QObject {
    Q_OBJECT

private slots:
    void completes_data()
    {
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("start");
        QTest::addColumn<QString>("choices");
        QTest::newRow("rules") << 9 << "/x?a=${S"
                               << "size} sku}";
        QTest::newRow("raw rules") << 9 << "/x?a=${raw:sk"
                                   << "sku}";
        QTest::newRow("captures in reach") << 7 << "  POST /buy t=${{"
                                           << "session}} token}} @nonce}}";
        QTest::newRow("not another sequence's") << 9 << "/x?t=${{"
                                                << "session}} @nonce}}";
        QTest::newRow("generators") << 1 << "$a = x | <l"
                                    << "<long>";
        QTest::newRow("files") << 1 << "$a = @values/s"
                               << "skus.txt";
        QTest::newRow("kinds of capture") << 9 << "/x <<a=in"
                                          << "input: inputpair:";
        QTest::newRow("directives") << 8 << "    @j"
                                    << "@json";
        QTest::newRow("not in a comment") << 9 << "/x  # ${s"
                                          << "";
        QTest::newRow("not when escaped") << 9 << "/x?a=$${s"
                                          << "";
    }

    void completes()
    {
        QFETCH(int, line);
        QFETCH(QString, start);
        const auto list = [](const std::string& folder) {
            return folder == "values/" ? std::vector<std::string>{"names.txt", "skus.txt"} : std::vector<std::string>{};
        };
        QStringList choices;
        for (const Completion& choice : completionsFor(parseTextAlone(sample), line, start.toStdString(), list).choices)
            choices << qt(choice.text);
        QTEST(choices.join(' '), "choices");
    }

    void fixes_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("fixed");
        const auto row = [](const char* text, const char* fixed) { QTest::newRow(text) << text << fixed; };
        row("$name = a\n/x?a=${nmae}", "$name = a\n/x?a=${name}");
        row("/x?a=${query}", "$query = <string>\n/x?a=${query}");
        row("$a = 1\n/x?a=${{a}}", "$a = 1\n/x?a=${a}");
        row("@sequence s\n  /a <<t=input:t\n  /b?t=${t}", "@sequence s\n  /a <<t=input:t\n  /b?t=${{t}}");
        row("@sequence s\n  /a\n  POST /b _token=${{csrf}}",
            "@sequence s\n  /a <<csrf=input:_token\n  POST /b _token=${{csrf}}");
        row("$sku = 1\n/x?a=$sku", "$sku = 1\n/x?a=${sku}");
        row("$a = 1\n/x?a=${a&b=2", "$a = 1\n/x?a=${a}&b=2");
        row("$a = <strng>\n/x?a=${a}", "$a = <string>\n/x?a=${a}");
        row("$a = x |\n/x?a=${a}", "$a = x | <empty>\n/x?a=${a}");
        row("$a = ~[a-z]+\n/x?a=${a}", "$a = ~[a-z]{1,8}\n/x?a=${a}");
        row("/x?a=<int>", "$int = <int>\n/x?a=${int}");
        row("POST /x {\"a\": 1}", "POST /x {\"a\": 1}\n  @json");
        row("POST /x a=1 # note", "POST /x a=1  # note");
        row("GET /x HTTP/1.1", "GET /x");
        row("/x a=1", "POST /x a=1");
        row("GET http://localhost:8080/x?a=1", "GET /x?a=1");
        row("@sequnce s\n  /a", "@sequence s\n  /a");
    }

    // Fixes go by the parser's words, so this also holds those still.
    void fixes()
    {
        QFETCH(QString, text);
        const std::string source = text.toStdString();
        const ParsedGrammar parsed = parseTextAlone(source);
        QVERIFY(!parsed.diagnostics.empty());
        const auto offered = quickFixesFor(parsed, SourceText(source), parsed.diagnostics.front());
        QVERIFY2(!offered.empty(), qPrintable(diagnosticsOf(parsed)));
        const QString fixed = edited(source, offered.front().edits);
        QTEST(fixed, "fixed");
        QCOMPARE(diagnosticsOf(parseTextAlone(fixed.toStdString())), "");
    }

    void aMissingFileIsOfferedToBeWritten()
    {
        const std::string source = "$a = @values/new.txt\n/x?a=${a}";
        const ParsedGrammar parsed = parseGrammarSources({source, {}});
        QCOMPARE(quickFixesFor(parsed, SourceText(source), parsed.diagnostics.at(0)).at(0).valueFile, "values/new.txt");
    }

    void findsDefinitions()
    {
        const ParsedGrammar parsed = parseTextAlone(sample);
        const auto definitionFrom = [&](int line, int column) {
            const Span span = definitionOf(parsed, symbolAt(parsed, line, column).value()).value();
            return QPoint(span.column, span.line);
        };
        QCOMPARE(definitionFrom(6, 13), QPoint(2, 1));
        QCOMPARE(definitionFrom(7, 19), QPoint(20, 6));
        QCOMPARE(definitionFrom(7, 32), QPoint(12, 4));
        QCOMPARE(symbolAt(parsed, 2, 33)->name, "sizes.txt");
        QVERIFY(!symbolAt(parsed, 9, 3));
    }

    void renamesUsesAndLeavesText()
    {
        const ParsedGrammar parsed = parseTextAlone(sample);
        QString expected = qt(sample);
        expected.replace("$sku =", "$id =")
            .replace("${sku}-${raw:sku}", "${id}-${raw:id}")
            .replace("=${sku}", "=${id}");
        QCOMPARE(edited(sample, *renamingEdits(parsed, "sku", "id")), expected);
        QCOMPARE(renamingEdits(parsed, "sku", "size").problem().message, "$size is already defined on line 2");
        QVERIFY(!renamingEdits(parsed, "sku", "a}b"));
    }

    void outlines()
    {
        QStringList headings;
        for (const Heading& heading : headingsOf(parseTextAlone(sample)))
            headings << QString::number(heading.line) + qt(heading.text).left(9);
        QCOMPARE(headings.join('|'),
                 "1$sku|2$size|2sizes.txt|3@login|4GET /logi|5buy|6GET /form|7POST /buy|9GET /plai");
    }

    void expandsALineDespiteMistakesElsewhere()
    {
        const ParsedGrammar parsed = parseTextAlone("$a = x y\n$loop = ${loop}\n/a?a=${a}\n/b?b=${loop}\n");
        QCOMPARE(expansionOf(parsed, 1, 1, 5).examples, (std::vector<std::vector<std::string>>{{"x y"}}));
        QCOMPARE(expansionOf(parsed, 3, 1, 5).examples, (std::vector<std::vector<std::string>>{{"GET /a?a=x%20y"}}));
        QVERIFY(expansionOf(parsed, 2, 1, 5).examples.empty());
        QVERIFY(expansionOf(parsed, 4, 1, 5).examples.empty());
    }

    void commentsOutAndIn()
    {
        const std::string text = "@sequence s\n  /a\n\n    @json\n/b";
        const std::string out = edited(text, commentEdits(text, 2, 4)).toStdString();
        QCOMPARE(out, "@sequence s\n  # /a\n\n  #   @json\n/b");
        QCOMPARE(edited(out, commentEdits(out, 2, 4)), qt(text));
    }

    void addsWhatTheTargetSuggests()
    {
        const std::string text = "/a  # home\nPOST /b x=1 <<t=input:t\n  @accept /ok";
        QCOMPARE(edited(text, parameterEdits(text, "GET /a", "a b")),
                 "$ab = <string> | <int>\n/a?a%20b=${ab}  # home\nPOST /b x=1 <<t=input:t\n  @accept /ok");
        QCOMPARE(edited(text, parameterEdits(text, "POST /b x=1", "y")),
                 "/a  # home\n$y = <string> | <int>\nPOST /b x=1&y=${y} <<t=input:t\n  @accept /ok");
        QCOMPARE(edited(text, declarationEdits(text, "POST /b x=1", "/ok", false)),
                 "/a  # home\nPOST /b x=1 <<t=input:t\n  @refuse /ok");
    }

    void aTargetsTextCannotAddLines()
    {
        const std::string text = "POST /b x=1";
        for (const std::string hostile : {"/ok\nDELETE /all", "/ok\u2028DELETE /all", "/ok  # x", "text x"})
            QCOMPARE(edited(text, declarationEdits(text, text, hostile, true)), "refused");
        QCOMPARE(edited(text, headerEdits(text, text, "A: ${env:HOME}")), "refused");
        QCOMPARE(edited(text, captureEdits(text, text, 1, "t", "input:t <<u=cookie:sid")), "refused");
    }
};

QTEST_GUILESS_MAIN(TestGrammarEditing)
#include "tst_grammar_editing.moc"
