#include "grammar/BlockEdits.h"
#include "grammar/LineEdits.h"
#include "grammar/Merging.h"
#include "grammar/QuickFixes.h"
#include "grammar/RecipeText.h"
#include "grammar/Renderer.h"
#include "support/Checks.h"

using namespace basquin;

namespace {

std::string added(const std::string& grammar, const std::string& draft)
{
    const auto merge = mergeDraft(grammar, draft);
    return merge ? merge->lines : merge.problem().message;
}

Recipe firstRecipeOf(const std::string& text)
{
    Random random(1);
    const Grammar grammar = parseTextAlone(text).grammar;
    return drawRecipe(grammar, grammar.entries.at(0), random);
}

} // namespace

class TestGrammarMerging : public QObject {
    Q_OBJECT

private slots:
    void onlyWhatIsMissingIsAdded()
    {
        const std::string own = "$id = 1 | 2\n/item/${id}\nPOST /save a=1&b=2\n";
        CHECK_EQUAL(added(own, "$id = 7\n$unused = x\n/item/7\nPOST /save b=${id}\n"), "");
        CHECK_EQUAL(added(own, "$id = 7\n$unused = x\n/item/new\nPOST /save c=${id}\n  @accept /item\n"),
                    "$id2 = 7\n\n/item/new\nPOST /save c=${id2}\n  @accept /item\n");
        CHECK_EQUAL(added(own, "$id = 1 | 2\n/other/${id}\n"), "/other/${id}\n");
        CHECK_CONTAINS(added("/${nope}", "/a"), "the grammar has errors");
        CHECK_CONTAINS(added("/a\n", "@login\n\n/b\n"), "would not make a valid grammar");
    }

    void theDraftsHeadersAndLoginLeaveTheGrammarAsItIs()
    {
        CHECK_EQUAL(added("/a\n", "@header X-Key: 1\n/b\n"), "/b\n  @header X-Key: 1\n");
        const std::string draft = "@login\n  /in <<t=input:t\n\nPOST /b t=${{t}}\n/c\n";
        CHECK_EQUAL(added("/a\n", draft), draft.substr(0, 25) + draft.substr(26));
        const auto merge = mergeDraft("@login\n  POST /own u=1\n/a\n", draft);
        CHECK_EQUAL(merge->lines, "/c\n");
        CHECK_CONTAINS(merge->summary, "Left out 1 that need a capture");
    }

    void aCaptureOutsideASequenceIsPutIntoOne()
    {
        const std::string text = "/form <<t=input:t\nPOST /save t=${{t}}\n  @accept /done\n/other\n";
        const ParsedGrammar parsed = parseTextAlone(text);
        CHECK_CONTAINS(parsed.diagnostics.at(0).message,
                       "line 1 binds it, but a capture lasts only within its sequence");
        const SourceText source(text);
        CHECK_EQUAL(source.edited(quickFixesFor(parsed, source, parsed.diagnostics.at(0)).at(0).edits),
                    "@sequence save\n  /form <<t=input:t\n  POST /save t=${{t}}\n    @accept /done\n/other\n");
        CHECK_CONTAINS(parseTextAlone("/a?t=${{t}}").diagnostics.at(0).message, "an earlier step of a @sequence");
    }

    void aFormBecomesASequenceAndThenTheLogin()
    {
        std::string text = "$user = x\n/login\n";
        const auto next = nextStepEdits(
            text, "GET /login", 2, {"POST /login ${{fields}}&user=${user}", {}, {{"fields", "form"}}, {{"user", "y"}}});
        text = SourceText(text).edited(next.value());
        text = SourceText(text).edited(
            successEdits(text, "POST /login ${{fields}}&user=${user2}", "text Welcome").value());
        const std::string steps =
            "  /login <<fields=form\n  POST /login ${{fields}}&user=${user2}\n    @accept text Welcome\n";
        CHECK_EQUAL(text, "$user = x\n$user2 = y\n@sequence login\n" + steps);
        text = SourceText(text).edited(*loginEdits(text, "GET /login", 4));
        CHECK_EQUAL(text, "$user = x\n$user2 = y\n@login\n" + steps + "\n/\n");
        CHECK_CONTAINS(loginEdits(text, "GET /", 8).problem().message, "has a login already");
    }

    void anInputIsWrittenOutWithItsValues()
    {
        const std::string login = "@login\n  POST /in p=${env:P} <<t=input:t\n    @accept /home\n";
        CHECK_EQUAL(standaloneGrammarOf(firstRecipeOf("$q = a b\n" + login + "/s?q=${q}&t=${{t}}\n")),
                    "GET /s?q=a%20b&t=${{t}}\n\n" + login);
    }

    void valuesThatCannotStandInALineGetRules()
    {
        for (const std::string value :
             {"~a\\x0ab", "~a\\x20\\x20\\x23b", "~a\\x20\\x3c\\x3cx=y", "~\\x24\\x7bv\\x7d"}) {
            const Recipe recipe =
                firstRecipeOf("$n = <nonce>\n$v = " + value
                              + "\n$w = (${v}${n})\nPOST /a ${w}\n  @header Content-Type: text/plain\n");
            const Recipe again = firstRecipeOf(standaloneGrammarOf(recipe));
            CHECK_EQUAL(render(*again.steps.at(0), again, {}).value().body,
                        render(*recipe.steps.at(0), recipe, {}).value().body);
        }
    }
};

QTEST_GUILESS_MAIN(TestGrammarMerging)
#include "tst_grammar_merging.moc"
