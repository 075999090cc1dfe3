#include "GrammarSupport.h"
#include "model/Histogram.h"
#include "store/RecordJson.h"

#include <QTest>

#include <rapidcheck.h>

using namespace basquin;
using namespace basquin::test;

// CTest fixes the seed through RC_PARAMS.
class TestStoredProperties : public QObject {
    Q_OBJECT

private slots:
    void aStoredRecipeReplaysAsTheSameRequests();
    void mergingHistogramsEqualsRecordingTogether();
};

void TestStoredProperties::aStoredRecipeReplaysAsTheSameRequests()
{
    const Grammar grammar =
        grammarOf("$a = <string> | <int> | <empty> | ~[^a-y]{0,9} | é${b}\n$b = <nonce> | ${env:E}\n$any = x\n"
                  "@header A: ${a}\n/${a}?q=${raw:a}&r=${any}\n@sequence s\n  PUT /${b} {\"a\": \"${any}\", \"t\": "
                  "${a}} <<t=input:t\n    @json\n"
                  "  POST /u t=${{t}}&a=${a}\n    @file f=a b/c ${any}\n");
    const Captures captures{{"t", "T"}};
    const Environment environment{{"E", "e"}};
    const auto wireOf = [&](const Recipe& recipe) {
        std::vector<std::tuple<std::string, std::string, Pairs, std::string>> wire;
        for (const auto& step : recipe.steps) {
            const Request request = render(*step, recipe, {&captures, &environment, "N"}).value();
            wire.emplace_back(request.method, request.target, request.headers, request.body);
        }
        return wire;
    };
    QVERIFY(rc::check([&](uint64_t seed, const std::vector<char>& anyBytes) {
        Random random(seed);
        Recipe recipe{"",
                      grammar.entries.at(random.below(2)).steps,
                      nullptr,
                      {{"any", literal({anyBytes.begin(), anyBytes.end()})}}};
        bindMissing(grammar, recipe, random);
        const CorpusItem stored = corpusItemFromJson(Json::parse(jsonText(toJson(CorpusItem{1, recipe}))));
        RC_ASSERT(wireOf(stored.recipe) == wireOf(recipe));
    }));
}

void TestStoredProperties::mergingHistogramsEqualsRecordingTogether()
{
    QVERIFY(rc::check([](const std::vector<std::vector<uint32_t>>& parts) {
        Histogram together;
        Histogram merged;
        for (const auto& latencies : parts) {
            Histogram part;
            for (const uint32_t microseconds : latencies) {
                part.record(std::chrono::microseconds(microseconds));
                together.record(std::chrono::microseconds(microseconds));
            }
            merged.merge(Histogram::decoded(part.encoded()).value());
        }
        RC_ASSERT(merged.encoded() == together.encoded() && merged.count() == together.count());
    }));
}

QTEST_APPLESS_MAIN(TestStoredProperties)
#include "tst_stored_properties.moc"
