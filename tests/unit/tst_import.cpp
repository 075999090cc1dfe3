#include "ImportSupport.h"
#include "grammar/Encoding.h"
#include "http/Conversation.h"
#include "import/CallParser.h"
#include "import/Drafting.h"

using namespace basquin;
using namespace basquin::test;

namespace {

std::string filled(std::string text, const std::string& token)
{
    std::string escaped = token;
    replaceAll(escaped, "/", "&#47;");
    replaceAll(text, "%HTML%", escaped);
    replaceAll(text, "%URL%", percentEncoded(token));
    replaceAll(text, "%RAW%", token);
    return text;
}

// The last request of the last entry, when every request before it gets this response.
Request replayed(const Draft& draft, const Response& response)
{
    const Grammar grammar = grammarOf(qt(draft.text));
    Random random(1);
    SecretMasker secrets;
    Conversation conversation(*parseOrigin(site), {}, Conversation::Redirects::Follow, secrets);
    conversation.start(drawRecipe(grammar, grammar.entries.back(), random));
    Request last;
    while (const Request* request = conversation.next()) {
        last = *request;
        conversation.receive(response);
    }
    return last;
}

// Whether the draft's one entry can send exactly this.
bool canSend(const Draft& draft, const Pairs& fields)
{
    const Grammar grammar = grammarOf(qt(draft.text));
    Sampler sampler(grammar, 1);
    for (int draws = 0; draws < 2000; ++draws) {
        const Recipe recipe = sampler.next();
        if (formFields(render(*recipe.steps.back(), recipe, {}).value().body) == fields)
            return true;
    }
    return false;
}

} // namespace

class TestImport : public QObject {
    Q_OBJECT

private slots:
    void aTokenIsCapturedWhateverItsEscaping_data();
    void aTokenIsCapturedWhateverItsEscaping();
    void hiddenFieldsWithRandomNamesGoAsAWhole();
    void aShortIdComesFromTheRedirectOfItsWrite();
    void aBrowsersRecordingHasItsLoginFirstAndNoSecret();
    void secretsBecomeVariables();
    void noSecretIsWrittenHoweverItIsSpelled();
    void anUntickedRequestGivesNoValue();
    void aWithheldChoiceLeavesItsRowsSequencesWhole();
    void valuesSurvive_data();
    void valuesSurvive();
    void likeUrlsFold();
    void otherOriginsAreCountedAndCanBeChosen();
    void openApiGivesBodiesThatFitTheSchema();
    void openApiOffersWhatDestroysAsComments();
    void aDescriptionWithNothingHarmlessIsStillAGrammar();
    void whatWasRecordedIsSentThoughItDeletes();
    void aMistakeNamesItsPlace_data();
    void aMistakeNamesItsPlace();
};

void TestImport::aTokenIsCapturedWhateverItsEscaping_data()
{
    QTest::addColumn<QString>("header");
    QTest::addColumn<QString>("page");
    QTest::addColumn<QString>("sent"); // target, header and body
    QTest::newRow("hidden input")
        << ""
        << "<form method=post action=/save><input type=hidden name=_csrf value='%HTML%'></form>"
        << "/save||_csrf=%URL%";
    QTest::newRow("meta") << ""
                          << "<head><meta name=_csrf content=\"%HTML%\"></head>"
                          << "/save|%RAW%|a=1";
    QTest::newRow("data attribute") << ""
                                    << "<head data-crumb-value=\"%HTML%\"></head>"
                                    << "/save||crumb=%URL%";
    QTest::newRow("cookie") << "Set-Cookie: XSRF-TOKEN=%RAW%; Path=/"
                            << "<p>"
                            << "/save|%RAW%|a=1";
    QTest::newRow("JSON") << "Content-Type: application/json"
                          << R"({"data": {"token": "%RAW%"}})"
                          << R"(/save||{"token":"%RAW%"})";
    QTest::newRow("script") << ""
                            << "<script>var nonce = '%RAW%';</script>"
                            << "/save||nonce=%URL%";
    QTest::newRow("form's action") << ""
                                   << "<form method=post action='/save?nonce=%URL%'><input name=a></form>"
                                   << "/save?nonce=%URL%||a=1";
}

