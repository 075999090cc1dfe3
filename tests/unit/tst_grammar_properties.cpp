#include "GrammarSupport.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>
#include <QXmlStreamReader>

#include <rapidcheck.h>

using namespace basquin;
using namespace basquin::test;

namespace {

// Any sequence of the pieces, which reaches far more of a parser than arbitrary bytes do.
rc::Gen<std::string> textFrom(const std::vector<std::string>& pieces)
{
    return rc::gen::map(rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)),
                        [](const std::vector<std::string>& picked) { return joined(picked, ""); });
}

// Patterns that mean the same as a structure and to RE2.
std::string anyPattern(int depth)
{
    static const std::vector<std::string> atoms{"a", "-", "é", "[a-c]", "[0-9x-]", "[^a-y]", "\\d", "\\w", "\\?"};
    static const std::vector<std::string> repeats{"", "", "?", "{2}", "{0,3}"};
    std::string pattern;
    for (int pieces = *rc::gen::inRange(1, 4); pieces > 0; --pieces) {
        if (depth > 0 && *rc::gen::inRange(0, 3) == 0)
            pattern += "(" + anyPattern(depth - 1) + "|" + anyPattern(depth - 1) + ")";
        else
            pattern += *rc::gen::elementOf(atoms);
        pattern += *rc::gen::elementOf(repeats);
    }
    return pattern;
}

// Returns how many requests could be drawn from it.
size_t exercise(const std::string& text)
{
    const ParsedGrammar parsed = parseGrammarSources({text, {{"f", "1\n2"}}});
    const auto lines = split(text, '\n');
    const auto checkInside = [&](const Span& span) {
        RC_ASSERT(span.line >= 1 && span.line <= std::ssize(lines) && span.column >= 1);
        const auto end = static_cast<size_t>(span.column - 1) + static_cast<size_t>(span.length);
        RC_ASSERT(end <= characterCount(lines[static_cast<size_t>(span.line - 1)]));
    };
    for (const Diagnostic& diagnostic : parsed.diagnostics)
        checkInside(diagnostic.span);
    for (const Token& token : parsed.tokens)
        checkInside(token.span);
    if (parsed.hasErrors())
        return 0;

    static const Regex legalTarget("/[!-~]*");
    size_t requests = 0;
    for (Sampler sampler(parsed.grammar, 1); sampler.inFirstPass();) {
        const Recipe recipe = sampler.next();
        for (const auto& step : recipe.steps) {
            const std::string target = render(*step, recipe, {}).value().target;
            RC_ASSERT(target.starts_with("${") || legalTarget.matchesWhole(target));
            ++requests;
        }
    }
    return requests;
}

} // namespace

// CTest fixes the seed through RC_PARAMS.
class TestGrammarProperties : public QObject {
    Q_OBJECT

private slots:
    void anyBytesParse();
    void damagedGrammarParses();
    void valueMatchesItsStructure();
    void decodingGivesTheValue();
};

void TestGrammarProperties::anyBytesParse()
{
    QVERIFY(rc::check([] { exercise(*rc::gen::arbitrary<std::string>()); }));
}

void TestGrammarProperties::damagedGrammarParses()
{
    const std::string sound = "$a = @f | ~(x|[0-9]){1,3} | <string> | p${b}  # note\n$b = <nonce>\n@header A: ${a}\n"
                              "${a}/x?y=${raw:a}\n@login\n /in <<c=attr:a[b='c']@d\n @logged-out status 401\n"
                              "@sequence s\n PUT /${b} {\"a\": ${{c}}} <<d=inputpair:a=b\n  @json\n"
                              " POST /u ${{d}}\n  @file f=a b/c ${env:E}\n  @accept /x*\n";
    const std::vector<std::string> pieces{"",  " ", "\t", "\n", "\r", "$", "${", "${{", "}",  "|", "\\", "#",   "~",
                                          "@", "(", ")",  "[",  "]",  "{", "<<", "=",   "\"", "/", "é",  "\xff"};
    size_t requests = 0;
    QVERIFY(rc::check([&] {
        std::string text = sound;
        for (int edits = *rc::gen::inRange(1, 6); edits > 0; --edits) {
            const size_t at = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, text.size()));
            const size_t removed = *rc::gen::inRange<size_t>(0, 8);
            text.replace(at, removed, *rc::gen::elementOf(pieces));
        }
        requests += exercise(text);
    }));
    QVERIFY2(requests > 0, "some damaged grammars must get as far as rendering");
}

void TestGrammarProperties::valueMatchesItsStructure()
{
    QVERIFY(rc::check([] {
        const std::string pattern = anyPattern(3);
        const Regex reference(pattern);
        for (const auto& drawn : tally(qt("~" + pattern), 5))
            RC_ASSERT(reference.matchesWhole(drawn.first));
    }));
}

// Qt's decoders stand in for the application's.
void TestGrammarProperties::decodingGivesTheValue()
{
    const auto values = textFrom({"a", "1", " ", "+", "%", "%41", "&",  "=",  "?",  "#",  "/",   ";", "\"",
                                  "'", "<", ">", "{", "}", "${",  "\\", "\n", "\r", "\t", "]]>", "é", "😀"});
    QVERIFY(rc::check([&] {
        const std::string value = *values;
        const Request form = requestWith("POST /${v}?q=${v}&z=1 q=${v}&z=1", value);
        const auto decoded = [](std::string_view text, bool plusIsSpace) {
            QByteArray bytes = QByteArrayView(text).toByteArray();
            return QByteArray::fromPercentEncoding(plusIsSpace ? bytes.replace('+', ' ') : bytes).toStdString();
        };
        const auto [path, query] = splitOnce(splitOnce(form.target, '#').first, '?');
        RC_ASSERT(decoded(splitOnce(split(path, '/').at(1), ';').first, false) == value);
        RC_ASSERT(decoded(split(query, '&').at(0), true) == "q=" + value);
        RC_ASSERT(decoded(split(form.body, '&').at(0), true) == "q=" + value);

        const Request json = requestWith("POST /a [\"${v}\", ${v}]\n @json", value);
        const QJsonArray array = QJsonDocument::fromJson(QByteArray::fromStdString(json.body)).array();
        RC_ASSERT(array.size() == 2);
        for (const auto& item : array)
            RC_ASSERT(item.isDouble() || item.toString().toStdString() == value);

        QXmlStreamReader xml(qt(requestWith("POST /a <q>${v}</q>\n @header Content-Type: text/xml", value).body));
        xml.readNextStartElement();
        RC_ASSERT(xml.readElementText().toStdString() == value);

        const Request parts = requestWith("POST /a q=${v}\n @multipart", value);
        RC_ASSERT(parts.body.ends_with("\"q\"\r\n\r\n" + value + "\r\n--BasquinBoundary--\r\n"));
    }));
}

QTEST_APPLESS_MAIN(TestGrammarProperties)
#include "tst_grammar_properties.moc"
