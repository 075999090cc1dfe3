#include "GrammarSupport.h"
#include "grammar/SourceText.h"

#include <QTemporaryDir>
#include <QTest>

using namespace basquin;
using namespace basquin::test;

namespace {

const char* const products = "sku,name\nA-1,\"Lamp, desk\"\nA-2,\"12\"\" pipe\"";

QString valuesOf(const ParsedGrammar& parsed)
{
    return parsed.hasErrors() ? ""
                              : qt(joined(*std::get<ValueList>(parsed.grammar.rules.at("v").alternatives.at(0)), "|"));
}

} // namespace

class TestValueFiles : public QObject {
    Q_OBJECT

private slots:
    void values_data()
    {
        QTest::addColumn<QString>("reference");
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("values");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const char* reference, const QByteArray& contents, const char* values,
                            const char* message = "") {
            QTest::newRow(name) << reference << contents << values << message;
        };
        row("quotes", "x.csv[name]", products, "Lamp, desk|12\" pipe");
        row("byte order mark, CRLF", "x.csv[SKU]", "\xEF\xBB\xBFsku,name\r\nA-1,a\r\nA-2,b\r\n", "A-1|A-2");
        row("semicolons, decimal commas", "x.csv[price]", "sku;price\nA;1,5\nB;2,5\n", "1,5|2,5");
        row("declared delimiter", "x.csv[b]", "sep=:\na:b\n1:2\n", "2");
        row("Unicode text", "x.txt[b]",
            QByteArray("\xFF\xFE"
                       "a\0\t\0b\0\n\0"
                       "1\0\t\0\xE9\0",
                       16),
            "é");
        row("title, empty rows and cells", "x.csv[ b ]", "Stock,,\n,,\na, b ,c\n1,2,3\n\n4,,6\n7, \"8\"\n", "2|8");
        row("line break in a cell", "x.csv[b]", "a,b\n1,\"x\ny\"\n", "x\ny");
        row("one column with commas", "x.csv[name]", "name\nLamp, desk\nPipe, bent\n", "Lamp, desk|Pipe, bent");
        row("no headings", "x.csv[2]", "1,2\n3,4\n", "2|4");
        row("a plain file", "x.txt", "sku,name\n# note\n\"A\",b\n", "sku,name|\"A\",b");

        row("no column named", "x.csv", products, "A-1|A-2", "warning: x.csv has the columns sku, name");
        row("one column, none named", "x.csv", "sku\n\"A,1\"\n", "sku|A,1", "write @x.csv[sku] if it is a heading");
        row("tabs in a plain file", "x.txt", "a\tb\n1\t2\n", "a\tb|1\t2", "warning: each line of x.txt is sent whole");
        row("unknown column", "x.csv[price]", products, "", "x.csv has no column 'price'; name one of sku, name");
        row("number too high", "x.csv[3]", products, "", "has no column '3'");
        row("heading twice", "x.csv[a]", "a,a\n1,2\n", "", "two columns named 'a'");
        row("open quote", "x.csv[b]", "a,b\n1,2\n3,\"4\n", "", "a quote on line 3 that is never closed");
        row("unquoted delimiter", "x.csv[b]", "a,b\n1,2\n3,4,5\n", "", "more cells than headings in the row '3, 4, 5'");
        row("empty column", "x.csv[b]", "a,b\n1,\n", "", "that column of x.csv is empty");
        row("empty file", "x.csv", "\n", "", "x.csv holds no values");
    }

    void values()
    {
        QFETCH(QString, reference);
        QFETCH(QByteArray, contents);
        QFETCH(QString, message);
        const QTemporaryDir folder;
        QFile file(folder.filePath(reference.section('[', 0, 0)));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(contents) > 0 && file.flush());
        const ParsedGrammar parsed = parseGrammar("$v = @" + reference.toStdString() + "\n/x?v=${v}",
                                                  valueFilesBeside(folder.filePath("g").toStdString()));
        const QString said = diagnosticsOf(parsed);
        QVERIFY2(message.isEmpty() ? said.isEmpty() : said.contains(message), qPrintable(said));
        QTEST(valuesOf(parsed), "values");
    }

    void twoColumnsShareOneStoredFile()
    {
        const std::string text = "$a = @x.csv[sku]\n$b = @x.csv[name]\n/x?a=${a}&b=${b}";
        QCOMPARE(grammarOf(qt(text), {{"x.csv", products}}).sources.valueFiles, ValueFiles({{"x.csv", products}}));
        QCOMPARE(diagnosticsOf(parseTextAlone(text)), "");
    }
};

QTEST_GUILESS_MAIN(TestValueFiles)
#include "tst_value_files.moc"