// In another session, the draft must send that session's token.
void TestImport::aTokenIsCapturedWhateverItsEscaping()
{
    QFETCH(QString, header);
    QFETCH(QString, page);
    QFETCH(QString, sent);
    const auto responseWith = [&](const std::string& token) {
        Response response{200, {{"Server", "test"}}, filled(page.toStdString(), token)};
        if (!header.isEmpty())
            response.headers.emplace_back(header.section(": ", 0, 0).toStdString(),
                                          filled(header.section(": ", 1).toStdString(), token));
        return response;
    };
    const std::string recorded = "q7Zk/9fB2+xW1mPa4Tt8Lc==";
    const std::string fresh = "N3vR8+e5Hy/0sJd6Ug2oKw==";
    const QStringList parts = sent.split('|');
    Request write{"POST", filled(parts[0].toStdString(), recorded), {}, filled(parts[2].toStdString(), recorded)};
    if (!parts[1].isEmpty())
        write.headers.emplace_back("X-CSRF-TOKEN", recorded);
    const Draft draft = draftOf(
        harOf({entryOf({"GET", "/form"}, responseWith(recorded)), entryOf(write, {200, {{"Server", "test"}}})}));
    QVERIFY2(!contains(draft.text, "q7Zk") && draft.environment.empty(), draft.text.c_str());

    const Request again = replayed(draft, responseWith(fresh));
    const Response headers{0, again.headers};
    CHECK_EQUAL(again.method, "POST");
    CHECK_CONTAINS(
        parts[1].isEmpty() ? percentDecoded(again.target + again.body, false) : *headers.header("X-CSRF-TOKEN"), fresh);
}

void TestImport::hiddenFieldsWithRandomNamesGoAsAWhole()
{
    const auto page = [](const std::string& name, const std::string& value) {
        return Response{200,
                        {{"Server", "test"}},
                        "<form id=edit method=post action=save><input type=hidden name=" + name + " value=" + value
                            + "><input name=title></form>"};
    };
    const Draft draft =
        draftOf(harOf({entryOf({"GET", "/edit"}, page("kqzwxa", "-1871")),
                       entryOf({"POST", "/save", {}, "kqzwxa=-1871&title=Hello"}, {200, {{"Server", "test"}}})}));
    CHECK_CONTAINS(replayed(draft, page("ptmvre", "4402")).body, "ptmvre=4402&title=");
}

void TestImport::aShortIdComesFromTheRedirectOfItsWrite()
{
    const Response done{200, {{"Server", "test"}}};
    const Draft draft = draftOf(harOf({entryOf({"POST", "/owners", {}, "name=Ann"}, {302, {{"Location", "/owners/7"}}}),
                                       entryOf({"POST", "/owners/7/pets", {}, "name=Rex"}, done),
                                       entryOf({"POST", "/vets/7/visits", {}, "note=Hi"}, done)}));
    CHECK_CONTAINS(draft.text, " <<ownerId=location:owners/([^/?;]+)\n");
    CHECK_CONTAINS(draft.text, "POST /owners/${{ownerId}}/pets ");
    QVERIFY2(!contains(draft.text, "/vets/${{"), draft.text.c_str());
}

void TestImport::aBrowsersRecordingHasItsLoginFirstAndNoSecret()
{
    const Draft draft = *importFile(inSource("tests/fixtures/shop.har"));
    const Grammar grammar = grammarOf(qt(draft.text));
    CHECK_EQUAL(grammar.login->steps.back()->method, "POST");
    QVERIFY(draft.text.find("@login") < draft.text.find("@sequence"));
    CHECK_EQUAL(draft.environment, Json{"APP_PASSWORD"});
    CHECK_CONTAINS(draft.text, "6 requests for static assets");
    QVERIFY2(!contains(draft.text, "demo-password") && !contains(draft.text, "JSESSIONID")
                 && !contains(draft.text, "shop.css"),
             draft.text.c_str());
}

