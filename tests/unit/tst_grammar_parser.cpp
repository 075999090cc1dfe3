#include "GrammarSupport.h"

#include "common/Files.h"

#include <QDir>
#include <QRegularExpression>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

using namespace basquin;
using namespace basquin::test;

namespace {

// Rules $r0 to $rN, each of which uses the next `uses` times.
QString ruleChain(int levels, int uses, const QString& last = "x")
{
    QString text = "/a?v=${r0}\n";
    for (int i = 0; i + 1 < levels; ++i)
        text += QString("$r%1 = %2\n").arg(i).arg(QString("${r%1}").arg(i + 1).repeated(uses));
    return text + QString("$r%1 = %2\n").arg(levels - 1).arg(last);
}

void save(const QString& path, const QByteArray& bytes)
{
    QVERIFY(!writeFile(path.toStdString(), bytes.toStdString()));
}

} // namespace

class TestGrammarParser : public QObject {
    Q_OBJECT

private slots:
    void requests_data();
    void requests();
    void directives();
    void captures_data();
    void captures();
    void tokens();
    void diagnostics_data();
    void diagnostics();
    void everyMistakeIsReportedInOrder();
    void nestingUpToTheLimits();
    void savedFiles_data();
    void savedFiles();
    void unreadableFiles();
    void documentedExamples();
};

void TestGrammarParser::requests_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char* name, const char* text, const char* expected) {
        QTest::newRow(name) << text << expected;
    };
    row("bare path", "/a", "GET /a");
    row("lower-case method", "post /a b=1", "POST /a b=1");
    row("WebDAV", "PROPFIND /a", "PROPFIND /a");
    row("tabs", "$v\t=\t1\n@sequence\ts\n\tPUT\t/a\tb=${v}\t<<c=input:c", "PUT /a b=1");
    row("CRLF", "$v = 1\r\n/a?v=${v}\r\n", "GET /a?v=1");
    row("spaces in a body", "POST /a text=very good", "POST /a text=very%20good");
    row("rule defined later", "/a?v=${v}\n$v=1", "GET /a?v=1");
    row("rule uses a rule", "$a = (${b})\n$b = 1\n/a?v=${a}", "GET /a?v=%281%29");
    row("comment after a target", "/a # note\nGET /b #note", "GET /a\nGET /b");
    row("comment after a body", "POST /a b=1  # note", "POST /a b=1");
    row("comment after a capture", "/a <<c=input:c # note", "GET /a");
    row("comment after a rule", "$v = 1 # 2 | 3\n/a?v=${v}", "GET /a?v=1");
    row("hash in a body", "POST /a c=#fff&n=issue #5", "POST /a c=#fff&n=issue%20#5");
    row("shift in a body", "POST /a c=1<<2 << 3", "POST /a c=1<<2%20<<%203");
    row("escaped reference", "POST /a t=$${x}", "POST /a t=${x}");
    row("dollars in field names", "$filter = 1\n/a?$filter=${filter}&p=$5", "GET /a?$filter=1&p=$5");
    row("element named as a generator", "POST /a <int>1</int>", "POST /a <int>1</int>");
    row("comments and gaps in a sequence", "@sequence s # note\n  /a <<c=input:c\n# one\n\n  # two\n  /b?c=${{c}}",
        "GET /a\nGET /b?c=${{c}}");
    row("captures from the login", "/b?c=${{c}}\n@login\n  /a <<c=input:c", "GET /b?c=${{c}}");
    row("GET with a document", "GET /a {}\n  @json", "GET /a {}");
}

void TestGrammarParser::requests()
{
    QFETCH(QString, text);
    QFETCH(QString, expected);
    const ParsedGrammar parsed = parseGrammarSources({text.toStdString(), {}});
    QCOMPARE(diagnosticsOf(parsed), "");
    QCOMPARE(sampleOf(parsed.grammar, parsed.grammar.entries.size()), expected);
}

