#include "explore/Documents.h"
#include "explore/Search.h"
#include "grammar/GrammarFile.h"
#include "support/Checks.h"
#include "support/ScriptedCampaign.h"
#include "triage/Minimiser.h"

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;

namespace {

// A campaign that sends only what the search picks.
struct Searching : ScriptedCampaign {
    Searching(const std::string& grammar, int64_t iterations)
        : ScriptedCampaign(grammar)
    {
        settings.count = iterations;
        detectors = [](Inspection&) { return Detectors(); };
    }

    // "METHOD target body" of each request, in order.
    std::vector<std::string> sent() const
    {
        std::vector<std::string> lines;
        for (const Request& request : target.requests)
            lines.push_back(request.method + " " + request.target + (request.body.empty() ? "" : " ") + request.body);
        return lines;
    }

    std::set<std::string> distinct(std::string_view holding = {}) const
    {
        std::set<std::string> lines;
        for (const std::string& line : sent()) {
            if (contains(line, holding))
                lines.insert(line);
        }
        return lines;
    }

    std::string learned() const { return contentsOf(settings.folder + "/learned.grammar"); }
    std::string warnings() const { return joined(result.summary.warnings, "\n"); }
};

void hidesALayout(const Call& call)
{
    if (call.equals(call.parameter("layout"), "ledger"))
        call.covers("ledger");
}

Recipe firstRecipeOf(const std::string& text)
{
    const Grammar grammar = parseGrammarSources({text, {}}).grammar;
    return Sampler(grammar, 1).next();
}

} // namespace

class TestSearchLogic : public QObject {
    Q_OBJECT

private slots:
    void theFirstPassSendsEveryEntryInOrder()
    {
        Searching campaign("/a\n/b\n@sequence s\n /c\n /d\n/missing", 4);
        for (const char* path : {"/a", "/b", "/c", "/d"})
            campaign.target.on(path);
        campaign.run();
        CHECK_EQUAL(campaign.sent(), Json{"GET /a", "GET /b", "GET /c", "GET /d", "GET /missing"});
    }

    void novelInputsAreKeptAndBuiltOn()
    {
        Searching campaign("$a = ~[0-9]\n$b = ~[0-9]\n$c = ~[0-9]\n$d = ~[0-9]\n$e = ~[0-9]\n"
                           "/lock?a=${a}&b=${b}&c=${c}&d=${d}&e=${e}",
                           2500);
        campaign.settings.strictGrammar = true;
        campaign.target.on("/lock", [](const Call& call) {
            for (const char* name : {"a", "b", "c", "d", "e"}) {
                if (call.parameter(name) != "7")
                    return;
                call.covers(name);
            }
        });
        campaign.run();
        QVERIFY(campaign.distinct().contains("GET /lock?a=7&b=7&c=7&d=7&e=7"));
        CHECK_BETWEEN(static_cast<double>(campaign.result.summary.corpusSize), 4, 8);
    }

    // Chance would need some 300 draws for them.
    void listedValuesAreTakenInTurn()
    {
        std::string grammar = "$tab = t0";
        for (int i = 1; i < 60; ++i)
            grammar += " | t" + std::to_string(i);
        Searching campaign(grammar + "\n/page?tab=${tab}", 110);
        campaign.settings.strictGrammar = true;
        campaign.target.on("/page");
        campaign.run();
        CHECK_EQUAL(campaign.distinct().size(), 60);
    }

    void aFormIsSubmittedTwiceUnlessTheSearchIsStrict()
    {
        for (const bool strict : {false, true}) {
            Searching campaign("$name = ~[a-z]{12}\nPOST /add name=${name}", 20);
            campaign.settings.strictGrammar = strict;
            campaign.target.about.handshake.value().traces = true;
            campaign.target.on("/add");
            campaign.run();
            CHECK_EQUAL(campaign.sent().size(), strict ? 20 : 21);
        }
    }

    void eachFieldOfALaterWriteIsSoonLeftBlank()
    {
        Searching campaign("$a = 1\n$b = 2\n@sequence s\n POST /add a=${a}&b=${b}\n POST /edit a=${a}&b=${b}", 20);
        campaign.target.about.handshake.value().traces = true;
        campaign.target.on("/add");
        campaign.target.on("/edit");
        campaign.run();
        const std::string sent = joined(campaign.sent(), ", ");
        CHECK_CONTAINS(sent, "POST /add a=1&b=2, POST /edit a=&b=2");
        CHECK_CONTAINS(sent, "POST /add a=1&b=2, POST /edit a=1&b=,");
    }