void TestImport::secretsBecomeVariables()
{
    const Draft draft =
        draftOf(R"(curl 'http://shop.test/api?api_key=hunter-one' -H 'Authorization: Bearer hunter-two' \
            -b 'sid=hunter-three; _ga=hunter-four' --json '{"user": {"password": "hunter-five"}}'
            curl -u me:hunter-six http://shop.test/xml -H 'Content-Type: text/xml' -d '<a><password>hunter-seven</password></a>'
            curl http://me:hunter-eight@shop.test/plain)");
    QVERIFY2(!contains(draft.text, "hunter"), draft.text.c_str());
    CHECK_EQUAL(draft.environment,
                Json{"APP_API_KEY", "APP_AUTHORIZATION", "APP_BASIC2_PASSWORD", "APP_BASIC2_USER", "APP_BASIC_PASSWORD",
                     "APP_BASIC_USER", "APP_COOKIE_SID", "APP_PASSWORD"});
}

void TestImport::noSecretIsWrittenHoweverItIsSpelled()
{
    for (const char* source :
         {"curl http://shop.test/a -H 'X-Token: Bearer hunter1a2b3c4d'",
          "curl http://shop.test/a -H 'X-User: Bearer hunter1a2b3c4d'",
          "curl http://shop.test/a -H 'X-Session: Token hunter1a2b3c4d'",
          "curl http://shop.test/a -H 'Content-Type: text/xml' -d '<a><password>$hunter1</password></a>'",
          R"({"item": [{"request": {"url": {"raw": "http://shop.test/invites/:token", "host": ["shop", "test"],
              "path": ["invites", ":token"], "variable": [{"key": "token", "value": "hunter1a2b3c4d"}]}}}]})"}) {
        const Draft draft = draftOf(source);
        QVERIFY2(!contains(draft.text, "hunter") && contains(draft.text, "${env:"), draft.text.c_str());
    }
}

void TestImport::anUntickedRequestGivesNoValue()
{
    importing::Recording recording;
    for (const char* body : {"item=tent", "item=stove"}) {
        recording.calls.push_back(importing::parseCall("POST", site + "/cart",
                                                       {{"Content-Type", "application/x-www-form-urlencoded"}}, body));
    }
    recording.calls.back().unwanted = true;
    const std::string text = importing::draftGrammar(recording, {})->text;
    QVERIFY2(contains(text, "tent") && !contains(text, "stove"), text.c_str());
}

void TestImport::aWithheldChoiceLeavesItsRowsSequencesWhole()
{
    const Draft draft = draftOf(R"(openapi: 3.0.3
paths:
  /pets:
    post:
      requestBody:
        content:
          application/json:
            schema: {required: [status], properties: {status: {enum: [available, deleted]}}}
      responses:
        "201": {content: {application/json: {schema: {properties: {id: {type: integer}}}}}}
  /pets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    delete: {}
)");
    const Grammar grammar = grammarOf(qt(draft.text));
    const auto createsAndDeletes = [](const Entry& entry) {
        return entry.steps.front()->method == "POST" && entry.steps.back()->method == "DELETE";
    };
    QVERIFY2(std::ranges::any_of(grammar.entries, createsAndDeletes), draft.text.c_str());
}