void TestGrammarParser::directives()
{
    const Grammar grammar = grammarOf("@login\n"
                                      "  POST /login u=1\n"
                                      "  @logged-out STATUS 403\n"
                                      "@sequence edit a page\n"
                                      "  /edit\n"
                                      "  /save?p=1\n"
                                      "    @accept /view?p=*\n"
                                      "    @accept status 2*\n"
                                      "    @Refuse text Try again\n"
                                      "delete /page\n");
    QCOMPARE(qt(grammar.login->steps.at(0)->route), "POST /login u=1");
    QCOMPARE(grammar.login->loggedOut.at(0).kind, Condition::Kind::Status);
    QCOMPARE(qt(grammar.login->loggedOut.at(0).pattern), "403");
    QCOMPARE(grammar.entries.size(), 2U);
    QCOMPARE(qt(grammar.entries[0].name), "edit a page");
    QCOMPARE(qt(grammar.entries[1].name), "DELETE /page");

    const Step& save = *grammar.entries[0].steps.at(1);
    QCOMPARE(save.line, 6);
    QCOMPARE(save.accept.at(0).kind, Condition::Kind::Redirect);
    QCOMPARE(qt(save.accept.at(0).pattern), "/view?p=*");
    QCOMPARE(qt(save.accept.at(1).pattern), "2*");
    QCOMPARE(save.refuse.at(0).kind, Condition::Kind::Text);
    QCOMPARE(qt(save.refuse.at(0).pattern), "Try again");
    QVERIFY(save.isWrite());
    QVERIFY(!grammar.entries[0].steps[0]->isWrite());
    QVERIFY(grammar.entries[1].steps[0]->isWrite());
}

void TestGrammarParser::captures_data()
{
    QTest::addColumn<QString>("source");
    QTest::addColumn<int>("kind");
    QTest::addColumn<QString>("expected"); // what the capture makes of "id=42;", or its argument and selector
    const auto row = [](const char* source, Capture::Kind kind, const char* expected) {
        QTest::newRow(source) << source << static_cast<int>(kind) << expected;
    };
    using enum Capture::Kind;
    row("input:X-XSRF-TOKEN", Input, "X-XSRF-TOKEN");
    row("input:first name", Input, "first name");
    row("Header: Location", Header, "Location");
    row("cookie:XSRF-TOKEN", Cookie, "XSRF-TOKEN");
    row("json:/items/0/a~1b", Json, "/items/0/a~1b");
    row("regex:id=(\\d+);", Regex, "42");
    row("inputpair:[a-z]{2}=-?[0-9]+", InputPair, "id 42");
    row("attr:META[name=_csrf]@Content", Attribute, "content meta name=_csrf");
    row("attr:a.next[href]@href", Attribute, "href a class~next href");
    row("attr:[name='user[0] id']@value", Attribute, "value name=user[0] id");
    row("form:#main:edit", Form, "#main:edit id=main:edit");
    row("form", Form, "");
}

void TestGrammarParser::captures()
{
    QFETCH(QString, source);
    const Grammar grammar = grammarOf("/a <<first=input:x <<second=" + source + " <<third=input:y");
    const auto& captures = grammar.entries.at(0).steps.at(0)->captures;
    QCOMPARE(captures.size(), 3U);
    const Capture& capture = captures[1];
    QCOMPARE(qt(capture.name), "second");
    QTEST(static_cast<int>(capture.kind), "kind");

    QStringList found{qt(capture.argument), qt(capture.selector.tag)};
    for (const auto& test : capture.selector.tests)
        found += qt(test.attribute + (test.value ? (test.word ? "~" : "=") + *test.value : ""));
    if (capture.kind == Capture::Kind::Regex)
        found = QStringList{qt(capture.pattern.find("id=42;").value_or(""))};
    if (capture.kind == Capture::Kind::InputPair) {
        found = QStringList{"id", "ids", "42", "42;"};
        found.removeIf([&](const QString& text) {
            return !capture.pattern.matchesWhole(text.toStdString())
                && !capture.valuePattern.matchesWhole(text.toStdString());
        });
    }
    QTEST(found.join(' ').simplified(), "expected");
}

void TestGrammarParser::tokens()
{
    const QStringList lines{"$v = é | @f | ~a{2} | <int> # note", "@sequence s", "  put /${v}/${env:E} <<c=input:c"};
    const ParsedGrammar parsed = parseGrammarSources({lines.join('\n').toStdString(), {{"f", "1"}}});
    std::map<Token::Kind, QString> found;
    for (const auto& [kind, span] : parsed.tokens)
        found[kind] += "(" + lines.at(span.line - 1).mid(span.column - 1, span.length) + ")";
    using enum Token::Kind;
    QCOMPARE(found[Rule], "($v)(${v})");
    QCOMPARE(found[File], "(@f)");
    QCOMPARE(found[Structure], "(~a{2})");
    QCOMPARE(found[Generator], "(<int>)");
    QCOMPARE(found[Comment], "(# note)");
    QCOMPARE(found[Directive], "(@sequence)");
    QCOMPARE(found[Method], "(put)");
    QCOMPARE(found[Environment], "(${env:E})");
    QCOMPARE(found[Capture], "(<<c=input:c)");
}