    void eachFieldIsSoonMissingButNotTheKeyOfAnOverwrite()
    {
        // An apostrophe stands for a quote, since moc cannot read these as raw strings.
        const auto quoted = [](std::string text) { return std::ranges::replace(text, '\'', '"'), text; };
        Searching campaign(quoted("$a = 1\nPOST /form a=${a}&b=2\n"
                                  "PUT /json {'id':${a},'note':'x\\', y:${a}','tags':[{'n':1},2]}\n  @json"),
                           60);
        campaign.target.about.handshake.value().traces = true;
        campaign.target.on("/form");
        campaign.target.on("/json");
        campaign.run();
        for (const char* request :
             {"POST /form b=2", "POST /form a=1", "PUT /json {'id':1,'note':null,'tags':[{'n':1},2]}",
              "PUT /json {'id':1,'note':'x\\', y:1','tags':null}"})
            QVERIFY2(campaign.distinct().contains(quoted(request)), request);
        CHECK_EQUAL(campaign.distinct(quoted("{'id':1,")), campaign.distinct("PUT"));
    }

    void whatMayChooseARowIsNeverMissing()
    {
        const auto quoted = [](std::string text) { return std::ranges::replace(text, '\'', '"'), text; };
        Searching campaign(quoted("@sequence s\n /page <<row=header:X-Row\n"
                                  " POST /form id=7&of=${{row}}&tagIds[]=3&note=x\n"
                                  " POST /json {'ownerId':7,'of':'${{row}}','note':'x'}\n  @json\n"
                                  "PUT /put {'where':{'id':7},'note':'x'}\n  @json\n"
                                  "POST /post {'where':{'id':7},'note':'x'}\n  @json"),
                           300);
        campaign.target.about.handshake.value().traces = true;
        campaign.target.on("/page", [](const Call& call) { call.response.headers.emplace_back("X-Row", "9"); });
        for (const char* path : {"/form", "/json", "/put", "/post"})
            campaign.target.on(path);
        campaign.run();
        CHECK_EQUAL(campaign.distinct("/form"),
                    Json{"POST /form id=7&of=9&tagIds[]=3", "POST /form id=7&of=9&tagIds[]=3&note=x"});
        CHECK_EQUAL(campaign.distinct("/json"),
                    Json{quoted("POST /json {'ownerId':7,'of':'9','note':'x'}"),
                         quoted("POST /json {'ownerId':7,'of':'9','note':null}")});
        for (const std::string write : {"PUT /put", "POST /post"})
            CHECK_EQUAL(campaign.distinct(write),
                        Json{quoted(write + " {'where':{'id':7},'note':'x'}"),
                             quoted(write + " {'where':{'id':7},'note':null}")});
    }

    void noWriteGetsABlankKey()
    {
        Searching campaign("$a = 1\n$b = 2\n$note = x\nPOST /edit?page=${a} order[id]=${b}&note=${note}", 1500);
        campaign.target.about.handshake.value().traces = true;
        campaign.target.on("/edit");
        campaign.run();
        QVERIFY(campaign.distinct().contains("POST /edit?page=1 order[id]=2&note="));
        QVERIFY(campaign.distinct().contains("POST /edit?page=1 order[id]=2"));
        CHECK_EQUAL(campaign.distinct("order[id]="), campaign.distinct());
        for (const char* blank : {"page= ", "[id]=&"})
            CHECK_EQUAL(campaign.distinct(blank), Json::array());
    }

    void anOverwriteKeepsTheKeysInsideARawValue()
    {
        const auto quoted = [](std::string text) { return std::ranges::replace(text, '\'', '"'), text; };
        Searching campaign(quoted("$a = 1\n$b = 2\n$note = x\n$item = {'ids':'${a},${b}','note':'${note}'}\n"
                                  "PUT /cart {'items':[${raw:item}]}\n  @json"),
                           600);
        campaign.target.on("/cart");
        campaign.run();
        QVERIFY(campaign.distinct().size() > 2);
        CHECK_EQUAL(campaign.distinct(quoted("{'ids':'1,2',")), campaign.distinct());
    }

