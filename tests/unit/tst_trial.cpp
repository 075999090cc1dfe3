#include "GrammarSupport.h"
#include "support/Checks.h"
#include "support/ScriptedServer.h"
#include "trial/TrialSession.h"

using namespace basquin;
using namespace basquin::test;

namespace {

Response pageOf(const QString& body)
{
    return {200, {{"Content-Type", "text/html"}}, body.toStdString()};
}

// Fires the grammar's line at a server with a token, a cookie and a redirect.
Trial trialOf(const QString& grammarText, int line)
{
    const ScriptedServer server([](const ScriptedServer::Peer& peer) {
        if (peer.target == "/form")
            peer.respond(200, "Set-Cookie: id=7\r\n", "<form><input name=token value=t1><input name=note></form>");
        else if (peer.target == "/save")
            peer.respond(302, contains(peer.body, "token=t1") ? "Location: /saved\r\n" : "Location: /denied\r\n");
        else
            peer.respond(200, {}, "done");
    });
    TrialSession session({});
    const Grammar grammar = grammarOf(grammarText);
    return *session.fire({server.url()}, grammar, recipeAtLine(grammar, line, 1).value(), {}, std::chrono::seconds(30));
}

} // namespace

class TestTrial : public QObject {
    Q_OBJECT

private slots:
    void aLineBelongsToItsBlock();
    void everyHopAndCaptureIsShown();
    void aMissSaysWhatIsThereInstead();
    void aFailedLoginEndsIt();
    void aSelectionBecomesACapture_data();
    void aSelectionBecomesACapture();
    void onlyFieldsThatBindAreOffered();
    void aHeaderOffersItselfOrItsCookie();
};

void TestTrial::aLineBelongsToItsBlock()
{
    const Grammar grammar = grammarOf("$v = a\n/one\n  @header A: b\n@login\n  /in\n@sequence two\n  /a\n"
                                      "# a comment\n\n  /b\n/three");
    std::vector<std::string> entries;
    for (int line = 1; line <= 11; ++line)
        entries.push_back(recipeAtLine(grammar, line, 1).value_or(Recipe()).entry);
    CHECK_EQUAL(joined(entries, ","), ",GET /one,GET /one,@login,@login,two,two,two,two,two,GET /three");
}

void TestTrial::everyHopAndCaptureIsShown()
{
    const Trial trial =
        trialOf("@sequence s\n  /form <<t=input:token\n  POST /save token=${{t}}\n    @accept /saved", 1);
    CHECK_EQUAL(trial.rows.size(), 3);
    CHECK_EQUAL(trial.rows[0].captures.at(0).value, "t1");
    CHECK_CONTAINS(trial.rows[1].requestText, "Cookie: id=7\r\n");
    CHECK_CONTAINS(trial.rows[1].requestText, "\r\n\r\ntoken=t1");
    CHECK_EQUAL(trial.rows[1].exchange->outcome.destination, "/saved");
    QVERIFY(trial.rows[2].exchange->outcome.verdict == Verdict::Accepted);
    QVERIFY(!trial.rows[2].exchange->cost);
    CHECK_CONTAINS(trial.whyUnmeasured, "no valve");
}

void TestTrial::aMissSaysWhatIsThereInstead()
{
    const Trial trial = trialOf("@sequence s\n  /form <<t=input:csrf\n  POST /save token=${{t}}\n  /after", 3);
    CHECK_EQUAL(trial.rows.size(), 3);
    CHECK_EQUAL(trial.rows[0].captures.at(0).whyNot, "no field of the page matches; there are note, token");
    CHECK_EQUAL(trial.rows[1].whyNotSent, "it needs t, which did not bind");
    CHECK_EQUAL(trial.rows[2].exchange->request.target, "/after");
}

void TestTrial::aFailedLoginEndsIt()
{
    const Trial trial = trialOf("@login\n  POST /save token=x\n    @accept /saved\n/after", 4);
    CHECK_CONTAINS(trial.loginFailure.value_or(""), "/denied");
    CHECK_EQUAL(trial.rows.back().whyNotSent, "the login failed");
}

void TestTrial::aSelectionBecomesACapture_data()
{
    QTest::addColumn<QString>("body");
    QTest::addColumn<QString>("selected");
    QTest::addColumn<QString>("source");
    QTest::newRow("input") << "<input value='a&amp;b' name=_csrf>"
                           << "a&amp;b"
                           << "input:_csrf";
    QTest::newRow("meta") << "<meta name=x content=y><meta name=_csrf content=k9>"
                          << "k9"
                          << R"(attr:meta[name="_csrf"]@content)";
    QTest::newRow("action") << "<form id=f action='/go?s=4'>"
                            << "/go?s=4"
                            << "attr:form#f@action";
    QTest::newRow("json string") << R"({"a":[{"t":"x\/y"}]})"
                                 << R"(x\/y)"
                                 << "json:/a/0/t";
    QTest::newRow("json number") << R"({"a/b":417})"
                                 << "417"
                                 << "json:/a~1b";
    QTest::newRow("script") << "<script>var crumb = \"c-5\";</script>"
                            << "c-5"
                            << R"(regex:ar\s+crumb\s+=\s+"([^"]+))";
    QTest::newRow("the grammar's own signs") << "<<a # b 42"
                                             << "42"
                                             << R"(regex:^<\x3ca\s+\x23\s+b\s+(\d+))";
    QTest::newRow("a later twin") << "a the order no. 1, b the order no. 2"
                                  << "2"
                                  << R"(regex:\s+no\.\s+1,\s+b\s+the\s+order\s+no\.\s+(\d+))";
}

void TestTrial::aSelectionBecomesACapture()
{
    QFETCH(const QString, body);
    QFETCH(const QString, selected);
    QFETCH(const QString, source);
    const auto offer =
        offerForBody(pageOf(body), static_cast<size_t>(body.indexOf(selected)), selected.toStdString().size());
    CHECK_EQUAL(offer.value_or(CaptureOffer()).source, source.toStdString());
    const Grammar grammar = grammarOf("/x <<" + qt(offer->name) + "=" + source);
    CHECK_EQUAL(grammar.entries.front().steps.front()->captures.at(0).source, offer->source);
}

void TestTrial::onlyFieldsThatBindAreOffered()
{
    std::vector<std::string> sources;
    for (const CaptureOffer& offer : fieldOffers(pageOf("<form id=a><input name=t value=1></form><form "
                                                        "action=/b><input name=t value=2><input name='x <<y=form'>"
                                                        "</form><input name=loose>")))
        sources.push_back(offer.source);
    CHECK_EQUAL(joined(sources, " "), R"(form:form#a input:t form:form[action="/b"] input:loose)");
}

void TestTrial::aHeaderOffersItselfOrItsCookie()
{
    const Response response{200, {{"Set-Cookie", "XSRF-TOKEN=k; Path=/"}, {"ETag", "e"}, {"ETag", "second"}}};
    CHECK_EQUAL(offerForHeader(response, 0)->source, "cookie:XSRF-TOKEN");
    CHECK_EQUAL(offerForHeader(response, 1)->source, "header:ETag");
    QVERIFY(!offerForHeader(response, 2));
}

QTEST_GUILESS_MAIN(TestTrial)
#include "tst_trial.moc"
