#include "GrammarSupport.h"

#include <QTest>

using namespace basquin;
using namespace basquin::test;

class TestGrammarValues : public QObject {
    Q_OBJECT

private slots:
    void alternatives_data();
    void alternatives();
    void integersFavourBoundaries();
    void stringsSometimesHoldMetacharacters();
    void longStrings();
    void structureMustBeUtf8();
    void alternativeIsPickedFirst();
    void ruleBindsOnceForASequence();
    void changedBindingKeepsTheOthers();
    void firstPassComesFirst();
    void seedDecidesTheRequests();
    void nonces();
};

void TestGrammarValues::alternatives_data()
{
    QTest::addColumn<QString>("rule");
    QTest::addColumn<QStringList>("expected");
    const auto row = [](const char* rule, const QStringList& expected) { QTest::newRow(rule) << rule << expected; };
    row("a|b c | <EMPTY>", {"a", "b c", ""});
    row("C# | #fff | issue #5 | # | a \\# b   # note", {"C#", "#fff", "issue #5", "#", "a # b"});
    row("a\\|b | \\@home | \\~x | \\<int> | C:\\temp", {"a|b", "@home", "~x", "<int>", "C:\\temp"});
    row("<b>x</b> | a@b.example | k=v", {"<b>x</b>", "a@b.example", "k=v"});
    row("@values.txt", {"one", "two words", "#three", "C# 4 # five", "a|b", "<int>"});

    row("~A-[0-2]", {"A-0", "A-1", "A-2"});
    row("~x{3}", {"xxx"});
    row("~x{0,2}", {"", "x", "xx"});
    row("~colou?r", {"color", "colour"});
    row("~(a|b){2}", {"aa", "ab", "ba", "bb"});
    row("~a(b(c|d))?", {"a", "abc", "abd"});
    row("~a|b{2} | c{2}", {"a", "bb", "c{2}"});
    row("~(a | b)|<empty>", {"a ", " b", ""});
    row("~[a|-]", {"a", "|", "-"});
    row("~[\\]\\\\]", {"]", "\\"});
    row("~[^ -|]", {"}", "~"});
    row("~[é-ë😀]", {"é", "ê", "ë", "😀"});
    row("~\\d", {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"});
    row(R"(~\x41\u00e9\ufeff\s\t\n\?\(\|)", {"Aé\ufeff \t\n?(|"});
    row("~a.b+c*", {"a.b+c*"});
}

void TestGrammarValues::alternatives()
{
    QFETCH(QString, rule);
    QFETCH(QStringList, expected);
    const ValueFiles files{{"values.txt", "# comment\none\n\n  two words \n\\#three\nC# 4 # five\na|b\n<int>"}};
    QStringList drawn;
    for (const auto& [value, count] : tally(rule, 500, files))
        drawn += qt(value);
    drawn.sort();
    expected.sort();
    QCOMPARE(drawn, expected);
}

void TestGrammarValues::integersFavourBoundaries()
{
    auto counts = tally("<int>", 4000);
    QVERIFY(counts.size() > 500);
    for (const auto& [value, count] : counts)
        QCOMPARE(QString::number(qt(value).toLongLong()), qt(value));
    for (const char* boundary : {"0", "-1", "2147483647", "-2147483648", "2147483648", "9223372036854775807"})
        QVERIFY2(counts[boundary] > 60, boundary);
}

void TestGrammarValues::stringsSometimesHoldMetacharacters()
{
    const Regex plain("[A-Za-z0-9]{1,12}");
    int special = 0;
    std::string all;
    for (const auto& [value, count] : tally("<string>", 4000)) {
        QVERIFY(!value.empty() && value.size() <= 32);
        special += plain.matchesWhole(value) ? 0 : count;
        all += value;
    }
    QVERIFY2(special > 850 && special < 1150, qPrintable(QString::number(special)));
    for (const char* metacharacter : {"'", "\"", "<", "&", "%", "\\", "\n", "é"})
        QVERIFY2(contains(all, metacharacter), metacharacter);
}

void TestGrammarValues::longStrings()
{
    std::set<size_t> lengths;
    for (const auto& [value, count] : tally("<long>", 500))
        lengths.insert(value.size());
    QVERIFY(*lengths.begin() >= 256 && *lengths.begin() < 300);
    QVERIFY(*lengths.rbegin() <= 2048 && *lengths.rbegin() > 2000);
}

void TestGrammarValues::structureMustBeUtf8()
{
    const auto error = std::get<StructureError>(parseStructure("caf\xe9["));
    QVERIFY(error.offset == 0 && error.message == "this is not UTF-8 text");
}

void TestGrammarValues::alternativeIsPickedFirst()
{
    std::string file;
    for (int i = 0; i < 10000; ++i)
        file += std::to_string(i) + "\n";
    auto counts = tally("@long.txt | rare | <empty>", 3000, {{"long.txt", file}});
    QVERIFY(counts["rare"] > 900 && counts["rare"] < 1100);
    QVERIFY(counts[""] > 900 && counts[""] < 1100);
    QVERIFY(counts.size() > 800);
}

void TestGrammarValues::ruleBindsOnceForASequence()
{
    const Grammar grammar = grammarOf("$id = ~[0-9]{9}\n$name = n${id}\n@sequence s\n /${id}\n POST /${id} ${name}");
    const QStringList lines = sampleOf(grammar, 2).split('\n');
    const QString first = lines.at(0).right(9);
    const QString second = lines.at(2).right(9);
    QVERIFY(first != second);
    QCOMPARE(lines.at(1), "POST /" + first + " n" + first);
    QCOMPARE(lines.at(3), "POST /" + second + " n" + second);
}

void TestGrammarValues::changedBindingKeepsTheOthers()
{
    const Grammar grammar = grammarOf("$a = 1 | ${b}\n$b = 2\n$c = 3\n$user = u\n@login\n /${user}\n/${a}/${c}");
    const Template usesB{{Part::Kind::Rule, "b"}};
    Recipe recipe{"", grammar.entries[0].steps, grammar.login, {{"a", usesB}, {"c", literal("kept")}}};
    Random random(1);
    bindMissing(grammar, recipe, random);
    QCOMPARE(qt(describe(recipe).at(0)), "GET /2/kept");
    QCOMPARE(qt(describe(*grammar.login->steps[0], recipe)), "GET /u");
    QVERIFY(recipe.rulesUsedBy(recipe.steps) == std::set<std::string>({"a", "b", "c"}));
}

void TestGrammarValues::firstPassComesFirst()
{
    const Grammar grammar = grammarOf("/a\n@sequence s\n /b\n /c\n/d");
    for (uint64_t seed = 0; seed < 5; ++seed)
        QCOMPARE(sampleOf(grammar, 3, seed), "GET /a\nGET /b\nGET /c\nGET /d");
    const QString later = sampleOf(grammar, 300);
    for (const char* path : {"/a", "/b", "/d"})
        QVERIFY2(later.count(path) > 70, path);
}

void TestGrammarValues::seedDecidesTheRequests()
{
    const QString text = "$v = <int> | <string> | <long> | ~[a-z]{1,9} | <nonce>\n/a?v=${v}\nPOST /b v=${v}";
    QCOMPARE(sampleOf(grammarOf(text), 200, 7), sampleOf(grammarOf(text), 200, 7));
    QVERIFY(sampleOf(grammarOf(text), 200, 7) != sampleOf(grammarOf(text), 200, 8));
    // SplitMix64's first outputs for seed 0, so that a seed means the same on every platform.
    Random random(0);
    QCOMPARE(random.next(), 0xe220a8397b1dcdafU);
    QCOMPARE(random.next(), 0x6e789e6aa1b965f4U);
}

void TestGrammarValues::nonces()
{
    const Grammar grammar = grammarOf("$a = <nonce>\n$b = <nonce>\n/${a}/${a}/${b}");
    const Recipe recipe = Sampler(grammar, 1).next();
    QCOMPARE(qt(describe(recipe).at(0)), "GET /${{@nonce}}/${{@nonce}}/${{@nonce}}");

    const Regex word("[a-z0-9]+");
    std::set<QString> seen;
    for (int process = 0; process < 2; ++process) {
        NonceSource source;
        for (int firing = 0; firing < 200; ++firing) {
            const std::string nonce = source.next();
            const auto values = qt(render(*recipe.steps[0], recipe, {.nonce = nonce}).value().target).split('/');
            QCOMPARE(values.at(1), values.at(2));
            QVERIFY(word.matchesWhole(values.at(1).toStdString()));
            seen.insert({values.at(1), values.at(3)});
        }
    }
    QCOMPARE(seen.size(), 800U);
}

QTEST_APPLESS_MAIN(TestGrammarValues)
#include "tst_grammar_values.moc"
