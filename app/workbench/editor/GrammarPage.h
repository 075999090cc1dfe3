#pragma once

#include "editor/GrammarFiles.h"
#include "engine/Background.h"
#include "grammar/SourceText.h"

class QMenu;

namespace basquin {
struct Summary;
}

namespace basquin::ui {

class CampaignFeedback;
class EditMenu;
class GrammarEdit;
class GrammarInsight;
struct Lead;

// The editor, with what the parser and the campaign on show have to say of its text.
class GrammarPage : public GrammarFiles {
    Q_OBJECT

public:
    GrammarPage();
    ~GrammarPage() override;

    // Of the present text. Null when it has errors, and then the cursor is on the first.
    std::shared_ptr<const Grammar> checkedGrammar();
    // Finds a line of the grammar that a campaign ran, wherever edits have moved it; else opens the campaign's copy.
    bool showLine(int line, const GrammarSources& ran);

    // For the window's menu bar.
    QMenu* menu() const;
    // Goes under the text. The caller shows and hides it.
    void setTrialPane(QWidget* pane);
    int cursorLine() const;
    // Each is one undo step, and is false if the route is gone or the text would change the grammar's structure.
    bool addCapture(const std::string& route, int line, const std::string& name, const std::string& source);
    bool declare(const std::string& route, const std::string& destination, bool accepted);
    bool declareSuccess(const std::string& route, const std::string& condition);

    // One undo step, after which the cursor is on that line.
    void apply(const Edits& edits, int line);
    // Adds what the grammar lacks of a draft, and says what that was.
    Result<std::string> merge(const std::string& draft);

    void showCampaign(const Summary& summary, const std::map<std::string, int>& findingsByRoute);
    void showCampaignFolder(const QString& folder);
    void clearCampaign();

signals:
    void trialWanted();
    void recordWanted();
    void importWanted();
    void analysed(bool hasErrors);
    void routeWanted(const std::string& route);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    bool showDeclaration(const std::optional<Edits>& edits);
    QLayout* makeToolRow();
    void goTo(const Span& span);
    void addLead(const Lead& lead);
    void analyse();
    void showFeedback();
    std::vector<std::string> entriesOf(const std::string& folder) const;

    GrammarEdit& m_edit;
    GrammarInsight* m_insight;
    EditMenu* m_menu = nullptr;
    std::shared_ptr<const ParsedGrammar> m_parsed = std::make_shared<ParsedGrammar>();
    std::shared_ptr<const ParsedGrammar> m_spent; // the parser's thread frees it, which takes milliseconds
    std::unique_ptr<CampaignFeedback> m_feedback;
    QString m_folder; // of the campaign on show, once it has ended
    QTimer m_pause;
    Background m_reader;
    Background m_parser; // value files may be large
};

} // namespace basquin::ui
