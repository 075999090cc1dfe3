#include "GrammarSupport.h"
#include "http/Conversation.h"
#include "support/Checks.h"

using namespace basquin;
using namespace basquin::test;

namespace {

using Redirects = Conversation::Redirects;

Response page(std::string body = {})
{
    return {200, {}, std::move(body)};
}

Response redirect(const std::string& location, const std::string& cookie = {}, int status = 302)
{
    Response response{status, {{"Location", location}}};
    if (!cookie.empty())
        response.headers.emplace_back("Set-Cookie", cookie + "; Path=/");
    return response;
}

// One visitor of http://localhost/app, and the grammar's first entry.
struct Visitor {
    Visitor(const QString& text, Redirects redirects)
        : grammar(grammarOf(text))
        , conversation(*parseOrigin("http://localhost/app"), {{"PASSWORD", "sesame"}}, redirects, secrets)
    {
    }

    // Fires a recipe, with these responses and then plain pages. Returns "METHOD target body [cookies]" of each
    // request.
    Arguments fire(const std::vector<Response>& responses = {})
    {
        Arguments sent;
        conversation.start(drawRecipe(grammar, grammar.entries.front(), random));
        while (const Request* request = conversation.next()) {
            std::string line =
                request->method + " " + request->target + (request->body.empty() ? "" : " ") + request->body;
            for (const auto& [name, value] : request->headers)
                line += name == "Cookie" ? " [" + value + "]" : "";
            last = conversation.receive(sent.size() < responses.size() ? responses[sent.size()] : page());
            sent.push_back(line);
        }
        return sent;
    }

    Grammar grammar;
    Random random{1};
    SecretMasker secrets;
    Conversation conversation;
    Conversation::Outcome last;
};

const QString login = "@login\n  /login <<t=input:t\n  POST /login p=${env:PASSWORD}&t=${{t}}\n";
const std::vector<Response> goodLogin{page("<input name=t value=T><input type=password>"), redirect("home", "id=1"),
                                      page()};

} // namespace

class TestHttpConversation : public QObject {
    Q_OBJECT

private slots:
    void carriesCookiesAcrossHopsButNotRecipes();
    void redirectKeepsOrDropsTheBody_data();
    void redirectKeepsOrDropsTheBody();
    void sameRequestWithNewCookiesIsNoLoop();
    void capturesOnEveryHopAndNeverReusesAStaleOne();
    void followsCapturedLinksWithinTheOrigin();
    void comingBackOnceIsNoLoop();
    void submitsFormsAsABrowserDoes();
    void linksHeedTheBase();
    void failureEndsTheRecipe();
    void logsInAgainWhenLoggedOut();
    void renewsTheJarInTime();
    void remembersCookiesAndCaptures();
    void loginFails_data();
    void loginFails();
    void keysAndJudgesRedirects_data();
    void keysAndJudgesRedirects();
    void judgesWritesByTheirPage();
};

void TestHttpConversation::carriesCookiesAcrossHopsButNotRecipes()
{
    Visitor visitor("@sequence s\n  /a\n  /c\n    @header Cookie: own=1", Redirects::Follow);
    CHECK_EQUAL(visitor.fire({redirect("b", "id=1"), redirect("/app/", "id=2")}),
                Arguments{"GET /app/a", "GET /app/b [id=1]", "GET /app/ [id=2]", "GET /app/c [own=1; id=2]"});
    CHECK_EQUAL(visitor.fire(), Arguments{"GET /app/a", "GET /app/c [own=1]"});
    CHECK_EQUAL(Visitor("/a", Redirects::Read).fire({redirect("b")}), Arguments{"GET /app/a"});
}

void TestHttpConversation::redirectKeepsOrDropsTheBody_data()
{
    QTest::addColumn<QString>("line");
    QTest::addColumn<int>("status");
    QTest::addColumn<QString>("hop");
    QTest::newRow("POST 302") << "POST /a x=1" << 302 << "GET /app/b";
    QTest::newRow("POST 307") << "POST /a x=1" << 307 << "POST /app/b x=1";
    QTest::newRow("PUT 301") << "PUT /a x=1" << 301 << "PUT /app/b x=1";
    QTest::newRow("PUT 303") << "PUT /a x=1" << 303 << "GET /app/b";
    QTest::newRow("HEAD 303") << "HEAD /a" << 303 << "HEAD /app/b";
    QTest::newRow("201 is no redirect") << "POST /a x=1" << 201 << "POST /app/a x=1";
}

