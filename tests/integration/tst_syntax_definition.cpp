#include "grammar/SourceText.h"
#include "support/Checks.h"

#include <QDirIterator>
#include <QTextBlock>
#include <QTextDocument>

using namespace basquin;
using namespace basquin::test;

namespace {

// In the order of Token::Kind.
const QStringList kindNames{"Comment",   "Directive", "Rule",      "Capture",    "Method",
                            "Generator", "File",      "Structure", "Environment"};

constexpr auto corners = R"($colour = #fff | C# | a \| b | \<x> | <INT>   # comment
$shape = ~(a|b)[|#]{2}|<empty> | @a b.txt | ${env:HOME}x # comment
  $indented = ${colour} | ~a\|b
@header X-All: ${ raw:colour } issue #5
get /a?b=${colour}&c=$${text}#part # comment
${colour}/start
@SEQUENCE s # comment
	/x <<a=regex:#(\d+) <<b=input:t  # comment
  # comment
  PROPFIND /y a <b> #1 ${{a}} ${{raw:b}} ${{@nonce}} <<c=header:X
    @file f=${shape}.txt text/plain é😀 ${indented}
    @accept text ${not-a-rule}
)";

// A letter for each character that is not blank: its kind's number, or a dot.
using Picture = QStringList;

Picture blankPicture(const QString& text)
{
    Picture picture;
    for (const QString& line : text.split('\n')) {
        QString row;
        for (const char32_t character : line.toUcs4())
            row += character == ' ' || character == '\t' ? ' ' : '.';
        picture << row;
    }
    return picture;
}

void paint(Picture& picture, const Span& span, int kind)
{
    for (int column = span.column; column < span.column + span.length; ++column) {
        if (QChar& cell = picture[span.line - 1][column - 1]; cell != ' ')
            cell = QChar('0' + kind);
    }
}

// KSyntaxHighlighting's own command, with a theme that gives each kind the colour #0000NN of its number and one.
Picture highlighted(const QString& text)
{
    Json styles;
    for (int kind = 0; kind < kindNames.size(); ++kind)
        styles[kindNames[kind].toStdString()] = {{"text-color", "#00000" + std::to_string(kind + 1)}};
    const Json theme{{"metadata", {{"name", "Kinds"}, {"revision", 1}}},
                     {"text-styles", {{"Normal", {{"text-color", "#ff0000"}}}}},
                     {"custom-styles", {{"Basquin Grammar", styles}}}};
    const std::string data = scratchPath("data");
    const QDir themes(QString::fromStdString(data + "/org.kde.syntax-highlighting/themes"));
    themes.mkpath(".");
    QFile::copy(scratchFile("kinds.theme", theme.dump()).c_str(), themes.filePath("kinds.theme"));
    const Ended ended =
        Process("kate-syntax-highlighter", {"--theme", "Kinds", scratchFile("a.grammar", text.toStdString())},
                {{"XDG_DATA_HOME", data}, {"XDG_DATA_DIRS", inBuild("share")}})
            .wait();
    if (ended.exitCode != 0)
        throw std::runtime_error(ended.text());

    QTextDocument page;
    page.setHtml(QString::fromStdString(ended.out));
    Picture picture = blankPicture(text);
    int line = 1;
    for (QTextBlock block = page.begin(); block.isValid() && line <= picture.size(); block = block.next(), ++line) {
        int column = 1;
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const auto length = static_cast<int>(part.fragment().text().toUcs4().size());
            if (const QColor colour = part.fragment().charFormat().foreground().color();
                colour.red() == 0 && colour.blue() > 0)
                paint(picture, {line, column, length}, colour.blue() - 1);
            column += length;
        }
    }
    return picture;
}

} // namespace

// The definition that the editor, Kate and Qt Creator colour by must agree with the parser.
class TestSyntaxDefinition : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTheParser_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("corners") << corners;
        QString examples;
        const QString reference = QString::fromStdString(contentsOf(inSource("docs/grammar.md")));
        for (const QString& rest : reference.split("```grammar\n").mid(1))
            examples += rest.section("```", 0, 0);
        QTest::newRow("reference") << examples;
        for (QDirIterator files(inSource("grammars").c_str(), {"*.grammar"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString text = QString::fromStdString(contentsOf(files.next().toStdString()));
            QTest::newRow(qPrintable(files.fileName())) << text;
        }
    }

    void agreesWithTheParser()
    {
        QFETCH(QString, text);
        Picture expected = blankPicture(text);
        const ParsedGrammar parsed = parseTextAlone(text.toStdString());
        QVERIFY(!parsed.tokens.empty());
        for (const auto& [kind, span] : parsed.tokens)
            paint(expected, span, static_cast<int>(kind));
        const Picture actual = highlighted(text);
        const QStringList lines = text.split('\n');
        for (int line = 0; line < lines.size(); ++line)
            QVERIFY2(actual[line] == expected[line],
                     qPrintable('\n' + lines[line] + '\n' + expected[line] + " by the parser\n" + actual[line]));
    }
};

QTEST_MAIN(TestSyntaxDefinition)
#include "tst_syntax_definition.moc"
