#include "explore/Operands.h"
#include "grammar/GrammarFile.h"
#include "grammar/Patterns.h"
#include "grammar/Slots.h"
#include "import/Import.h"
#include "support/Checks.h"
#include "support/ScriptedCampaign.h"

using namespace basquin;
using namespace basquin::test;

namespace {

using Texts = std::vector<std::string>;

Texts meeting(const std::string& test, const std::string& left, const std::string& right, const std::string& value)
{
    const SecretMasker secrets;
    Random random(1);
    return valuesThatMeet({1, test, left, right}, value, TargetHints(secrets), random);
}

// What is sent when the value is put in place of $v, or "refused".
std::string sentWith(const std::string& request, const std::string& value)
{
    const Grammar grammar = parseGrammarSources({"$v = old\n" + request, {}}).grammar;
    Random random(1);
    Recipe recipe = drawRecipe(grammar, grammar.entries.front(), random);
    return putInvented(recipe, freeSlotsOf(recipe).at(0), value) ? textOfRule(recipe, "v").value_or("") : "refused";
}

// A list that reads up to `cap` of the rows that POST /add has stored.
void serveList(ScriptedCampaign& campaign, int64_t cap)
{
    campaign.target.about.handshake.value().traces = true;
    campaign.target.on("/add", [](const Call& call) { ++call.jvm.state["rows"]; });
    campaign.target.on(
        "/list", [cap](const Call& call) { call.runs("select * from t", 1, std::min(cap, call.jvm.state["rows"])); });
}

} // namespace

class TestSolving : public QObject {
    Q_OBJECT

private slots:
    void operandThatIsTheValueGivesWayToTheOther()
    {
        CHECK_EQUAL(meeting("equal", "abc", "open", "abc"), Texts{"open"});
        CHECK_EQUAL(meeting("equal", "open", "ABC", "abc"), Texts{"open"});
        CHECK_EQUAL(meeting("equal", "def", "open", "abc:def"), Texts{"abc:open"});
        CHECK_EQUAL(meeting("equal", "role_abc", "role_root", "abc"), Texts{"root"});
        CHECK_EQUAL(meeting("equal", "cba", "nepo", "abc"), Texts{"open"});
        CHECK_EQUAL(meeting("equal", "bce", "pqfo", "abd"), Texts{"open"});
        CHECK_EQUAL(meeting("suffix", "abc", ".pdf", "abc").front(), "abc.pdf");
        CHECK_EQUAL(meeting("one-of", "abc", "red\nblue", "abc"), Texts{"red", "blue"});
        CHECK_EQUAL(meeting("equal", "other", "thing", "abc"), Texts());
    }

    void numberMayBeTheValueItsLengthOrACharacter()
    {
        CHECK_EQUAL(valuesAtTheEdge({1, "number", "7", "9007199254740993"}, "7"),
                    Texts{"9007199254740993", "9007199254740994", "9007199254740992"});
        CHECK_EQUAL(valuesAtTheEdge({1, "number", "3", "5"}, "xyz").front(), "xyzde");
        CHECK_EQUAL(valuesAtTheEdge({1, "number", "121", "33"}, "xyz"), Texts{"x!z"});
    }

    void patternGivesValuesThatMatchIt_data()
    {
        QTest::addColumn<QString>("pattern");
        for (const char* pattern : {R"(^[\p{L}]+([ '-][\p{L}]+){0,2}\.?$)", R"((?i)\d{3,}-[^\s@]+?)", "(?:a|b#c)*x|y z",
                                    R"(^\+?[\w.-]{2,300}$)", R"(\$\{(?P<name>\p{Lu}\p{Ll}+)\})"})
            QTest::newRow(pattern) << pattern;
    }
    void patternGivesValuesThatMatchIt()
    {
        QFETCH(QString, pattern);
        const std::string structure = structureForPattern(pattern.toStdString()).value_or("none");
        Random random(7);
        for (int i = 0; i < 50; ++i)
            QVERIFY2(Regex(pattern.toStdString()).matchesWhole(sampleOfStructure(structure, random)),
                     structure.c_str());
    }

