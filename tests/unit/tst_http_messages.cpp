#include "GrammarSupport.h"
#include "http/Capturing.h"
#include "http/Client.h"
#include "support/Checks.h"

using namespace basquin;
using namespace basquin::test;

namespace {

// Feeds it in pieces of that size as a connection would, then ends the stream if the response has not ended.
Response parsed(const std::string& wire, size_t pieceBytes, const ResponseParser::Expectation& expectation = {})
{
    ResponseParser parser;
    parser.begin(expectation);
    std::string pending;
    for (size_t at = 0; at < wire.size() && !parser.done(); at += pieceBytes) {
        pending += wire.substr(at, pieceBytes);
        pending.erase(0, parser.feed(pending));
    }
    if (!parser.done())
        parser.endOfStream();
    return parser.response();
}

std::string outcomeOf(const Response& response)
{
    return response.failure ? std::string(nameOf(*response.failure))
                            : std::to_string(response.status) + " " + response.body;
}

std::string encodedResponse(const std::string& encoding, const QByteArray& body)
{
    return "HTTP/1.1 200 OK\r\nContent-Encoding: " + encoding + "\r\nContent-Length: " + std::to_string(body.size())
        + "\r\n\r\n" + body.toStdString();
}

QByteArray zlib(const QByteArray& plain)
{
    return qCompress(plain).mid(4); // Qt puts the size in front
}

} // namespace

// The parts of HTTP that need no socket: parsing, cookies, links, captures and redaction.
class TestHttpMessages : public QObject {
    Q_OBJECT

private slots:
    void parsesResponses_data();
    void parsesResponses();
    void boundsResponses();
    void knowsWhenAConnectionCanBeKept();
    void serialisesRequests();
    void keepsCookies_data();
    void keepsCookies();
    void resolvesLinks_data();
    void resolvesLinks();
    void readsOrigins();
    void captures_data();
    void captures();
};

void TestHttpMessages::parsesResponses_data()
{
    QTest::addColumn<QByteArray>("wire");
    QTest::addColumn<QString>("outcome");
    const auto row = [](const char* name, const std::string& wire, const char* outcome) {
        QTest::newRow(name) << QByteArray::fromStdString(wire) << outcome;
    };
    const std::string ok = "HTTP/1.1 200 OK\r\n";
    const std::string chunked = ok + "Transfer-Encoding: chunked\r\n\r\n";
    const QByteArray gzipped = QByteArray::fromHex("1f8b0800000000000003cb48cdc9c9070086a6103605000000");
    row("length", ok + "Content-Length: 5\r\n\r\nhello", "200 hello");
    row("no reason, as from Tomcat", "HTTP/1.1 404 \r\nContent-Length: 0\r\n\r\n", "404 ");
    row("chunks and a trailer", chunked + "2;x=y\r\nhe\r\n3\r\nllo\r\n0\r\nSum: 1\r\n\r\n", "200 hello");
    row("until the close", "HTTP/1.0 200 OK\r\n\r\nhello", "200 hello");
    row("interim", "HTTP/1.1 100 \r\n\r\nHTTP/1.1 103 \r\nLink: x\r\n\r\n" + ok + "Content-Length: 1\r\n\r\nx",
        "200 x");
    row("not modified", "HTTP/1.1 304 \r\nContent-Length: 9\r\nContent-Encoding: gzip\r\n\r\n", "304 ");
    row("gzip", encodedResponse("gzip", gzipped), "200 hello");
    row("gzip in two members", encodedResponse("GZIP", gzipped + gzipped), "200 hellohello");
    row("deflate", encodedResponse("deflate", zlib("hello")), "200 hello");
    row("deflate without its wrapper", encodedResponse("deflate", zlib("hello").mid(2).chopped(4)), "200 hello");
    row("gzip cut short", encodedResponse("gzip", gzipped.chopped(9)), "malformed");
    row("not gzip", encodedResponse("gzip", "hello"), "malformed");
    row("nothing", "", "reset");
    row("cut in the headers", ok + "Content-Le", "truncated");
    row("cut in the body", ok + "Content-Length: 9\r\n\r\nhello", "truncated");
    row("no last chunk", chunked + "5\r\nhello\r\n", "truncated");
    row("not HTTP", "SSH-2.0-OpenSSH_9.2\r\n\r\n", "malformed");
    row("bad chunk size", chunked + "zz\r\nhello\r\n0\r\n\r\n", "malformed");
    row("negative length", ok + "Content-Length: -1\r\n\r\n", "malformed");
    row("two lengths", ok + "Content-Length: 1\r\nContent-Length: 2\r\n\r\nxx", "malformed");
}