    void aScanInventsNoPartOfAKey()
    {
        Searching campaign("$a = 1\n$b = 2\n$c = 3\n$note = x\nPOST /edit id=${a}&key=row-${b}${c}&note=${note}", 600);
        campaign.settings.scan = true;
        campaign.target.about.handshake.value().traces = true;
        campaign.target.on("/edit");
        campaign.run();
        CHECK_EQUAL(campaign.distinct("POST /edit id=1&key=row-23"), campaign.distinct());
        QVERIFY(campaign.distinct().contains("POST /edit id=1&key=row-23&note="));
        QVERIFY(campaign.distinct().contains("POST /edit id=1&key=row-23"));
    }

    void datesAreMovedAheadAndBack_data()
    {
        QTest::addColumn<QString>("form");
        QTest::newRow("year first") << "%1-02-29";
        QTest::newRow("year last") << "29.02.%1";
    }

    void datesAreMovedAheadAndBack()
    {
        QFETCH(QString, form);
        Searching campaign("$day = " + form.arg(2024).toStdString() + "\n/book?day=${day}", 800);
        campaign.target.on("/book");
        campaign.run();
        for (const int year : {1904, 2096, 9996})
            QVERIFY(campaign.distinct().contains("GET /book?day=" + form.arg(year).toStdString()));
    }

    void anInputThatGotNoResponseIsNotKept()
    {
        Searching campaign("/a", 5);
        campaign.target.on("/a", [](const Call& call) { call.response = {.failure = Failure::Reset}; });
        campaign.target.measuresRequests = false;
        campaign.run();
        CHECK_EQUAL(campaign.sent().size(), 5);
        CHECK_EQUAL(campaign.result.summary.corpusSize, 0);
    }

    void learnedNamesGetComparedValues()
    {
        Searching campaign("/report", 300);
        campaign.target.on("/report", hidesALayout);
        campaign.run();
        QVERIFY(campaign.distinct().contains("GET /report?layout=ledger"));
        CHECK_EQUAL(campaign.result.summary.learnedParameters, Json{{"GET /report", {"layout"}}});
        CHECK_CONTAINS(campaign.learned(), " = ledger\nGET /report?layout=${layout_");
    }

    void aSecondSpellingOfAParameterIsNotLearned()
    {
        Searching campaign("/list", 1);
        campaign.target.on("/list", [](const Call& call) {
            for (const char* name : {"page", "page[]", "tags[]"})
                call.parameter(name);
        });
        campaign.run();
        CHECK_EQUAL(campaign.result.summary.learnedParameters, Json{{"GET /list", {"page", "tags[]"}}});
    }

    void aParameterThatReachesCodeSoonGetsEachDocument()
    {
        Searching campaign("/convert", 30);
        campaign.target.about.handshake.value().traces = true;
        std::set<std::string> received;
        campaign.target.on("/convert", [&](const Call& call) {
            if (const auto text = call.parameter("text")) {
                call.covers("converter");
                received.insert(*text);
            }
        });
        campaign.run();
        for (const std::string_view document : sampleDocuments())
            QVERIFY2(received.contains(std::string(document)), std::string(document).c_str());
    }

    void valuesAreTakenFromResponsesUnlessSecret()
    {
        Searching campaign("$id = 1\n/list\n/item?id=${id}\n@sequence s\n /form <<t=input:t\n /use?t=${{t}}", 1000);
        campaign.target.on("/list", [](const Call& call) {
            call.response.body = "<a href='item?id=4711'>One</a> <a href='item?id=k3j9x2m'>Two</a>"
                                 "<a href='item?id=666'>Delete</a>";
        });
        campaign.target.on("/form", [](const Call& call) { call.response.body = "<input name=t value=k3j9x2m>"; });
        campaign.target.on("/item");
        campaign.target.on("/use");
        campaign.run();
        QVERIFY(campaign.distinct().contains("GET /item?id=4711"));
        QVERIFY(campaign.distinct("id=k3j9x2m").empty() && !campaign.distinct().contains("GET /item?id=666"));
    }

