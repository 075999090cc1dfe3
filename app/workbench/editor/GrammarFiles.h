#pragma once

#include "editor/Recovery.h"
#include "engine/Background.h"

#include <QTimer>
#include <QWidget>

namespace basquin::ui {

class DiskNotice;
class EditorTabs;

// A grammar and its value files in their editors: opening, saving, and never losing them. Whatever replaces the text
// asks about unsaved work first, and is false if it did not go on.
class GrammarFiles : public QWidget {
    Q_OBJECT

public:
    const GrammarOrigin& origin() const { return m_origin; }
    bool isModified() const;
    // Nothing was opened or typed.
    bool isBlank() const { return m_origin.path.isEmpty() && !m_origin.stored && !isModified(); }
    std::string text() const;
    // As the editors have it now.
    ParsedGrammar parse() const;

    bool startNew();
    bool open(const QString& path);
    bool openStored(const GrammarSources& sources);
    // A new, unsaved grammar.
    bool openDraft(const std::string& text);
    // In a tab. One that does not exist starts empty.
    void openValueFile(const std::string& name);
    // Asks about work that a crash left unsaved, and is true if some was opened. Call it once, at start-up.
    bool offerRecovery();
    bool save();
    bool saveAs();
    bool mayDiscard();

signals:
    void stateChanged();
    void replaced();
    // Another grammar has taken its place, which saving under a new name does not mean.
    void opened();

protected:
    GrammarFiles();

    // For the page to lay out.
    EditorTabs* const m_tabs;
    DiskNotice* const m_disk;

private:
    bool replace(GrammarOrigin origin, const std::string& text);
    void load(GrammarOrigin origin, const std::string& text);
    void recover(const UnsavedWork& work);
    bool saveTo(const QString& path);
    void keepForRecovery();
    void dropRecovery();

    GrammarOrigin m_origin;
    Recovery m_recovery;
    QTimer m_recoveryDue;
    Background m_keeper; // waiting for the disk would hold up a key
};

} // namespace basquin::ui
