#pragma once

#include <QMenu>

class QActionGroup;

namespace basquin::ui {

class EditorTabs;
class FindBar;
class GrammarFiles;

// The editor's commands. They work, and hold their keys, only while its page is in front.
class EditMenu : public QMenu {
    Q_OBJECT

public:
    EditMenu(GrammarFiles& files, EditorTabs& tabs, FindBar& find);

    void setAvailable(bool available);
    // For the mistakes on the cursor's line, or else for the first.
    void offerFixes();

signals:
    void trialWanted();

private:
    void add(const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& act);
    // It brings the grammar's tab to the front first.
    void addForGrammar(const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& act);
    void goToDefinition();
    void renameRule();
    QPoint cursorPoint() const;
    void hint(const QString& text) const;

    GrammarFiles& m_files;
    EditorTabs& m_tabs;
    QActionGroup* m_actions;
};

} // namespace basquin::ui