void TestHttpMessages::parsesResponses()
{
    QFETCH(QByteArray, wire);
    QFETCH(QString, outcome);
    for (size_t pieceBytes = 1; pieceBytes <= wire.toStdString().size() + 1; ++pieceBytes)
        QCOMPARE(qt(outcomeOf(parsed(wire.toStdString(), pieceBytes))), outcome);
}

void TestHttpMessages::boundsResponses()
{
    const std::string head = "HTTP/1.1 200 OK\r\n";
    const std::string body(1000, 'x');
    CHECK_EQUAL(outcomeOf(parsed(head + "\r\n" + body, 64, {false, true, 1000})), "200 " + body);
    CHECK_EQUAL(outcomeOf(parsed(head + "\r\n" + body, 64, {false, false, 999})), "too-large");
    CHECK_EQUAL(outcomeOf(parsed(encodedResponse("deflate", zlib(QByteArray(1 << 20, 'x'))), 64, {false, true, 9999})),
                "too-large");
    std::string manyHeaders = head;
    for (int i = 0; i < 300; ++i)
        manyHeaders += "X: " + body + "\r\n";
    for (const size_t pieceBytes : {500U, 16384U})
        CHECK_EQUAL(outcomeOf(parsed(manyHeaders + "\r\n", pieceBytes)), "too-large");
    CHECK_EQUAL(outcomeOf(parsed(head + "Transfer-Encoding: chunked\r\n\r\n1;" + std::string(300'000, 'x'), 16384)),
                "too-large");

    const Response unkept = parsed(head + "\r\n" + body, 64, {false, false, 1000});
    CHECK_EQUAL(unkept.body, "");
    CHECK_EQUAL(unkept.bodyBytes, 1000);
    CHECK_EQUAL(outcomeOf(parsed("HTTP/1.1 500 \r\n\r\nwhy", 64, {false, false, 1000})), "500 why");
    CHECK_EQUAL(outcomeOf(parsed(head + "Content-Length: 5000\r\n\r\n", 64, {true, true, 1000})), "200 ");
}

void TestHttpMessages::knowsWhenAConnectionCanBeKept()
{
    ResponseParser parser;
    for (const auto& [start, kept] : std::map<std::string, bool>{{"HTTP/1.1 200 OK", true},
                                                                 {"HTTP/1.0 200 OK", false},
                                                                 {"HTTP/1.0 200 OK\r\nConnection: keep-alive", true},
                                                                 {"HTTP/1.1 200 OK\r\nConnection: close", false},
                                                                 {"HTTP/1.1 101 \r\nUpgrade: websocket", false}}) {
        const std::string wire = start + "\r\nContent-Length: 0\r\n\r\n";
        parser.begin({});
        CHECK_EQUAL(parser.feed(wire + "surplus"), wire.size());
        QVERIFY2(parser.done() && parser.keepAlive() == kept, start.c_str());
    }
}

void TestHttpMessages::serialisesRequests()
{
    std::string wire = "left over";
    serialise(wire, {"POST", "/x", {{"accept", "text/html"}}, ""}, "host:81", "X-Ours: 1\r\n");
    CHECK_EQUAL(wire,
                "POST /x HTTP/1.1\r\nHost: host:81\r\nX-Ours: 1\r\nUser-Agent: basquin\r\naccept: "
                "text/html\r\nContent-Length: 0\r\n\r\n");
    serialise(wire, {"DELETE", "/x", {{"Host", "shop"}}, "é"}, "host:81", "");
    CHECK_EQUAL(wire,
                "DELETE /x HTTP/1.1\r\nUser-Agent: basquin\r\nAccept: */*\r\nHost: shop\r\nContent-Length: 2\r\n\r\né");
}

void TestHttpMessages::keepsCookies_data()
{
    QTest::addColumn<QString>("setAtShopLogin");
    QTest::addColumn<QString>("target");
    QTest::addColumn<QString>("sent");
    const auto row = [](const char* name, const char* set, const char* target, const char* sent) {
        QTest::newRow(name) << set << target << sent;
    };
    row("default path", "a=1", "/shop/cart?x=/y", "a=1");
    row("above the default path", "a=1", "/", "");
    row("a longer name is not below", "a=1; Path=/shop", "/shopping", "");
    row("path parameters", "a=1; path=/shop", "/shop;jsessionid=7", "a=1");
    row("secure on plain HTTP", "a=1; Secure; HttpOnly; Domain=localhost", "/shop/", "a=1");
    row("rotated", "a=1\na=2", "/shop/", "a=2");
    row("longer paths first", "a=1; Path=/\na=2; Path=/shop", "/shop/x", "a=2; a=1");
    row("value as it came", "a=\"x=y\"", "/shop/", "a=\"x=y\"");
    row("deleted by age", "a=1\nb=2\na=; Max-Age=0", "/shop/", "b=2");
    row("deleted by date", "a=1\na=; Expires=Thu, 01-Jan-1970 00:00:10 GMT", "/shop/", "");
    row("deleted by a two-digit year", "a=1\na=; expires=Thursday, 01-Jan-70 00:00:10 GMT", "/shop/", "");
    row("kept by a two-digit year", "a=1; expires=Sunday, 01-Jan-68 00:00:10 GMT", "/shop/", "a=1");
    row("age beats date", "a=1; Max-Age=999; Expires=Thu, 01 Jan 1970 00:00:10 GMT", "/shop/", "a=1");
    row("unreadable date", "a=1; Expires=never", "/shop/", "a=1");
}

void TestHttpMessages::keepsCookies()
{
    QFETCH(QString, setAtShopLogin);
    QFETCH(QString, target);
    CookieJar jar;
    for (const QString& header : setAtShopLogin.split('\n'))
        jar.store(header.toStdString(), "/shop/login?next=/a/b");
    QTEST(qt(jar.headerFor(target.toStdString())), "sent");
}

void TestHttpMessages::resolvesLinks_data()
{
    QTest::addColumn<QString>("link");
    QTest::addColumn<QString>("target");
    for (const auto& [link, target] : Pairs{{"c", "/shop/a/c"},
                                            {"../c?x=../y", "/shop/c?x=../y"},
                                            {"../../../../c", "/c"},
                                            {".", "/shop/a/"},
                                            {"", "/shop/a/b?q=/1"},
                                            {"#top", "/shop/a/b?q=/1"},
                                            {"?r=2", "/shop/a/b?r=2"},
                                            {" /c d%20e#f ", "/c%20d%20e"},
                                            {"c;jsessionid=1:2", "/shop/a/c;jsessionid=1:2"},
                                            {"/c\r\nX: y", "/c%0D%0AX:%20y"},
                                            {"HTTP://LocalHost:8080/c", "/c"},
                                            {"http://localhost:8080", "/"},
                                            {"//localhost:8080?x", "/?x"},
                                            {"http://localhost:8081/c", "(leaves)"},
                                            {"http://localhost/c", "(leaves)"},
                                            {"https://localhost:8080/c", "(leaves)"},
                                            {"//other.invalid/c", "(leaves)"},
                                            {"http://localhost:8080@other.invalid/", "(leaves)"},
                                            {"javascript:go()", "(leaves)"}})
        QTest::newRow(("'" + printable(link) + "'").c_str()) << qt(link) << qt(target);
}

void TestHttpMessages::resolvesLinks()
{
    QFETCH(QString, link);
    QTEST(qt(parseOrigin("http://localhost:8080/shop")
                 ->resolve(link.toStdString(), "/shop/a/b?q=/1")
                 .value_or("(leaves)")),
          "target");
}

void TestHttpMessages::readsOrigins()
{
    CHECK_EQUAL(parseOrigin(" HTTPS://Shop.Invalid:443/my app// ")->url(), "https://shop.invalid/my%20app");
    CHECK_EQUAL(parseOrigin("http://[::1]:81")->authority(), "[::1]:81");
    CHECK_EQUAL(parseOrigin("http://localhost")->resolve("http://localhost:80/x", "/"), "/x");
    for (const std::string host : {"localhost", "127.8.0.1", "[::1]"})
        QVERIFY2(parseOrigin("http://" + host)->isLoopback(), host.c_str());
    for (const std::string host : {"127.0.0.1.invalid", "localhost.invalid", "192.0.2.1"})
        QVERIFY2(!parseOrigin("http://" + host)->isLoopback(), host.c_str());
    for (const char* url : {"", "localhost:80", "ftp://localhost", "http://localhost:99999", "http://localhost/?q"})
        QVERIFY2(!parseOrigin(url), url);
    QVERIFY(!contains(parseOrigin("http://ann:sesame@localhost").problem().message, "sesame"));
}

void TestHttpMessages::captures_data()
{
    QTest::addColumn<QString>("capture");
    QTest::addColumn<QString>("body");
    QTest::addColumn<QString>("bound");
    const auto row = [](const char* name, const char* capture, const QString& body, const char* bound) {
        QTest::newRow(name) << capture << body << bound;
    };
    row("any order, case and quoting", "input:t", "<INPUT VALUE='a&amp;b&#47;' type=hidden NAME=t>", "a&b/");
    row("not in comments or scripts", "input:t",
        "<!-- <input name=t value=1> --><script>'<input name=t value=2>'</script><input name=t value=3>", "3");
    row("a longer name", "input:t", "<input name=tt value=1><input data-name=t value=2>", "(unbound)");
    row("empty", "input:t", "<input name=t>", "");
    row("deep markup", "input:t", QString("<span>").repeated(5000) + "<input name=t value=deep>", "deep");
    row("whole matches", "inputpair:[a-z]{6}=-?[0-9]+",
        "<input name=abcdefg value=1><input name=abcdef value=1x><input name=uvwxyz value=-7>", "uvwxyz=-7");
    row("meta", "attr:meta[name=_csrf]@content", "<meta name=x content=1><meta content=2 name=_csrf>", "2");
    row("head", "attr:head@data-crumb-value", "<head data-crumb-value=c>", "c");
    row("classes on several lines", "attr:a.next@href", "<a class=nextish href=1></a><a class='x\n\tnext' href=2>",
        "2");
    row("as a browser submits", "form:#f",
        "<form><input name=other></form><form id=f><input name=a value=1><input name=off disabled>"
        "<input type=checkbox name=no><input type=CHECKBOX name=yes checked><input type=submit name=go>"
        "<select name=s><option>x<option selected> y </select><textarea name=t>\n&lt;b></textarea></form>"
        "<input name=outside><input name=owned form=f value=2>",
        "a=1&yes=on&s=y&t=<b>&owned=2");
    row("several choices", "form",
        "<form><select name=m multiple><option selected>1<option>2<option selected>3</select><select name=none "
        "multiple><option>1</select></form>",
        "m=1&m=3");
    row("form in a table", "form", "<table><form><tr><td><input name=a value=1></td></tr></form></table><input name=b>",
        "a=1");
    row("end tag in a comment", "form", "<form><!-- </form> --><input name=a value=1></form><input name=b>", "a=1");
    row("json string", "json:/items/1/a~1b", "{\"items\": [0, {\"a/b\": \"\\u00e9\"}]}", "é");
    row("json number", "json:/id", "{\"id\": 9007199254740993}", "9007199254740993");
    row("json null", "json:/id", "{\"id\": null}", "(unbound)");
    row("not json", "json:/id", "<html>", "(unbound)");
    row("regex group", "regex:id=(\\d+)", "id=x id=12 id=34", "12");
    row("header", "header:x-token", "", "from a header");
    row("cookie", "cookie:XSRF", "", "from-a-cookie");
}

void TestHttpMessages::captures()
{
    QFETCH(QString, capture);
    QFETCH(QString, body);
    CookieJar jar;
    jar.store("XSRF=from-a-cookie", "/");
    const Response response{200, {{"X-Token", "from a header"}}, body.toStdString()};
    const Captured value =
        Capturing(response, jar).take(*parseCapture("c", capture.toStdString())).value_or("(unbound)");
    Arguments parts;
    if (const auto* fields = std::get_if<Pairs>(&value)) {
        for (const auto& [name, text] : *fields)
            parts.push_back(name + "=" + text);
    } else {
        parts.push_back(std::get<std::string>(value));
    }
    QTEST(qt(joined(parts, "&")), "bound");
}

QTEST_GUILESS_MAIN(TestHttpMessages)
#include "grammar/CaptureParser.h"
#include "tst_http_messages.moc"