void TestHttpConversation::redirectKeepsOrDropsTheBody()
{
    QFETCH(QString, line);
    QFETCH(int, status);
    QTEST(qt(Visitor(line, Redirects::Follow).fire({redirect("b", "", status)}).back()), "hop");
}

void TestHttpConversation::sameRequestWithNewCookiesIsNoLoop()
{
    Visitor visitor("/a", Redirects::Follow);
    CHECK_EQUAL(visitor.fire({redirect("a", "id=1")}).size(), 2);
    QVERIFY(!visitor.last.redirectLoop);
    CHECK_EQUAL(
        visitor.fire({redirect("b", "id=1"), redirect("a"), redirect("b"), redirect("a"), redirect("b")}).size(), 5);
    QVERIFY(visitor.last.redirectLoop);
}

void TestHttpConversation::capturesOnEveryHopAndNeverReusesAStaleOne()
{
    Visitor visitor(
        "@sequence s\n  /a <<t=input:t <<to=header:Location\n  /b?t=${{t}}&to=${{to}} <<t=input:t\n  /c?t=${{t}}\n  /d",
        Redirects::Follow);
    CHECK_EQUAL(visitor.fire({redirect("form"), page("<input name=t value='1 2'>")}),
                Arguments{"GET /app/a", "GET /app/form", "GET /app/b?t=1%202&to=form", "GET /app/d"});
    CHECK_EQUAL(visitor.conversation.skipped().size(), 1);
    CHECK_EQUAL(visitor.fire(), Arguments{"GET /app/a", "GET /app/d"});
    CHECK_EQUAL(visitor.conversation.skipped().size(), 2);
}

void TestHttpConversation::followsCapturedLinksWithinTheOrigin()
{
    Visitor visitor("@sequence s\n  /x/a <<link=attr:a@href\n  ${{link}}", Redirects::Follow);
    CHECK_EQUAL(visitor.fire({redirect("../y/b"), page("<a href='c?1&amp;2#top'>")}).back(), "GET /app/y/c?1&2");
    CHECK_EQUAL(visitor.fire({page("<a href='//other.invalid/c'>")}), Arguments{"GET /app/x/a"});
}

void TestHttpConversation::comingBackOnceIsNoLoop()
{
    Visitor visitor("/cart", Redirects::Follow);
    CHECK_EQUAL(visitor.fire({redirect("new"), redirect("cart")}),
                Json{"GET /app/cart", "GET /app/new", "GET /app/cart"});
    QVERIFY(!visitor.last.redirectLoop);
    visitor.fire({redirect("new"), redirect("cart"), redirect("new"), redirect("cart")});
    QVERIFY(visitor.last.redirectLoop);
}

void TestHttpConversation::submitsFormsAsABrowserDoes()
{
    const auto posted = [](const std::string& type, const std::string& html) {
        return Visitor("@sequence s\n /form <<f=form\n POST /save ${{f}}", Redirects::Follow)
            .fire({{200, {{"Content-Type", type}}, html}})
            .back()
            .substr(std::string_view("POST /app/save ").size());
    };
    const std::string latin1 = "text/html;charset=ISO-8859-1";
    CHECK_EQUAL(posted(latin1, "<form><input name=a value='K\xF6ln'><input name=b value='&eacute;&#x4e2d;'>"),
                "a=K%F6ln&b=%E9%26%2320013%3B");
    CHECK_EQUAL(posted(latin1, "<form accept-charset=utf-8><input name=a value='\xF6'>"), "a=%C3%B6");
    CHECK_EQUAL(posted("text/html", "<meta charset=Shift_JIS><form><input name=a value='&#x65e5;'>"), "a=%93%FA");
    CHECK_EQUAL(
        posted("text/html",
               "<form><textarea name=t>x\ny</textarea><fieldset disabled><legend><input name=in value=1></legend>"
               "<input name=off></fieldset><select name=none></select>"
               "<select name=hint><option disabled selected>pick<option>z</select>"
               "<select name=first><option disabled>no<option>yes</select>"),
        "t=x%0D%0Ay&in=1&first=yes");
}

void TestHttpConversation::linksHeedTheBase()
{
    const auto followed = [](const std::string& html) {
        return Visitor("@sequence s\n /deep/page <<a=attr:form@action\n POST ${{a}}", Redirects::Follow)
            .fire({page(html)})
            .back();
    };
    CHECK_EQUAL(followed("<base href='/app/'><form action=save>"), "POST /app/save");
    CHECK_EQUAL(followed("<base href='http://localhost/app/x/y?z'><form action='../save'>"), "POST /app/save");
    CHECK_EQUAL(followed("<base href='http://elsewhere/'><form action=/save>"), "GET /app/deep/page");
    CHECK_EQUAL(followed("<form action=save>"), "POST /app/deep/save");
}