    void costIsClimbedUntilItIsEnough()
    {
        Searching campaign("$n = 1 | 2\n/rows?n=${n}", 1500);
        int64_t most = 0;
        campaign.target.on("/rows", [&](const Call& call) {
            // Larger numbers come only from climbing, since the boundaries of <int> are refused.
            const int64_t rows = parseInteger(call.parameter("n").value_or("")).value_or(0);
            if (rows < 0 || rows > most * 10 + 10)
                return void(call.response.status = 400);
            most = std::max(most, rows);
            call.allocates(rows * 1024);
        });
        campaign.settings.policy.heapKb = 16 * 1024;
        campaign.run();
        // Enough is 32 MB, and the step that passes it is at most tenfold.
        CHECK_BETWEEN(static_cast<double>(most), 32 * 1024, 3200 * 1024);
    }

    void aSlowFirstRequestCostsNoTurns()
    {
        const Grammar grammar = parseGrammarSources({"/a\n/b", {}}).grammar;
        const SecretMasker secrets;
        Search search(grammar, {}, secrets);
        int turnsOfA = 0;
        for (int i = 0; i < 100; ++i) {
            const Search::Pick pick = search.next(Instant() + 1h);
            search.learn(pick, {pick.recipe}, i == 0 ? 2000ms : 1ms);
            turnsOfA += pick.entry == 0 ? 1 : 0;
        }
        CHECK_BETWEEN(turnsOfA, 40, 50);
    }

    void aRestedRouteWaits()
    {
        const Grammar grammar = parseGrammarSources({"/a\n/b", {}}).grammar;
        const SecretMasker secrets;
        Search search(grammar, {}, secrets);
        const Instant now = Instant() + 1h;
        search.next(now);
        search.next(now);
        search.rest("GET /a", now, 60s, 5s);
        for (int i = 0; i < 20; ++i) {
            const Search::Pick pick = search.next(now);
            CHECK_EQUAL(pick.entry, 1);
            search.learn(pick, {pick.recipe}, 1ms);
        }
        search.rest("GET /b", now, 60s, 9s);
        const Search::Pick sooner = search.next(now);
        QVERIFY(sooner.entry == 0 && sooner.notBefore == now + 5s);
    }

    void strictStaysWithinTheGrammar()
    {
        Searching campaign("$n = 1 | 2\n/report?n=${n}", 200);
        campaign.settings.strictGrammar = true;
        campaign.target.on("/report", hidesALayout);
        campaign.run();
        CHECK_EQUAL(campaign.distinct(), Json{"GET /report?n=1", "GET /report?n=2"});
    }

    void anotherMachineIsStrictUnlessAsked()
    {
        for (const bool asked : {false, true}) {
            Searching campaign("/report", 100);
            campaign.target.about.origin.host = "shop.example"; // a scripted target opens no connection
            campaign.settings.beyondGrammar = asked;
            campaign.target.on("/report", hidesALayout);
            campaign.run();
            CHECK_EQUAL(campaign.distinct().size() > 1, asked);
            CHECK_EQUAL(contains(campaign.warnings(), "--beyond-grammar"), !asked);
        }
    }

    void withoutFeedbackItSendsTheSample()
    {
        Searching campaign("$n = <int>\n/report?n=${n}\n/b", 50);
        campaign.settings.feedback = false;
        campaign.target.on("/report", hidesALayout);
        campaign.run();
        std::vector<std::string> sample;
        for (Sampler sampler(*campaign.settings.grammar, 1); sample.size() < 50;)
            sample.push_back(describe(sampler.next()).front());
        CHECK_EQUAL(campaign.sent(), sample);
    }

    void seedsFollowTheFirstPassIfTheyFit()
    {
        Searching campaign("/a", 10);
        Recipe invented = firstRecipeOf("$op = x\n/a?op=${op}");
        invented.bindings = {{"op", literal("delete"), true}};
        campaign.settings.corpus = {firstRecipeOf("/elsewhere"), invented, firstRecipeOf("/a?from=seed")};
        campaign.target.on("/a");
        campaign.run();
        CHECK_EQUAL(campaign.sent().at(1), "GET /a?from=seed");
        CHECK_EQUAL(campaign.distinct(), Json{"GET /a", "GET /a?from=seed"});
        CHECK_CONTAINS(campaign.warnings(), "2 inputs of the corpus were left out");
    }