void TestImport::valuesSurvive_data()
{
    QTest::addColumn<QString>("text");
    const std::string body = "note=it%27s+100%25+%24%7Bx%7D+%7C+%23+%3C%3Cy%21&to=%40%C3%A9";
    Json chrome = entryOf({"POST", "/save", {{":authority", "shop.test"}}}, {200});
    chrome["request"]["postData"] = {
        {"mimeType", "application/x-www-form-urlencoded"},
        {"params", headersOf({{"note", "it%27s+100%25+%24%7Bx%7D+%7C+%23+%3C%3Cy%21"}, {"to", "%40%C3%A9"}})}};
    Json firefox = chrome;
    firefox["request"]["postData"]["params"] = headersOf(formFields(body));
    firefox["time"] = nullptr;
    const Json cached{{"request", {{"method", "GET"}, {"url", site + "/cached"}}}, {"response", {{"status", 0}}}};
    QTest::newRow("Chrome") << qt(harOf({chrome}, "WebInspector"));
    QTest::newRow("Firefox") << qt(harOf({firefox}));
    QTest::newRow("Safari") << qt(harOf({cached, entryOf({"POST", "/save", {}, body}, {200})}, "WebKit Web Inspector"));
    QTest::newRow("bash") << R"(curl 'http://shop.test/save' \
  --data-raw $'note=it\'s+100%25+${x}+|+%23+<<y\u0021&to=@é')";
    QTest::newRow("Windows") << R"(curl ^"http://shop.test/save^" ^
  --data-raw ^"note=it's+100^%^25+^$^{x^}+^|+^%^23+^<^<y^!^&to=^@é^")";
}

void TestImport::valuesSurvive()
{
    QFETCH(QString, text);
    const Draft draft = draftOf(text.toStdString());
    QVERIFY2(canSend(draft, {{"note", "it's 100% ${x} | # <<y!"}, {"to", "@é"}}), draft.text.c_str());
}

void TestImport::likeUrlsFold()
{
    std::string log;
    for (const char* request : {"GET /shop/item/1042?sku=AB-12", "GET /shop/item/77?sku=XY-907",
                                "GET /shop/item/5;jsessionid=0A1B?sku=CD-3", "GET /shop/about", "GET /shop/app.css"})
        log += "::1 - - [26/Dec/2026:06:00:00 +0000] \"" + std::string(request) + " HTTP/1.1\" 200 512\n";
    const Draft draft = draftOf(log + "a line of something else\n", {"", "/shop"});
    const Grammar grammar = grammarOf(qt(draft.text));
    CHECK_EQUAL(grammar.entries.size(), 2);
    CHECK_EQUAL(grammar.entries.front().name, "GET /item/${item}?sku=${sku}");
    CHECK_CONTAINS(draft.text, "~[A-Z]{2}-[0-9]{1,3}");
    CHECK_CONTAINS(draft.text, "1 request for static assets");
    CHECK_CONTAINS(draft.text, "the first being line 6");
}

void TestImport::otherOriginsAreCountedAndCanBeChosen()
{
    const std::string har = harOf({entryOf({"GET", "/"}, {200}), entryOf({"GET", "/a"}, {200}),
                                   entryOf({"GET", "https://ads.test/track"}, {200})});
    CHECK_CONTAINS(draftOf(har).text, "1 request to other origins");
    QCOMPARE(sampleOf(grammarOf(qt(draftOf(har, {"https://ads.test", ""}).text)), 1), "GET /track");
}

void TestImport::openApiGivesBodiesThatFitTheSchema()
{
    const Draft draft = draftOf(R"(openapi: 3.0.3
servers: [{url: "https://shop.test/v1"}]
security: [{key: []}]
paths:
  /pets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
components:
  securitySchemes: {key: {type: apiKey, in: header, name: X-Api-Key}}
  schemas:
    Pet:
      properties:
        kind: {type: string, enum: [cat, "7"]}
        tame: {type: boolean}
        parent: {$ref: "#/components/schemas/Pet"}
)");
    CHECK_EQUAL(draft.environment, Json{"APP_X_API_KEY"});
    const Grammar grammar = grammarOf(qt(draft.text));
    std::set<Json> kinds;
    for (Sampler sampler(grammar, 1); kinds.size() < 2;) {
        const Recipe recipe = sampler.next();
        const Request request = render(*recipe.steps.front(), recipe, {}).value();
        QVERIFY(request.method == "POST" && request.target.starts_with("/v1/pets/"));
        QVERIFY(Json::parse(request.body).at("tame").is_boolean());
        kinds.insert(Json::parse(request.body).at("kind"));
    }
    CHECK_EQUAL(kinds, Json{"7", "cat"});
}

