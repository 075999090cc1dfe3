#pragma once

#include "grammar/Grammar.h"

#include <QTabWidget>

namespace basquin::ui {

class CodeEdit;
class GrammarEdit;

// The grammar, and the value files that are open beside it.
class EditorTabs : public QTabWidget {
    Q_OBJECT

public:
    EditorTabs();

    GrammarEdit& grammar() const { return *m_grammar; }
    CodeEdit& current() const;
    // By the names that the grammar gives them. Its own is empty.
    const std::map<std::string, CodeEdit*>& files() const { return m_files; }
    bool isModified() const;
    // The grammar's text, and the value files that have changes.
    GrammarSources edited() const;

    // Closes the value files.
    void startOver(const std::string& text);
    CodeEdit& addValueFile(const std::string& name, const std::string& text);
    void setGrammarName(const QString& name);

signals:
    void textEdited();
    void modificationChanged();

private:
    void add(const std::string& name, CodeEdit* edit);
    void closeTab(int index);
    void retitle();

    GrammarEdit* m_grammar;
    std::map<std::string, CodeEdit*> m_files;
    QString m_grammarName;
};

} // namespace basquin::ui
