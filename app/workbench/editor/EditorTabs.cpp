#include "editor/EditorTabs.h"

#include "editor/GrammarEdit.h"
#include "widgets/PlainText.h"

#include <QTabBar>

namespace basquin::ui {

EditorTabs::EditorTabs()
    : m_grammar(new GrammarEdit)
{
    setAccessibleName(tr("Open files"));
    setDocumentMode(true);
    setTabBarAutoHide(true);
    setTabsClosable(true);
    add("", m_grammar);
    for (const auto side : {QTabBar::LeftSide, QTabBar::RightSide})
        tabBar()->setTabButton(0, side, nullptr);
    connect(this, &QTabWidget::tabCloseRequested, this, &EditorTabs::closeTab);
}

CodeEdit& EditorTabs::current() const
{
    return *static_cast<CodeEdit*>(currentWidget());
}

bool EditorTabs::isModified() const
{
    return std::ranges::any_of(m_files, [](const auto& file) { return file.second->document()->isModified(); });
}

GrammarSources EditorTabs::edited() const
{
    GrammarSources sources{m_grammar->text(), {}};
    for (const auto& [name, edit] : m_files) {
        if (edit != m_grammar && edit->document()->isModified())
            sources.valueFiles[name] = edit->text();
    }
    return sources;
}

void EditorTabs::startOver(const std::string& text)
{
    for (const auto& [name, edit] : std::exchange(m_files, {{"", m_grammar}})) {
        if (edit != m_grammar)
            delete edit;
    }
    m_grammar->setPlainText(qt(text));
}

CodeEdit& EditorTabs::addValueFile(const std::string& name, const std::string& text)
{
    auto* edit = new CodeEdit(qt(name));
    edit->setPlaceholderText(tr("One value a line."));
    edit->setPlainText(qt(text));
    add(name, edit);
    return *edit;
}

void EditorTabs::setGrammarName(const QString& name)
{
    m_grammarName = name;
    retitle();
}

void EditorTabs::add(const std::string& name, CodeEdit* edit)
{
    m_files[name] = edit;
    addTab(edit, {});
    retitle();
    connect(edit->document(), &QTextDocument::contentsChange, this, &EditorTabs::textEdited);
    connect(edit, &QPlainTextEdit::modificationChanged, this, &EditorTabs::retitle);
    connect(edit, &QPlainTextEdit::modificationChanged, this, &EditorTabs::modificationChanged);
}

void EditorTabs::closeTab(int index)
{
    auto* edit = static_cast<CodeEdit*>(widget(index));
    if (edit == m_grammar
        || (edit->document()->isModified()
            && ask(this, tr("Unsaved Values"), tr("Discard the changes to “%1”?").arg(edit->accessibleName()),
                   {QMessageBox::Discard, QMessageBox::Cancel}, tr("Discard"))
                != QMessageBox::Discard))
        return;
    std::erase_if(m_files, [edit](const auto& file) { return file.second == edit; });
    delete edit;
    emit modificationChanged();
    emit textEdited();
}

void EditorTabs::retitle()
{
    for (const auto& [name, edit] : m_files) {
        QString title = edit == m_grammar ? m_grammarName : qt(name);
        setTabText(indexOf(edit), title.replace('&', "&&") + (edit->document()->isModified() ? " •" : ""));
    }
}

} // namespace basquin::ui
