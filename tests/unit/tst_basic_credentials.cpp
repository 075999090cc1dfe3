#include "GrammarSupport.h"
#include "grammar/TypedSecrets.h"
#include "http/Conversation.h"
#include "report/FindingExport.h"
#include "support/Checks.h"
#include "support/ScriptedServer.h"

using namespace basquin;
using namespace basquin::test;

namespace {

const Environment variables{{"WHO", "clerk"},
                            {"WORD", "é $(x) 'and: a tail that is long enough for base64 to break its line in two"},
                            {"READY", "Y2xlcms6c2VzYW1l"},
                            {"WHOLE", "basic clerk:sesame"}};

Recipe recipeWith(const QString& authorization)
{
    const Grammar grammar = grammarOf("@header Authorization: " + authorization + "\n/a");
    return Sampler(grammar, 1).next();
}

std::string sentBy(const Recipe& recipe, SecretMasker& secrets)
{
    Conversation conversation(*parseOrigin("http://shop.test"), variables, Conversation::Redirects::Follow, secrets);
    conversation.start(recipe);
    return *Response{0, conversation.next()->headers}.header("Authorization");
}

} // namespace

class TestBasicCredentials : public QObject {
    Q_OBJECT

private slots:
    void theEngineAndTheScriptSendTheSame_data()
    {
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("sent");
        const auto row = [](const char* written, const QString& sent) { QTest::newRow(written) << written << sent; };
        row("Basic ${env:WHO}:${env:WORD}",
            "Basic " + QString(QByteArray::fromStdString("clerk:" + variables.at("WORD")).toBase64()));
        row("Basic clerk:sesame", "Basic Y2xlcms6c2VzYW1l");
        row("Basic ${env:READY}", "Basic Y2xlcms6c2VzYW1l");
        row("${env:WHOLE}", "basic Y2xlcms6c2VzYW1l");
        row("Bearer ${env:WHO}:1", "Bearer clerk:1");
    }

    void theEngineAndTheScriptSendTheSame()
    {
        QFETCH(QString, written);
        Finding finding = makeFinding(Kind::Latency, "GET /a", 1);
        finding.recipe = recipeWith(written);
        SecretMasker secrets;
        QTEST(qt(sentBy(finding.recipe, secrets)), "sent");

        const ScriptedServer server([](const auto& peer) { peer.respond(200, "", peer.head); });
        Pairs environment(variables.begin(), variables.end());
        environment.emplace_back("no_proxy", "*");
        const Ended ended =
            Process("bash", {scratchFile("copied.sh", curlScript(finding, server.url()))}, environment).wait();
        CHECK_EXIT(ended, 0);
        QTEST(qt(Regex("\nAuthorization: ([^\r]*)").find(ended.out).value_or("")), "sent");
    }

    void theyAreShownAsPlaceholdersAndMaskedWhenEchoed()
    {
        const Recipe recipe = recipeWith("Basic ${env:WHO}:${env:WORD}");
        CHECK_EQUAL(describeWithHeaders(recipe).front(),
                    "GET /a\n  @header Authorization: Basic ${env:WHO}:${env:WORD}");
        SecretMasker secrets;
        const std::string sent = sentBy(recipe, secrets);
        CHECK_EQUAL(secrets.mask("refused " + sent + " again"), "refused Basic [redacted] again");
    }

    void aTypedPasswordIsASecretByItself()
    {
        TypedSecrets typed;
        typed.add(recipeWith("Basic ${env:WHO}:${env:WORD}"));
        QVERIFY(typed.empty());
        typed.add(recipeWith("Basic clerk:sesame"));
        CHECK_EQUAL(typed.values(), std::set<std::string>{"clerk:sesame", "sesame"});
    }
};

QTEST_GUILESS_MAIN(TestBasicCredentials)
#include "tst_basic_credentials.moc"