void TestImport::openApiOffersWhatDestroysAsComments()
{
    const Draft draft = draftOf(R"(openapi: 3.0.3
paths:
  /pets:
    get:
      summary: List deleted pets too
      parameters:
        - {name: mode, in: query, required: true, schema: {enum: [purge, list]}}
        - {name: removeOld, in: query, schema: {type: boolean}}
    post:
      requestBody:
        content:
          application/json:
            schema:
              required: [wipe]
              properties: {id: {const: 1}, name: {const: Rex}, wipe: {type: boolean}, removeTags: {const: all}}
  /pets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {const: 1}}]
    get: {}
    put: {}
    patch: {}
    delete: {}
  /pets/{id}/retire: {post: {operationId: deletePet}}
  /cache/clear: {get: {}}
)");
    const auto requestsOf = [](const std::string& text) {
        const QStringList lines = sampleOf(grammarOf(qt(text)), 300).split('\n');
        return std::set<QString>(lines.begin(), lines.end());
    };
    QCOMPARE(requestsOf(draft.text),
             std::set<QString>({"GET /pets?mode=list", "GET /pets/1", R"(POST /pets {"name":"Rex","wipe":false})"}));
    CHECK_CONTAINS(joined(draft.notes, " "), "that may delete or overwrite data");

    const QString opened = qt(draft.text).replace(QRegularExpression("(?m)^#(?! \\w)"), "");
    const auto all = requestsOf(opened.toStdString());
    for (const char* request :
         {"DELETE /pets/1", "PUT /pets/1", "PATCH /pets/1", "GET /cache/clear", "POST /pets/sample/retire",
          "GET /pets?mode=purge", "GET /pets?mode=list&removeOld=true",
          R"(POST /pets {"id":1,"name":"Rex","removeTags":"all","wipe":true})"})
        QVERIFY2(all.contains(request), qPrintable(request + ("\n" + opened)));
}

void TestImport::aDescriptionWithNothingHarmlessIsStillAGrammar()
{
    const Draft draft = draftOf("openapi: 3.0.3\npaths: {/all: {delete: {}}}");
    QCOMPARE(sampleOf(grammarOf(qt(draft.text)), 2), "GET /\nGET /");
    CHECK_CONTAINS(draft.text, "\n#DELETE /all\n");
}

void TestImport::whatWasRecordedIsSentThoughItDeletes()
{
    QCOMPARE(sampleOf(grammarOf(qt(draftOf("curl -X DELETE http://shop.test/cart").text)), 1), "DELETE /cart");
}

void TestImport::aMistakeNamesItsPlace_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("message");
    QTest::newRow("empty") << "\n \n"
                           << "there is nothing in it";
    QTest::newRow("cut short") << "{\"log\": {\n\"entries\": [{"
                               << "line 2, column";
    QTest::newRow("no URL") << R"({"log": {"entries": [{"request": {}}]}})"
                            << "entry 1 has no request.url";
    QTest::newRow("other JSON") << "{\"a\": 1}"
                                << "neither log.entries";
    QTest::newRow("open quote") << "curl http://a.test\ncurl 'http://a.test/b"
                                << "line 2";
    QTest::newRow("body in a file") << "curl -d @/etc/hostname http://a.test"
                                    << "which is not read";
    QTest::newRow("PowerShell") << "Invoke-WebRequest -Uri http://a.test"
                                << "choose Copy as cURL";
    QTest::newRow("Swagger") << R"({"swagger": "1.2", "paths": {}})"
                             << "nor swagger: 2.0";
    QTest::newRow("YAML") << "openapi: 3.0.0\npaths:\n  - a\n b: ["
                          << "line 4";
    QTest::newRow("prose") << "\nhello"
                           << "line 2: this is not a HAR file";
}

void TestImport::aMistakeNamesItsPlace()
{
    QFETCH(QString, text);
    QFETCH(QString, message);
    const auto draft = importText(text.toStdString());
    QVERIFY(!draft);
    CHECK_CONTAINS(draft.problem().message, message.toStdString());
}

QTEST_GUILESS_MAIN(TestImport)
#include "tst_import.moc"
