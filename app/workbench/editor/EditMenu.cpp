#include "editor/EditMenu.h"

#include "common/Text.h"
#include "editor/EditorTabs.h"
#include "editor/FindBar.h"
#include "editor/GrammarEdit.h"
#include "editor/GrammarFiles.h"
#include "grammar/QuickFixes.h"
#include "grammar/Symbols.h"
#include "widgets/PlainText.h"

#include <QActionGroup>
#include <QInputDialog>
#include <QToolTip>

namespace basquin::ui {

EditMenu::EditMenu(GrammarFiles& files, EditorTabs& tabs, FindBar& find)
    : QMenu(tr("&Edit"), &files)
    , m_files(files)
    , m_tabs(tabs)
    , m_actions(new QActionGroup(this))
{
    const auto key = [](const char* text) { return QKeySequence(text); };
    add(tr("&Undo"), {QKeySequence::Undo}, [&tabs] { tabs.current().undo(); });
    add(tr("&Redo"), {QKeySequence::Redo}, [&tabs] { tabs.current().redo(); });
    addSeparator();
    add(tr("&Find…"), {QKeySequence::Find}, [&find] { find.open(false); });
    add(tr("Find &Next"), {key("F3")}, [&find] { find.findAgain(false); });
    add(tr("Find Pre&vious"), {key("Shift+F3")}, [&find] { find.findAgain(true); });
    add(tr("Re&place…"), {key("Ctrl+H")}, [&find] { find.open(true); });
    addSeparator();
    add(tr("Toggle &Comment"), {key("Ctrl+/")}, [&tabs] { tabs.current().toggleComment(); });
    addForGrammar(tr("C&omplete"), {key("Ctrl+Space")}, [&tabs] { tabs.grammar().offerCompletions(); });
    addForGrammar(tr("&Quick Fix…"), {key("Alt+Return"), key("Ctrl+.")}, [this] { offerFixes(); });
    addForGrammar(tr("Go to &Definition"), {key("F12")}, [this] { goToDefinition(); });
    addForGrammar(tr("Rena&me Rule…"), {key("F2")}, [this] { renameRule(); });
    addSeparator();
    add(tr("&Try This Line"), {key("Ctrl+Return"), key("Ctrl+Enter")}, [this] { emit trialWanted(); });
    files.addActions(m_actions->actions());
    setAvailable(false);

    GrammarEdit* edit = &tabs.grammar();
    connect(edit, &GrammarEdit::definitionWanted, this, &EditMenu::goToDefinition);
    edit->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(edit, &QWidget::customContextMenuRequested, this, [this, edit](const QPoint& point) {
        constexpr int commandsOnTheLine = 6;
        if (!edit->textCursor().hasSelection())
            edit->setTextCursor(edit->cursorForPosition(point));
        QMenu* menu = edit->createStandardContextMenu();
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->insertActions(menu->insertSeparator(menu->actions().first()),
                            m_actions->actions().last(commandsOnTheLine));
        menu->popup(edit->viewport()->mapToGlobal(point));
    });
}

void EditMenu::setAvailable(bool available)
{
    m_actions->setEnabled(available);
}

void EditMenu::add(const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& act)
{
    m_actions->addAction(addAction(text, this, act))->setShortcuts(keys);
}

void EditMenu::addForGrammar(const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& act)
{
    add(text, keys, [this, act] {
        m_tabs.setCurrentIndex(0);
        act();
    });
}

void EditMenu::offerFixes()
{
    GrammarEdit& edit = m_tabs.grammar();
    const ParsedGrammar parsed = m_files.parse();
    const auto lineOf = [](const Diagnostic& diagnostic) { return diagnostic.span.line; };
    if (parsed.diagnostics.empty())
        return hint(tr("There is nothing to fix."));
    m_tabs.setCurrentIndex(0);
    if (std::ranges::count(parsed.diagnostics, edit.place().line, lineOf) == 0)
        edit.goTo(parsed.diagnostics.front().span);

    auto* menu = new QMenu(&edit);
    menu->setAccessibleName(tr("Quick fixes"));
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const SourceText source(parsed.grammar.sources.text);
    for (const Diagnostic& diagnostic : parsed.diagnostics) {
        if (lineOf(diagnostic) != edit.place().line)
            continue;
        menu->addSeparator();
        for (const QuickFix& fix : quickFixesFor(parsed, source, diagnostic)) {
            const auto apply = [this, fix, before = parsed.grammar.sources.text] {
                if (!fix.valueFile.empty())
                    m_files.openValueFile(fix.valueFile);
                else if (m_files.text() == before) // else it was reloaded meanwhile
                    m_tabs.grammar().apply(fix.edits);
            };
            menu->addAction(qt(printable(elided(fix.title, 80))).replace('&', "&&"), this, apply);
        }
    }
    if (menu->isEmpty()) {
        delete menu;
        return hint(tr("There is no quick fix for this line. Its message says what to change."));
    }
    const QList<QAction*> entries = menu->actions();
    menu->popup(cursorPoint());
    menu->setActiveAction(*std::ranges::find(entries, false, &QAction::isSeparator));
}

void EditMenu::goToDefinition()
{
    GrammarEdit& edit = m_tabs.grammar();
    const ParsedGrammar parsed = parseTextAlone(edit.text());
    const auto symbol = symbolAt(parsed, edit.place().line, edit.place().column);
    if (!symbol)
        hint(tr("Put the cursor on a rule, a capture or a value file."));
    else if (symbol->kind == Symbol::Kind::File)
        m_files.openValueFile(symbol->name);
    else if (const auto definition = definitionOf(parsed, *symbol))
        edit.goTo(*definition);
    else
        hint(symbol->kind == Symbol::Kind::Environment ? tr("It comes from the environment.")
                                                       : tr("It is not defined."));
}

void EditMenu::renameRule()
{
    GrammarEdit& edit = m_tabs.grammar();
    const auto symbol = symbolAt(parseTextAlone(edit.text()), edit.place().line, edit.place().column);
    if (!symbol || symbol->kind != Symbol::Kind::Rule)
        return hint(tr("Put the cursor on a rule."));
    const QString name =
        QInputDialog::getText(&m_files, tr("Rename Rule"), tr("New name:"), QLineEdit::Normal, qt(symbol->name))
            .trimmed();
    if (name.isEmpty())
        return;
    const auto edits =
        renamingEdits(parseTextAlone(edit.text()), symbol->name, name.mid(name.startsWith('$') ? 1 : 0).toStdString());
    if (!edits)
        return showProblem(&m_files, tr("Rename Rule"), edits.problem().message);
    edit.apply(*edits);
}

QPoint EditMenu::cursorPoint() const
{
    return m_tabs.grammar().viewport()->mapToGlobal(m_tabs.grammar().cursorRect().bottomLeft());
}

void EditMenu::hint(const QString& text) const
{
    QToolTip::showText(cursorPoint(), text, &m_tabs.grammar());
}

} // namespace basquin::ui