    void destructiveHintsAreOfferedAndNotSent()
    {
        const std::string grammar = "$id = 1\n/item?id=${id}\n";
        const auto handler = [](const Call& call) {
            const auto operation = call.parameter("op");
            const bool exports = call.equals(operation, "export");
            call.jvm.state["exported"] += exports ? 1 : 0;
            call.jvm.state["deleted"] += call.equals(operation, "delete") ? 1 : 0;
            call.jvm.state["purged"] += call.parameter("purgeAll") ? 1 : 0;
            call.jvm.state["overridden"] += call.parameter("_method") ? 1 : 0;
        };
        Searching campaign(grammar, 1000);
        campaign.target.on("/item", handler);
        campaign.run();
        auto& state = campaign.target.jvm.state;
        QVERIFY(state["exported"] > 0);
        CHECK_EQUAL(state["deleted"] + state["purged"] + state["overridden"], 0);

        QString offered = QString::fromStdString(campaign.learned());
        Searching asked(grammar + offered.replace(QRegularExpression("(?m)^#(?! \\w)"), "").toStdString(), 50);
        asked.settings.feedback = false;
        asked.target.on("/item", handler);
        asked.run();
        QVERIFY(asked.target.jvm.state["deleted"] > 0 && asked.target.jvm.state["purged"] > 0);
    }

    void whatDestroysIsSentOnlyAsWritten_data()
    {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("written");
        const auto row = [](const char* name, const char* lines, const char* written) {
            QTest::newRow(name) << lines << written;
        };
        row("method", "DELETE /row?id=${id}", "DELETE /row?id=5");
        row("one of a rule's values", "$op = view | remove\n/row?id=${id}&op=${op}", "GET /row?id=5&op=remove");
        row("an overwritten row", "PUT /row?id=${id}", "PUT /row?id=5");
        row("an id in the body", "PATCH /row id=${id}", "PATCH /row id=5");
        row("a captured id", "@sequence s\n /page?id=${id} <<n=input:n\n POST /row/remove n=${{n}}",
            "POST /row/remove n=5");
        row("a captured link", "@sequence s\n /page?id=${id} <<to=attr:a@href\n ${{to}}", "GET /row?do=erase&n=5");
    }

    void whatDestroysIsSentOnlyAsWritten()
    {
        QFETCH(QString, lines);
        QFETCH(QString, written);
        Searching campaign("$id = 5\n@sequence other\n /page?id=${id}\n /page\n" + lines.toStdString(), 600);
        campaign.target.on("/page", [](const Call& call) {
            const std::string id = std::to_string(parseInteger(call.parameter("id").value_or("")).value_or(0));
            call.response.body = "<input name=n value=" + id + "><a href='/row?do=erase&n=" + id + "'>Go</a>";
            call.covers(id.substr(0, 2));
        });
        campaign.target.on("/row", [](const Call& call) { call.parameter("everything"); });
        campaign.target.on("/row/remove");
        campaign.run();
        CHECK_EQUAL(campaign.distinct(written.contains("op=") ? "op=remove" : "/row"), Json{written.toStdString()});
        QVERIFY(campaign.distinct("/page").size() > 10); // the rest is still searched
        const auto sent = campaign.sent();
        for (size_t i = 1; lines.startsWith('@') && i < sent.size(); ++i)
            QVERIFY(!contains(sent[i], "/row") || sent[i - 1] == "GET /page?id=5");
    }

    void whatDestroysIsNotMinimised()
    {
        std::set<std::string> tried;
        const auto stillShows = [&](const Recipe& recipe) {
            return tried.insert(joined(describe(recipe), ", ")), false;
        };
        minimise(firstRecipeOf("$id = 8\n@sequence s\n /page\n DELETE /rows?id=${id}"), stillShows,
                 [] { return false; });
        CHECK_EQUAL(tried, std::set<std::string>{"GET /page"});
    }

    void theContentsOfAnOverwriteAreStillSearched()
    {
        Searching campaign("$id = 5\n$text = a\nPUT /row?id=${id} text=${text}", 200);
        campaign.target.on("/row");
        campaign.run();
        QVERIFY(campaign.distinct().size() > 5);
        CHECK_EQUAL(campaign.distinct("PUT /row?id=5 text="), campaign.distinct());
    }
};

QTEST_GUILESS_MAIN(TestSearchLogic)
#include "tst_search_logic.moc"