void TestGrammarParser::diagnostics_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("start");
    const auto row = [](const QString& text, const char* start) {
        QTest::newRow(qPrintable(QString(start) + " in " + text.left(40).simplified())) << text << start;
    };
    row("# nothing", "1:1: error: the grammar has no requests");

    row("/é?q=${sku}", "1:6: error: undefined rule 'sku'; define it with $sku");
    row("$a = 1\n/${b}", "2:2: error: undefined rule 'b'; define it");
    row("$queries = 1\n$query = 1\n/${querys}", "3:2: error: undefined rule 'querys'; did you mean 'query'?");
    row("$a = ${b}\n/a", "1:6: error: undefined rule 'b'");
    row("@header A: ${b}\n/a", "1:12: error: undefined rule 'b'");
    row("@sequence s\n\t/a <<c=input:c\n\t/${c}", "3:3: error: undefined rule 'c'; it is a capture, so write ${{c}}");
    row("$c = 1\n/${{c}}", "2:2: error: undefined capture 'c'; it is a rule, so write ${c}");
    row("/${{c}} <<c=input:c", "1:2: error: undefined capture 'c'; bind it in an earlier step");
    row("@sequence s\n  /a <<c=input:c\n/${{c}}", "3:2: error: undefined capture 'c'");
    row("$a = ${{a}}\n/a", "1:6: error: a rule cannot use a capture");
    row("/a?q=${q", "1:6: error: '${' is never closed");
    row("/a?q=${1+1}", "1:6: error: '1+1' is not a name");

    row("$a\n/a", "1:1: error: this is not a rule");
    row("$a = 1\n$a = 2\n/a", "2:1: error: $a is already defined on line 1");
    row("$a = 1 || 2\n/a", "1:9: error: an alternative is missing");
    row("$a = 1 | <integer>\n/a", "1:10: error: unknown generator <integer>");
    row("$a = 1 | @gone.txt\n/a", "1:10: error: cannot read gone.txt");
    row("$a = @comments.txt\n/a", "1:6: error: comments.txt holds no values");
    row("$a = x${a}\n/a", "1:7: error: rules form a cycle: a → a");
    row("$a = ${b}\n$b = 1 | ${a}\n/a", "2:10: error: rules form a cycle: a → b → a");
    row(ruleChain(33, 1), "2:7: error: rules are nested too deeply");
    row(ruleChain(3, 64), "2:7: error: rules are nested too deeply");
    row(ruleChain(2, 2, "~x{600000}"), "2:7: error: $r0 can produce more than 1 MB");

    const auto pattern = [&](const QString& text, const char* start) { row("$a = ~" + text + "\n/a", start); };
    pattern("é[a-z", "1:8: error: bad pattern: '[' is never closed");
    pattern("a(b", "1:8: error: bad pattern: '(' is never closed");
    pattern("a)", "1:8: error: bad pattern: ')' closes no group");
    pattern("[z-a]", "1:8: error: bad pattern: this range runs backwards");
    pattern("[]", "1:7: error: bad pattern: this class has no characters");
    pattern("[!-😀]", "1:7: error: bad pattern: this class has more than 65,536");
    pattern("a{2,}", "1:8: error: bad pattern: bad repeat count");
    pattern("a{3,2}", "1:8: error: bad pattern: the repeat count runs backwards");
    pattern("{2}", "1:7: error: bad pattern: there is nothing to repeat");
    pattern("a\\", "1:8: error: bad pattern: the backslash escapes nothing");
    pattern("\\xZZ", "1:7: error: bad pattern: this is not a character code");
    pattern("a${b}", "1:8: error: bad pattern: a structure cannot use a rule");
    pattern("(a{1024}){1025}", "1:7: error: bad pattern: this can produce more than 1 MB");
    pattern(QString(33, '(') + QString(33, ')'), "1:40: error: bad pattern: groups are nested more than 32");

    row("shop/item", "1:1: error: this is not a request");
    row("GET http://localhost/a", "1:1: error: a request names a path, not a host");
    row("/a <<c", "1:4: error: this is not a capture");
    row("/a <<c=field:x", "1:8: error: unknown capture kind 'field'");
    row("/a <<c=input:", "1:8: error: the capture does not say what to take");
    row("POST /a <<c=input:c b=1", "1:13: error: text follows the name");
    row("/a <<c=header:A B", "1:8: error: text follows the name");
    row("/a <<c=regex:(a", "1:8: error: bad pattern");
    row("/a <<c=inputpair:a", "1:8: error: inputpair needs two patterns");
    row("/a <<c=inputpair:a=[", "1:8: error: bad pattern");
    row("/a <<c=json:$.id", "1:8: error: '$.id' is not a JSON pointer");
    row("/a <<c=attr:meta", "1:8: error: attr needs an element and an attribute");
    row("/a <<c=attr:div a@href", "1:8: error: bad selector 'div a'");
    row("/a <<c=attr:a[href^=x]@href", "1:8: error: bad selector 'a[href^=x]'");
    row("/a <<c=attr:a:first-child@href", "1:8: error: bad selector 'a:first-child'");
    row("/a <<c=form:login", "1:8: error: bad selector 'login'");

    row("@sequnce s\n  /a", "1:1: error: unknown directive @sequnce; did you mean '@sequence'?");
    row("@sequence\n  /a", "1:1: error: the sequence has no name");
    row("@sequence s\n/a", "1:1: error: no steps follow");
    row("@login\n  /a\n@login\n  /b\n/c", "3:1: error: there is a login on line 1 already");
    row("/a\n@logged-out /b", "2:1: error: @logged-out belongs to a login");
    row("POST /a\n@json", "2:1: error: @json belongs to a request");
    row("POST /a\n  @json {}", "2:9: error: @json takes nothing");
    row("POST /a\n  @file f=a.txt text/plain x\n  @json", "3:3: error: a body cannot be both JSON and multipart");
    row("POST /a\n  @file f", "2:9: error: this is not a file part");
    row("/a\n  @header Accept", "2:11: error: this is not a header");
    row("/a\n  @header Content-Length: 1", "2:11: error: Basquin writes Content-Length itself");
    row("/a\n  @accept status 20", "2:11: error: this is not a condition");
    row("/a\n  @accept /b/${v}", "2:14: error: a condition cannot use a rule");

    row("PUTT /a", "1:1: warning: PUTT is not a usual method; did you mean 'PUT'?");
    row("/a?q=two words", "1:10: warning: this is sent as the body of a GET");
    row("HEAD /a?q=two words", "1:15: warning: this is sent as the body of a HEAD");
    row("POST /a HTTP/1.1", "1:9: warning: this is sent as the body; leave the protocol");
    row("POST /a b=1 # note", "1:13: warning: this is sent with the body");
    row("POST /a #note", "1:9: warning: this is sent with the body");
    row("POST /a [1]", "1:1: warning: this body looks like JSON");
    row("/a?n=<int>", "1:6: warning: this is sent as text; to generate a value, define $name = <int>");
    row("$a = user<nonce>\n/a", "1:10: warning: this is sent as text; to generate");
    row("$sku = 1\n/a?id=$sku", "2:7: warning: this is sent as text; write ${sku}");
    row("$a = ~[0-9]+\n/a", "1:12: warning: this is sent as text; to repeat write {1,8}");
    row("$a = ~\\d*\n/a", "1:9: warning: this is sent as text; to repeat write {1,8}");
    row("@login admin\n  /a\n/b", "1:8: warning: @login takes nothing");
    row("@sequence s\n  /a\n@sequence s\n  /b", "3:11: warning: the sequence on line 1 has this name too");
}

