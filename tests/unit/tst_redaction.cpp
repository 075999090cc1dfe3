#include "GrammarSupport.h"
#include "grammar/Encoding.h"
#include "http/Redaction.h"
#include "store/StoreWriter.h"
#include "support/Checks.h"
#include "support/ScriptedCampaign.h"

#include <filesystem>

using namespace basquin;
using namespace basquin::test;

namespace {

const std::string typedGrammar = "POST /signup user=ann&password=Typedzq7&again=Typedzq7\n";

void echoesThePassword(const Call& call)
{
    const std::string password = call.parameter("password").value_or("");
    if (password != "Typedzq7")
        return;
    call.throws("java.lang.IllegalStateException");
    call.cost.exception->message = "weak: " + uppered(password);
    call.response.body = QByteArray::fromStdString("ann:" + password).toBase64().toStdString();
}

// Everything that a report or the window can show of it.
std::string shownOf(const StoredCampaign& campaign)
{
    std::string text = summaryText(campaign.summary, campaign.findings);
    for (const Finding& finding : campaign.findings)
        text += finding.response + finding.recipe.entry + finding.recipe.steps.front()->route;
    return lowered(text);
}

} // namespace

class TestRedaction : public QObject {
    Q_OBJECT

private slots:
    void typedSecrets_data()
    {
        QTest::addColumn<QString>("grammar");
        QTest::addColumn<QString>("request");
        QTest::addColumn<QString>("values");
        const auto row = [](const char* grammar, const char* request, const char* values) {
            QTest::newRow(QByteArray(grammar).simplified()) << grammar << request << values;
        };
        row("POST /admin j_username=ann&j_password=admin", "POST /admin j_username=ann&j_password=[redacted]", "admin");
        row("/a?api_key=k%2F1&page=2", "GET /a?api_key=[redacted]&page=2", "k%2F1");
        row("POST /a pwd=sesame&repeat=sesame", "POST /a pwd=[redacted]&repeat=[redacted]", "sesame");
        row("$p = one1 | two2 | <long>\nPOST /a password=${p}", "POST /a password=[redacted]", "one1 two2");
        row("POST /a {\"a\": 1, \"password\": \"x\\\"y z\"}\n @json", R"(POST /a {"a": 1, "password": "[redacted]"})",
            "x\\\"y z");
        row("$b = {\"pin\": 4711}\nPOST /a ${raw:b}\n @json", R"(POST /a {"pin": [redacted]})", "4711");
        row("POST /a <w:Password t=\"1\">abc</w:Password>\n @header Content-Type: text/xml",
            "POST /a <w:Password t=\"1\">[redacted]</w:Password>", "abc");
        row("/a?from=ftp://ann:pw1@files.example/", "GET /a?from=ftp://ann:[redacted]@files.example/", "pw1");
        row("/a\n @header Authorization: Basic YW5uOnNlc2FtZQ==", "GET /a", "YW5uOnNlc2FtZQ== sesame");
        row("@header X-Auth-Token: t0ken\n@header Cookie: sid=c00kie99; lang=en\n/a", "GET /a", "c00kie99 t0ken");
        row("$p = ~x{3}\n/a?password=${p}&showPassword=true&token=1&pass=${env:P}",
            "GET /a?password=xxx&showPassword=true&token=1&pass=${env:P}", "");
    }

    void typedSecrets()
    {
        QFETCH(QString, grammar);
        const Grammar parsed = grammarOf(grammar);
        TypedSecrets typed;
        typed.add(parsed);
        const auto values = typed.values();
        QTEST(qt(joined({values.begin(), values.end()}, " ")), "values");
        const Recipe recipe = Sampler(parsed, 1).next();
        QTEST(qt(typed.maskedRequest(describe(recipe).front())), "request");

        const Recipe concealed = typed.concealed(recipe);
        QCOMPARE(concealed.fingerprint(), recipe.fingerprint());
        const Request request = *render(*concealed.steps.front(), concealed, {});
        const std::string sent =
            jsonText(request.headers) + splitOnce(request.target, '?').second.data() + request.body;
        for (const std::string& value : values)
            QVERIFY2(!contains(sent, value), sent.c_str());
    }