void TestHttpConversation::failureEndsTheRecipe()
{
    Response cut = page();
    cut.failure = Failure::Truncated;
    CHECK_EQUAL(Visitor("@sequence s\n  /a\n  /b", Redirects::Follow).fire({cut}), Arguments{"GET /app/a"});
}

void TestHttpConversation::logsInAgainWhenLoggedOut()
{
    const Arguments loggingIn{"GET /app/login", "POST /app/login p=sesame&t=T", "GET /app/home [id=1]",
                              "GET /app/a?t=T [id=1]"};
    for (const Response& bounce : {redirect("/app/login?next=1"), Response{401}}) {
        Visitor explorer(login + "/a?t=${{t}}", Redirects::Follow);
        CHECK_EQUAL(explorer.fire(goodLogin), loggingIn);
        CHECK_EQUAL(explorer.fire(), Arguments{loggingIn.back()});
        CHECK_EQUAL(explorer.fire({bounce, goodLogin[0], goodLogin[1]}), Arguments{loggingIn.back()} + loggingIn);

        // Under load the bounce is counted as it is, and the next recipe logs in.
        Visitor user(login + "/a?t=${{t}}", Redirects::Read);
        CHECK_EQUAL(user.fire(goodLogin), loggingIn);
        CHECK_EQUAL(user.fire({bounce}).size(), 1);
        CHECK_EQUAL(user.fire(goodLogin), loggingIn);
    }
}

void TestHttpConversation::renewsTheJarInTime()
{
    Visitor visitor(login + "/a", Redirects::Follow);
    visitor.fire(goodLogin);
    for (int recipe = 1; recipe < Conversation::recipesPerLogin; ++recipe)
        CHECK_EQUAL(visitor.fire().size(), 1);
    CHECK_EQUAL(visitor.fire(goodLogin).front(), "GET /app/login");
}

void TestHttpConversation::remembersCookiesAndCaptures()
{
    Visitor visitor(login + "/a <<form=form", Redirects::Follow);
    visitor.fire({page("<input name=t value=login-token>"), redirect("home", "id=login-cookie")});
    visitor.fire({page("<form><input name=state value=k3j9x><input name=page value=Welcome></form>")});
    CHECK_EQUAL(visitor.secrets.mask("sesame, login-token, login-cookie, k3j9x, Welcome"),
                "[redacted], [redacted], [redacted], [redacted], Welcome");
}

void TestHttpConversation::loginFails_data()
{
    QTest::addColumn<QString>("directive");
    QTest::addColumn<int>("status");
    QTest::addColumn<QString>("body");
    QTest::addColumn<QString>("cause");
    QTest::newRow("error") << "" << 403 << ""
                           << "was answered 403";
    QTest::newRow("form again") << "" << 200 << "<input type=PASSWORD>"
                                << "still asks for a password";
    QTest::newRow("refused") << "    @refuse text Wrong\n"
                             << 200 << "Wrong"
                             << "does not accept";
    QTest::newRow("not accepted") << "    @accept /home\n"
                                  << 200 << ""
                                  << "does not accept";
}

void TestHttpConversation::loginFails()
{
    QFETCH(QString, directive);
    QFETCH(int, status);
    QFETCH(QString, body);
    QFETCH(QString, cause);
    Visitor visitor(login + directive + "/a", Redirects::Follow);
    CHECK_EQUAL(visitor.fire({goodLogin[0], {status, {}, body.toStdString()}}).size(), 2);
    CHECK_CONTAINS(visitor.conversation.loginFailure().value_or(""), cause.toStdString());
    CHECK_EQUAL(visitor.fire({page("no form")}).size(), 1);
    CHECK_CONTAINS(visitor.conversation.loginFailure().value_or(""), "input:t found nothing");
    CHECK_EQUAL(visitor.fire(goodLogin).size(), 4);
    QVERIFY(!visitor.conversation.loginFailure());
}