void TestGrammarParser::diagnostics()
{
    QFETCH(QString, text);
    QFETCH(QString, start);
    const ParsedGrammar parsed = parseGrammarSources({text.toStdString(), {{"comments.txt", "# none\n\n"}}});
    const QString found = diagnosticsOf(parsed);
    QVERIFY2(parsed.diagnostics.size() == 1, qPrintable(found));
    QCOMPARE(found.left(start.size() + 2), "g:" + start);
    QVERIFY2(found.contains("; "), "a remedy follows the cause");
    QCOMPARE(parsed.hasErrors(), start.contains(": error: "));
}

void TestGrammarParser::everyMistakeIsReportedInOrder()
{
    const ParsedGrammar parsed = parseGrammarSources({"/${one}/${two}\n$a = <x> | ~(\nnonsense\n/${a}", {}});
    QStringList places;
    for (const Diagnostic& each : parsed.diagnostics)
        places += QString("%1:%2+%3").arg(each.span.line).arg(each.span.column).arg(each.span.length);
    QCOMPARE(places.join(' '), "1:2+6 1:9+6 2:6+3 2:13+1 3:1+8");
}

void TestGrammarParser::nestingUpToTheLimits()
{
    QCOMPARE(sampleOf(grammarOf(ruleChain(32, 1)), 1), "GET /a?v=x");
    QCOMPARE(sampleOf(grammarOf(ruleChain(3, 63)), 1).count('x'), 63 * 63);
    QCOMPARE(sampleOf(grammarOf(ruleChain(1, 1, "~(x{1024}){1024}")), 1).count('x'), 1 << 20);
    // Only one alternative is drawn at a time.
    QCOMPARE(sampleOf(grammarOf("/${a}\n$b = x\n$a = ${b}" + QString(" | ${b}").repeated(5000)), 1), "GET /x");
    QVERIFY(parseGrammarSources({ruleChain(20000, 1).toStdString(), {}}).hasErrors());
}