    void aTypedPasswordIsShownNowhereAndStillReplays()
    {
        ScriptedCampaign campaign(typedGrammar);
        campaign.target.on("/signup", echoesThePassword);
        CHECK_EQUAL(campaign.run(), 1);
        const Finding& finding = campaign.finding(Kind::ServerError);
        CHECK_EQUAL(finding.route, "POST /signup user=ann&password=[redacted]&again=[redacted]");
        CHECK_EQUAL(finding.id, makeFinding(finding.kind, std::string(trimmed(typedGrammar)), 1, finding.cause).id);
        for (const std::string& text :
             {lowered(contentsOf(campaign.settings.folder + "/summary.json")), shownOf(campaign.stored()),
              shownOf({{}, campaign.result.summary, campaign.result.findings})})
            QVERIFY2(contains(text, "weak: [redacted]") && !contains(text, "typedzq") && !contains(text, "vhlwzwr6"),
                     text.c_str());

        ScriptedTarget again;
        again.on("/signup", echoesThePassword);
        CHECK_EQUAL(campaign.replay(Kind::ServerError, again), "still happens");
    }

    void anOlderFolderIsMaskedWhenItIsRead()
    {
        const Grammar grammar = grammarOf(qt(typedGrammar));
        const std::string route = grammar.entries.front().name;
        Finding finding = makeFinding(Kind::ServerError, route, 1);
        finding.recipe = Sampler(grammar, 1).next();
        finding.setFact("Message", "weak: Typedzq7");
        Summary summary{.redirectTargets = {{"/bad?Typedzq7", 1}}, .warnings = {route + " was never served."}};
        summary.routes = {{.route = route,
                           .slowestInput = {route},
                           .destinations = {{"/bad?Typedzq7", 1, 0, 0, false, route, "/bad?Typedzq7"}}}};
        const std::string folder = scratchPath("older");
        const auto writer = StoreWriter::create(folder, {.grammar = grammar.sources}, summary);
        (*writer)->put(summary, {finding});
        (*writer)->close();

        CHECK_CONTAINS(shownOf(*readCampaignToResend(folder)), "typedzq7");
        const std::string shown = shownOf(*readCampaign(folder));
        QVERIFY2(!contains(shown, "typedzq") && contains(shown, finding.id), shown.c_str());
    }

    void whatTheTargetEchoesReachesNoFile()
    {
        ScriptedCampaign campaign("$id = 1\n@header X-Key: ${env:KEY}\n@sequence s\n /form <<t=input:t\n"
                                  " POST /use?id=${id} t=${{t}}\n /away");
        campaign.settings.environment = {{"KEY", "Envirzq7/x"}};
        campaign.target.on("/form", [](const Call& call) {
            call.response.headers.emplace_back("Set-Cookie", "sid=Cookiezq42");
            call.response.body = "<input name=t value=Capturzq42><a href='/use?id=Cookiezq42'>";
        });
        campaign.target.on("/use", [](const Call& call) {
            call.throws("java.lang.IllegalStateException");
            call.cost.exception->message = percentEncoded(call.header("X-Key")) + " " + call.header("Cookie");
            call.equals(call.parameter("Capturzq42"), "Envirzq7/x");
            call.response.body = uppered(call.parameter("t").value_or(""));
        });
        campaign.target.on("/away", [](const Call& call) { call.redirects("/s/Cookiezq42?to=capturzq42"); });
        CHECK_EQUAL(campaign.run(), 1);
        for (const auto& file : std::filesystem::directory_iterator(campaign.settings.folder)) {
            for (const char* secret : {"envirzq", "cookiezq", "capturzq"})
                QVERIFY2(!contains(lowered(contentsOf(file.path())), secret), (file.path() / secret).c_str());
        }
        CHECK_CONTAINS(contentsOf(campaign.settings.folder + "/summary.json"), "[redacted] sid=[redacted]");
    }

    void theLogLosesThePasswordsOfTheJvm()
    {
        TypedSecrets typed;
        typed.addSetting("-Ddb.url=jdbc:h2:mem?password=Optionzq&x=1");
        typed.addSetting("PROFILE=staging");
        qputenv("TEST_DB_SECRET", "Variablezq");
        addSecretsOf({.environment = {{"DB_PASSWORD", "${env:TEST_DB_SECRET}"}}}, typed);
        SecretMasker secrets;
        Redaction(secrets).setTypedSecrets(typed);
        LogMasker log;
        CHECK_EQUAL(log.mask("as Variablezq", secrets), "as [redacted]");
        CHECK_EQUAL(log.mask("staging\nrefused Optionzq", secrets), "staging\nrefused [redacted]");
        CHECK_EQUAL(log.mask("refused Optionzq\nnext", SecretMasker()), "refused [redacted]\nnext");
    }
};

QTEST_GUILESS_MAIN(TestRedaction)
#include "tst_redaction.moc"
