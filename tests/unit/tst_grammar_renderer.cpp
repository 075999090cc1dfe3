#include "GrammarSupport.h"

#include <QTest>

using namespace basquin;
using namespace basquin::test;

namespace {

QString headersOf(const Request& request)
{
    QStringList lines;
    for (const auto& [name, value] : request.headers)
        lines += qt(name + ": " + value);
    return lines.join('\n');
}

QString targetAndBody(const Request& request)
{
    return qt(request.target + (request.body.empty() ? "" : " " + request.body));
}

// A request that follows one which captures "c".
std::optional<Request> afterCapture(const QString& lines, const Captures& captures)
{
    const Grammar grammar = grammarOf("@sequence s\n  /first <<c=input:c\n  " + lines);
    const Recipe recipe = Sampler(grammar, 1).next();
    return render(*recipe.steps.at(1), recipe, {.captures = &captures});
}

} // namespace

class TestGrammarRenderer : public QObject {
    Q_OBJECT

private slots:
    void encoding_data();
    void encoding();
    void headers_data();
    void headers();
    void multipart();
    void capturedValue_data();
    void capturedValue();
    void capturedFields_data();
    void capturedFields();
    void unboundCapture();
    void environment();
};

void TestGrammarRenderer::encoding_data()
{
    QTest::addColumn<QString>("lines");
    QTest::addColumn<QString>("value");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char* name, const QString& lines, const char* value, const char* expected) {
        QTest::newRow(name) << lines << value << expected;
    };
    row("literal target", "/a;b/c:d@e?q=a+b%20c&r=/?,'", "", "/a;b/c:d@e?q=a+b%20c&r=/?,'");
    row("illegal in a target", "/é?a[]={|}\"#&p=100%", "", "/%C3%A9?a%5B%5D=%7B%7C%7D%22%23&p=100%25");
    row("literal form", "POST /a b=1+2%20 é&c[]=5%", "", "/a b=1+2%20%20%C3%A9&c[]=5%25");
    row("path", "/a/${v}/b", "x/y z?;+", "/a/x%2Fy%20z%3F%3B%2B/b");
    row("query", "/a?q=${v}", "a+b&c=%20#é", "/a?q=a%2Bb%26c%3D%2520%23%C3%A9");
    row("form", "POST /a q=${v}&r=1", "a b&\r\n", "/a q=a%20b%26%0D%0A&r=1");
    row("rule in a rule", "$w = a&${v}\n/a?q=${w}", "b&", "/a?q=a%26b%26");

    row("raw", "/a?${raw:v}", "b=1&c=%zz d\r\n", "/a?b=1&c=%zz%20d%0D%0A");
    row("raw through a choice", "$w = ${v}\n/a?${raw:w}", "b=1&c", "/a?b=1&c");
    row("raw inside a rule", "$w = &${raw:v}\n/a?q=${w}", "&", "/a?q=%26&");
    row("value inside a raw rule", "$w = b=${v}&c=1\n/a?${raw:w}", "&", "/a?b=%26&c=1");
    row("rule as the target", "${v}", "/a/b?c=1", "/a/b?c=1");
    row("value inside such a rule", "$w = /a?q=${v}\n${w}", "b&c", "/a?q=b%26c");
    row("target without a slash", "${v}", "index.jsp", "/index.jsp");
    row("target with a host", "${v}", "http://localhost/a", "/http://localhost/a");
    row("value after an empty start", "$w = <empty>\n${w}${v}", "a/b", "/a%2Fb");

    const auto json = [](const QString& body) { return "POST /a " + body + "\n  @json"; };
    row("JSON string", json("{\"q\": \"<${v}>\"}"), "\"\\\né", "/a {\"q\": \"<\\\"\\\\\\u000Aé>\"}");
    row("JSON number", json("{\"n\": ${v}, \"s\": \"${v}\"}"), "-1.5", "/a {\"n\": -1.5, \"s\": \"-1.5\"}");
    row("JSON keyword", json("[${v}]"), "null", "/a [null]");
    row("JSON bare text", json("[${v}]"), "007", "/a [\"007\"]");
    row("JSON bare and empty", json("[${v}]"), "", "/a [\"\"]");
    row("JSON after an escaped quote", json("[\"\\\"\", ${v}]"), "a", "/a [\"\\\"\", \"a\"]");
    row("JSON raw", json("[${raw:v}]"), "{\"a\": 1}", "/a [{\"a\": 1}]");
    row("JSON from a raw rule", "$w = {\"a\": ${v}}\n" + json("[${raw:w}]"), "\"", "/a [{\"a\": \"\\\"\"}]");

    const QString typed = "POST /a <q>${v}</q>\n  @header Content-Type: ";
    row("XML", typed + "text/xml", "<&\"", "/a <q>&#60;&#38;&#34;</q>");
    row("text", typed + "text/plain", "<& %", "/a <q><& %</q>");
}

void TestGrammarRenderer::encoding()
{
    QFETCH(QString, lines);
    QFETCH(QString, value);
    QTEST(targetAndBody(requestWith(lines, value.toStdString())), "expected");
}

void TestGrammarRenderer::headers_data()
{
    QTest::addColumn<QString>("lines");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char* name, const char* lines, const char* expected) {
        QTest::newRow(name) << lines << expected;
    };
    row("none", "POST /a", "");
    row("form", "POST /a b=1", "Content-Type: application/x-www-form-urlencoded");
    row("JSON", "POST /a {}\n @json", "Content-Type: application/json");
    row("own type", "PATCH /a {}\n @header content-type: application/ld+json", "content-type: application/ld+json");
    row("value stays on its line", "/a\n @header A: <${v}>", "A: <a b&%0D%0Ac>");
    row("shared, wherever it stands", "@header A: 1\n/a\n@header B: 2", "A: 1\nB: 2");
    row("own replaces shared", "@header A: 1\n/a\n @header a: 2", "a: 2");
    row("another request's", "/a\n/b\n @header A: 1", "");
}

