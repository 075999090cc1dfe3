#include "GrammarSupport.h"
#include "grammar/Destructive.h"

#include <QTest>

using namespace basquin;
using namespace basquin::test;

namespace {

Recipe recipeOf(const QString& text)
{
    const Grammar grammar = grammarOf(text);
    Random random(1);
    return drawRecipe(grammar, grammar.entries.front(), random);
}

} // namespace

class TestDestructive : public QObject {
    Q_OBJECT

private slots:
    void destructiveWords()
    {
        for (const QString& text :
             QString("delete|DELETE|doDelete|bulkdelete|remove_item|/items/3/remove|RemoveAll|XMLPurge|del|delUser"
                     "|user_del|do_del_user|/del/3|op=rm|drop|DROP TABLE|droptable|clearall|clear-cache|resetDb|wipe"
                     "|emptyCart|Close my account|cancelOrder|shut-down|%64elete|%2564elete|op=%44%65l|del2|Löschen"
                     "|LÖSCHEN|l%C3%B6schen|l%F6schen|supprimer|Eliminar|borrar|excluir|verwijderen|Usuń|Ta bort"
                     "|Удалить|删除用户|削除する|삭제|🗑|dropdown-item/drop|Drop\u00a0it")
                 .split('|'))
            QVERIFY2(readsAsDestructive(text.toStdString()), qPrintable(text));
    }

    void harmlessWords()
    {
        for (const QString& text :
             QString("|dropdown|dropDown|drop-down|drag and drop|backdrop|dropbox|address|model|delivery|delta|delay"
                     "|preset|skill|clearance|nuclear|clearfix|swipe|polymerase|indeterminate|banner|form|format"
                     "|bus-stop|stopwatch|disabled|Casa del Mar|silver|borrow|exclude|archive|empty|legacy-ledger"
                     "|X-Tenant-Id|München|商品|/orders?sort=desc&page=2")
                 .split('|'))
            QVERIFY2(!readsAsDestructive(text.toStdString()), qPrintable(text));
    }

    void requests_data()
    {
        QTest::addColumn<QString>("grammar");
        QTest::addColumn<bool>("destructive");
        QTest::addColumn<bool>("overwriting");
        const auto row = [](const char* grammar, bool destructive, bool overwriting) {
            QTest::newRow(QByteArray(grammar).simplified()) << grammar << destructive << overwriting;
        };
        row("/a?id=1", false, false);
        row("POST /a text=put", false, false);
        row("/a\n @header Authorization: Bearer x_del_y", false, false);
        row("DELETE /a/1", true, false);
        row("POST /a _method=delete", true, false);
        row("POST /a\n @header X-HTTP-Method-Override: DELETE", true, false);
        row("POST /a {\"action\": \"purge\"}\n @json", true, false);
        row("$op = remove\n/a?op=${op}", true, false);
        row("@sequence s\n /a <<link=attr:a.delete@href\n ${{link}}", true, false);
        row("@sequence clean-up\n /a\n /b", true, false);
        row("PUT /a/1 x=1", false, true);
        row("POST /a/1 _method=patch", false, true);
        row("POST /a/1\n @header X-HTTP-Method: PUT", false, true);
    }

    void requests()
    {
        QFETCH(QString, grammar);
        const Recipe recipe = recipeOf(grammar);
        QTEST(readsAsDestructive(recipe), "destructive");
        QTEST(overwrites(*recipe.steps.back(), recipe), "overwriting");
    }

    void aStepAloneIsJudgedWithoutValues()
    {
        QVERIFY(readsAsDestructive(*recipeOf("$id = 1\n/remove?id=${id}").steps.front()));
        QVERIFY(!readsAsDestructive(*recipeOf("$op = remove\n/a?op=${op}").steps.front()));
    }

    void methodOverrides()
    {
        for (const char* name : {"_method", "_HttpMethod", "X-HTTP-Method-Override", "X-Method-Override", "httpMethod"})
            QVERIFY2(readsAsDestructive(name, "PUT") && !readsAsDestructive(name, "GET"), name);
        QVERIFY(!overridesMethod("paymentMethod"));
    }

    void changes()
    {
        for (const char* text : {"/cart/add?id=1", "markAsRead", "Approve", "/remove"})
            QVERIFY2(readsAsChange(text), text);
        for (const char* text : {"/address?id=1", "/settings", "/market"})
            QVERIFY2(!readsAsChange(text), text);
    }
};

QTEST_GUILESS_MAIN(TestDestructive)
#include "tst_destructive.moc"
