#pragma once

#include "editor/GrammarOrigin.h"
#include "engine/Background.h"

#include <QTimer>
#include <QWidget>

class QMenu;

namespace basquin {
struct Summary;
}

namespace basquin::ui {

class GrammarEdit;
class GrammarInsight;

// One grammar being edited. Whatever replaces its text asks about unsaved work first, and is false if it did not go on.
class GrammarPage : public QWidget {
    Q_OBJECT

public:
    GrammarPage();

    const GrammarOrigin& origin() const { return m_origin; }
    bool isModified() const;
    // Nothing was opened or typed.
    bool isBlank() const { return m_origin.path.isEmpty() && !m_origin.stored && !isModified(); }
    std::string text() const;

    bool startNew();
    bool chooseAndOpen();
    bool open(const QString& path);
    bool openStored(const GrammarSources& sources);
    // A new, unsaved grammar.
    bool openDraft(const std::string& text);
    // Asks about work that a crash left unsaved. Call it once, at start-up.
    void offerRecovery();
    bool save();
    bool saveAs();
    bool mayDiscard();

    // Of the present text. Null when it has errors, and then the cursor is on the first.
    std::shared_ptr<const Grammar> checkedGrammar();
    // Finds a line of the grammar that a campaign ran, wherever edits have moved it; else opens the campaign's copy.
    bool showLine(int line, const GrammarSources& ran);

    // For the window's menu bar.
    QList<QMenu*> menus() const { return {m_menu}; }
    // Goes under the text. The caller shows and hides it.
    void setTrialPane(QWidget* pane);
    int cursorLine() const;

    // Each is one undo step, and is false if the route is gone or the text would change the grammar's structure.
    bool addCapture(const std::string& route, int line, const std::string& name, const std::string& source);
    bool declare(const std::string& route, const std::string& destination, bool accepted);

    void showCampaign(const Summary& summary, const std::map<std::string, int>& findingsByRoute);
    void showCampaignFolder(const QString& folder);
    void clearCampaign();

signals:
    void stateChanged();
    void trialWanted();

private:
    bool replace(GrammarOrigin origin, const std::string& text);
    bool saveTo(const QString& path);
    void adopt(GrammarOrigin origin);
    void analyse();

    GrammarOrigin m_origin;
    GrammarEdit* m_edit;
    GrammarInsight* m_insight;
    QMenu* m_menu;
    QTimer m_pause;
    uint64_t m_sampleSeed = 1;
    Background m_parser; // value files may be large
};

} // namespace basquin::ui