void TestGrammarRenderer::headers()
{
    QFETCH(QString, lines);
    QTEST(headersOf(requestWith(lines, "a b&\r\nc")), "expected");
}

void TestGrammarRenderer::multipart()
{
    const QString lines = "POST /a title=${v}&n=1+2\n  @file photo=${v}.txt text/plain is ${v}";
    const Request request = requestWith(lines, "a&\"b");
    QCOMPARE(headersOf(request), "Content-Type: multipart/form-data; boundary=BasquinBoundary");
    QCOMPARE(qt(request.body),
             "--BasquinBoundary\r\nContent-Disposition: form-data; name=\"title\"\r\n\r\na&\"b\r\n"
             "--BasquinBoundary\r\nContent-Disposition: form-data; name=\"n\"\r\n\r\n1 2\r\n"
             "--BasquinBoundary\r\nContent-Disposition: form-data; name=\"photo\"; filename=\"a&\\\"b.txt\"\r\n"
             "Content-Type: text/plain\r\n\r\nis a&\"b\r\n"
             "--BasquinBoundary--\r\n");

    const Request colliding = requestWith("POST /a t=${v}\n  @multipart", "--BasquinBoundary");
    QCOMPARE(qt(colliding.body).count(headersOf(colliding).section("boundary=", 1)), 2);
    QCOMPARE(qt(requestWith("POST /a t=${v}\n  @multipart", "--BasquinBoundary").body), qt(colliding.body));
}

void TestGrammarRenderer::capturedValue_data()
{
    QTest::addColumn<QString>("line");
    QTest::addColumn<QString>("value");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char* name, const char* line, const char* value, const char* expected) {
        QTest::newRow(name) << line << value << expected;
    };
    row("token", "POST /a t=${{c}}", "a+b/c=", "/a t=a%2Bb%2Fc%3D");
    row("raw", "/a?t=${{raw:c}}", "a%2Bb", "/a?t=a%2Bb");
    row("JSON", "POST /a {\"id\":${{c}}}\n   @json", "7", "/a {\"id\":7}");
    row("link", "${{c}}&x=1", "../b c?d=%20", "../b%20c?d=%20&x=1");
    row("link with a fragment", "${{c}}", "/b?c=1#top", "/b?c=1");
    row("link to an IPv6 host", "${{c}}", "http://[::1]:8080/[b]", "http://[::1]:8080/%5Bb%5D");
}

void TestGrammarRenderer::capturedValue()
{
    QFETCH(QString, line);
    QFETCH(QString, value);
    QTEST(targetAndBody(afterCapture(line, {{"c", value.toStdString()}}).value()), "expected");
}

void TestGrammarRenderer::capturedFields_data()
{
    QTest::addColumn<QString>("line");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char* name, const char* line, const char* expected) {
        QTest::newRow(name) << line << expected;
    };
    row("all", "POST /a ${{c}}", "/a id=1&u%5Bn%5D=a%26b");
    row("raw", "POST /a ${{raw:c}}", "/a id=1&u[n]=a&b");
    row("replaced", "POST /a id=2&${{c}}", "/a id=2&u%5Bn%5D=a%26b");
    row("replaced by its encoded name", "POST /a ${{c}}&u%5Bn%5D=2", "/a id=1&u%5Bn%5D=2");
    row("replaced in a query", "/a?id=2&${{c}}", "/a?id=2&u%5Bn%5D=a%26b");
    row("name inside a value", "POST /a next=/b?id=2&${{c}}", "/a next=/b?id=2&id=1&u%5Bn%5D=a%26b");
}

void TestGrammarRenderer::capturedFields()
{
    QFETCH(QString, line);
    QTEST(targetAndBody(afterCapture(line, {{"c", Pairs{{"id", "1"}, {"u[n]", "a&b"}}}}).value()), "expected");
}

void TestGrammarRenderer::unboundCapture()
{
    for (const char* lines : {"/${{c}}", "POST /a ${{c}}", "/a\n @header A: ${{c}}", "POST /a\n @file f=a a/b ${{c}}"})
        QVERIFY2(!afterCapture(lines, {}), lines);
    const QString shared = "/a\n@header A: ${{c}}";
    QCOMPARE(headersOf(afterCapture(shared, {}).value()), "");
    QCOMPARE(headersOf(afterCapture(shared, {{"c", std::string("1")}}).value()), "A: 1");
}

void TestGrammarRenderer::environment()
{
    const Grammar grammar = grammarOf("$p = ${env:GRAMMAR_A}\n@login\n POST /in u=${env:GRAMMAR_B}\nPOST /a p=${p}");
    const Recipe recipe = Sampler(grammar, 1).next();
    const std::set<std::string> names{"GRAMMAR_A", "GRAMMAR_B"};
    QVERIFY(environmentNames(grammar) == names);
    QVERIFY(environmentNames(recipe) == names);

    qputenv("GRAMMAR_A", "s&cret");
    qunsetenv("GRAMMAR_B");
    QCOMPARE(qt(readEnvironment(names).problem().message),
             "the grammar needs GRAMMAR_B from the environment; set it and start again");
    qputenv("GRAMMAR_B", "");
    const Environment values = *readEnvironment(names);
    QCOMPARE(qt(render(*recipe.steps[0], recipe, {.environment = &values}).value().body), "p=s%26cret");
    QCOMPARE(qt(describe(recipe).at(0)), "POST /a p=${env:GRAMMAR_A}");
}

QTEST_APPLESS_MAIN(TestGrammarRenderer)
#include "tst_grammar_renderer.moc"