void TestGrammarParser::savedFiles_data()
{
    QTest::addColumn<QByteArray>("encoding");
    QTest::addColumn<bool>("byteOrderMark");
    QTest::addColumn<QString>("lineEnd");
    QTest::newRow("plain") << QByteArray("UTF-8") << false << "\n";
    QTest::newRow("Notepad") << QByteArray("UTF-8") << true << "\r\n";
    QTest::newRow("PowerShell") << QByteArray("UTF-16LE") << true << "\r\n";
    QTest::newRow("big-endian") << QByteArray("UTF-16BE") << true << "\n";
    QTest::newRow("CR alone") << QByteArray("UTF-8") << false << "\r";
    QTest::newRow("trailing blanks") << QByteArray("UTF-8") << false << " \t\n\n";
}

void TestGrammarParser::savedFiles()
{
    QFETCH(QByteArray, encoding);
    QFETCH(bool, byteOrderMark);
    QFETCH(QString, lineEnd);
    const auto encoded = [&](const QStringList& lines) -> QByteArray {
        QStringEncoder encoder(encoding.constData(),
                               byteOrderMark ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default);
        return encoder(lines.join(lineEnd));
    };
    const QTemporaryDir folder;
    QVERIFY(QDir(folder.path()).mkdir("my values"));
    save(folder.filePath("my values/é.txt"), encoded({"café #1", "# comment", ""}));
    save(folder.filePath("g"), encoded({"$v = @my values\\é.txt", "@sequence s", "\t/a?v=${v}", "\tpost /b v=${v}"}));

    const auto parsed = parseGrammarFile(folder.filePath("g").toStdString());
    QVERIFY(parsed);
    QCOMPARE(diagnosticsOf(*parsed), "");
    const QString once = "GET /a?v=caf%C3%A9%20%231\nPOST /b v=caf%C3%A9%20%231";
    QCOMPARE(sampleOf(parsed->grammar, 8), QStringList(8, once).join('\n'));
    QCOMPARE(sampleOf(parseGrammarSources(parsed->grammar.sources).grammar, 1), once);
}

void TestGrammarParser::unreadableFiles()
{
    const QTemporaryDir folder;
    const auto problemWith = [&](const QString& name) {
        const auto parsed = parseGrammarFile(folder.filePath(name).toStdString());
        return (parsed ? diagnosticsOf(*parsed) : qt(parsed.problem().message)).remove(folder.path() + "/");
    };
    save(folder.filePath("latin1"), "/a\n/caf\xe9\n");
    save(folder.filePath("utf16"), QByteArray("/\0a\0", 4));
    save(folder.filePath("large"), QByteArray(maxGrammarBytes + 1, '#'));
    save(folder.filePath("uses"), "/a\n$v = @latin1");
    QVERIFY(problemWith("gone").startsWith("cannot read gone: "));
    QCOMPARE(problemWith("latin1"), "cannot read latin1: line 2 is not UTF-8 text; save the file as UTF-8");
    QCOMPARE(problemWith("utf16"), "cannot read utf16: line 1 is not UTF-8 text; save the file as UTF-8");
    QCOMPARE(problemWith("large"), "cannot read large: it is larger than the limit of 16.0 MB");
    QVERIFY(problemWith("uses").startsWith("g:2:6: error: cannot read latin1: line 2 is not UTF-8"));
}

void TestGrammarParser::documentedExamples()
{
    const auto page = readTextFile(qgetenv("BASQUIN_SOURCE_DIR").toStdString() + "/docs/grammar.md", maxGrammarBytes);
    QVERIFY2(page, "BASQUIN_SOURCE_DIR must name the checkout");
    int examples = 0;
    const QRegularExpression block("```grammar\n(.*?)```", QRegularExpression::DotMatchesEverythingOption);
    for (const auto& match : block.globalMatch(qt(*page))) {
        const GrammarSources sources{match.captured(1).toStdString(), {{"values/skus.txt", "SKU-1"}}};
        QCOMPARE(diagnosticsOf(parseGrammarSources(sources)), "");
        ++examples;
    }
    QVERIFY(examples > 0);
}

QTEST_APPLESS_MAIN(TestGrammarParser)
#include "tst_grammar_parser.moc"