void TestHttpConversation::keysAndJudgesRedirects_data()
{
    QTest::addColumn<QString>("request");
    QTest::addColumn<QString>("location");
    QTest::addColumn<QString>("judged");
    const auto row = [](const char* name, const QString& request, const char* location, const char* judged) {
        QTest::newRow(name) << request << location << judged;
    };
    const QString save = "POST /Edit.jsp page=${page}&text=x";
    const QString declared = save + "\n  @accept /Wiki.jsp";
    row("saved", declared, "Wiki.jsp?page=ndws", "/Wiki.jsp accepted");
    row("capitalised", declared, "/app/Wiki.jsp?page=Ndws", "/Wiki.jsp accepted");
    row("absolute, with a session", declared, "http://localhost/app/Wiki.jsp;jsessionid=A1?page=Ndws",
        "/Wiki.jsp accepted");
    row("capitalised beyond ASCII", "POST /Edit.jsp page=été", "Wiki.jsp?page=%C3%89t%C3%A9",
        "/Wiki.jsp accepted by guess");
    row("any parameter name", declared, "Wiki.jsp?title=Ndws", "/Wiki.jsp accepted");
    row("an id", declared, "Wiki.jsp?id=17", "/Wiki.jsp?id=17 accepted");
    row("conflict", declared, "PageModified.jsp?page=Ndws", "/PageModified.jsp refused");
    row("constant", declared, "Wiki.jsp?page=SessionExpired", "/Wiki.jsp?page=SessionExpired refused");
    row("bare key", declared, "login?error", "/login?error refused");
    row("other origin", declared, "http://sso.invalid/in?state=1", "http://sso.invalid/in refused");
    row("echo of an empty value", "POST /Edit.jsp page=\n  @accept /Wiki.jsp", "Wiki.jsp?page=", "/Wiki.jsp accepted");
    row("empty, and no echo", "POST /login page=", "login?error=", "/login?error= refused by guess");
    row("guessed saved", save, "Wiki.jsp?page=Ndws", "/Wiki.jsp accepted by guess");
    row("guessed conflict", save, "PageModified.jsp?page=Ndws", "/PageModified.jsp refused by guess");
    row("guessed constant", save, "Wiki.jsp?page=SessionExpired", "/Wiki.jsp?page=SessionExpired refused by guess");
    row("only refusals declared", save + "\n  @refuse /busy", "login", "/login accepted");
    row("echo in the path", save + "\n  @accept /wiki/*", "wiki/Ndws", "/wiki/* accepted");
    row("path that the body spells out", "POST /save next=%2Faccount", "account", "/account accepted by guess");
    row("path that is declared", save + "\n  @accept /ndws/home", "ndws/home", "/ndws/home accepted");
    row("echo inside a word of the route", "POST /sendws p=${page}", "wiki/ndws", "/wiki/* accepted by guess");
    row("echo of JSON", "PUT /page {\"name\": ${page}}\n  @json", "view?p=ndws", "/view accepted by guess");
    row("echo of the URL", "/Wiki.jsp?page=${page}", "login?next=%2Fapp%2FWiki.jsp%3Fpage%3Dndws", "/login");
    row("a read is no write", "/Wiki.jsp?page=${page}", "Login.jsp?redirect=Ndws", "/Login.jsp");
    row("logout", "POST /logout", "login", "/login accepted by guess");
    row("token", save, "done?key=0a1b2c3d4e5f6a7b8c9d", "/done?key=* accepted by guess");
}

void TestHttpConversation::keysAndJudgesRedirects()
{
    QFETCH(QString, request);
    QFETCH(QString, location);
    Visitor visitor("$page = ndws\n" + request, Redirects::Read);
    visitor.fire({redirect(location.toStdString())});
    const Arguments verdicts{"", " accepted", " refused", " unknown"};
    const auto& outcome = visitor.last;
    QTEST(qt(outcome.destination + verdicts.at(static_cast<size_t>(outcome.verdict))
             + (outcome.guessed ? " by guess" : "")),
          "judged");
}

void TestHttpConversation::judgesWritesByTheirPage()
{
    const QString write = "POST /a x=1\n  @accept text Saved";
    const auto verdictOf = [&](Redirects redirects, const std::vector<Response>& responses) {
        Visitor visitor(write, redirects);
        visitor.fire(responses);
        return visitor.last.verdict;
    };
    QCOMPARE(verdictOf(Redirects::Follow, {redirect("b"), page("Saved!")}), Verdict::Accepted);
    QCOMPARE(verdictOf(Redirects::Follow, {redirect("b"), page("Sorry")}), Verdict::Refused);
    QCOMPARE(verdictOf(Redirects::Read, {redirect("b")}), Verdict::Unknown);
    QCOMPARE(verdictOf(Redirects::Read, {Response{422}}), Verdict::None); // that is not silent
}

QTEST_GUILESS_MAIN(TestHttpConversation)
#include "tst_http_conversation.moc"