    void patternThatRefersBackHasNoStructure() { QVERIFY(!structureForPattern(R"((a+)\1)")); }

    void inventedValueNamesNoHostAndStaysInItsSegment()
    {
        CHECK_EQUAL(sentWith("/a?to=${v}", "http://abc:80/x"), "http://example.invalid/x");
        CHECK_EQUAL(sentWith("/a?to=${v}", "//abc"), "//example.invalid");
        CHECK_EQUAL(sentWith("/a?to=${v}", "ann@abc.de"), "ann@example.invalid");
        CHECK_EQUAL(sentWith("/a?to=${v}", "192.0.2.7"), "refused");
        CHECK_EQUAL(sentWith("/a?mailHost=${v}", "abc"), "example.invalid");
        CHECK_EQUAL(sentWith("/a/${v}", "word"), "word");
        for (const char* value : {"", "..", "b/c"})
            CHECK_EQUAL(sentWith("/a/${v}", value), "refused");
    }

    void listGrowsUnlessItIsCapped()
    {
        ScriptedCampaign unpaged("POST /add\n/list");
        serveList(unpaged, INT64_MAX);
        CHECK_EQUAL(unpaged.run(), 1);
        CHECK_EQUAL(unpaged.failing(), "growing-cost GET /list");
        CHECK_EQUAL(*unpaged.finding(Kind::GrowingCost).fact(lawFact),
                    "rows read ∝ n, where n is the rows: 1 more for each");
        for (const int64_t cap : {20, 1000}) {
            ScriptedCampaign capped("POST /add\n/list");
            serveList(capped, cap);
            CHECK_EQUAL(capped.run(), 0);
        }
    }

    void listThatCannotBeGrownInTimeIsNotClean()
    {
        ScriptedCampaign campaign("POST /add\n/list");
        serveList(campaign, INT64_MAX);
        campaign.target.on("/add", [](const Call& call) {
            ++call.jvm.state["rows"];
            call.takes(400);
        });
        campaign.settings.count = 4;
        CHECK_EQUAL(campaign.run(), 3);
        CHECK_CONTAINS(campaign.check(Kind::GrowingCost, true), "whether GET /list stops growing");
    }

    void numberThatAsksForMemoryIsNotScaledPastTheBudget()
    {
        ScriptedCampaign campaign("$mb = 1\n/take?mb=${mb}");
        campaign.target.about.handshake.value().traces = true;
        int64_t most = 0;
        campaign.target.on("/take", [&](const Call& call) {
            const int64_t mb = parseInteger(call.parameter("mb").value_or("")).value_or(0);
            most = std::max(most, mb);
            call.allocates(mb << 20);
        });
        campaign.settings.count = 1;
        CHECK_EQUAL(campaign.run(), 0);
        CHECK_BETWEEN(static_cast<double>(most), 16, 64);
    }

    void describedOperationsActOnWhatTheirSequenceCreates()
    {
        const auto draft = importText(R"({"openapi": "3.0.0", "paths": {
            "/pets": {"post": {"responses": {"201": {"content": {"application/json": {
                          "schema": {"properties": {"id": {}}}}}}}},
                      "delete": {"parameters": [{"in": "query", "name": "id", "required": true}]}},
            "/pets/{petId}": {"get": {}, "delete": {}},
            "/pets/{petId}/toys": {"post": {"responses": {"201": {"headers": {"Location": {}}}}}},
            "/toys/{toyId}": {"put": {}},
            "/vets/{vetId}": {"delete": {}}}})");
        QVERIFY(draft);
        CHECK_CONTAINS(draft->text, "  POST /pets <<petId=json:/id\n  DELETE /pets/${{petId}}\n");
        CHECK_CONTAINS(draft->text, "  POST /pets/${{petId}}/toys <<toyId=location:");
        CHECK_CONTAINS(draft->text, "  PUT /toys/${{toyId}}\n");
        CHECK_CONTAINS(draft->text, "  DELETE /pets?id=${{petId}}\n");
        CHECK_CONTAINS(draft->text, "\n#DELETE /vets/");
    }
};

QTEST_GUILESS_MAIN(TestSolving)
#include "tst_solving.moc"
