#pragma once

#include "grammar/Symbols.h"
#include "widgets/StyledText.h"

class QListView;
class QListWidget;
class QPushButton;
class QStringListModel;
class QTabWidget;

namespace basquin::ui {

class Label;
class Leads;

// Beside the editor: what a line expands to, the outline, what a campaign left to follow up, and the mistakes.
class GrammarInsight : public QWidget {
    Q_OBJECT

public:
    GrammarInsight();

    Leads& leads() const { return *m_leads; }
    void display(std::shared_ptr<const ParsedGrammar> parsed, std::vector<Heading> headings);
    void showLine(int line);
    void showLeadCount(int count);

signals:
    void spanChosen(const basquin::Span& span);
    void valueFileChosen(const std::string& name);
    void fixWanted();

private:
    QWidget* makePreview();
    void showPreview();
    void showOutline(std::vector<Heading> headings);
    void showMistakes();

    std::shared_ptr<const ParsedGrammar> m_parsed = std::make_shared<ParsedGrammar>();
    std::vector<Heading> m_headings;
    int m_line = 1;
    uint64_t m_seed = 1;
    QTabWidget* m_tabs;
    Label* m_subject;
    StyledText* m_sample = new StyledText("Sample requests");
    QStringListModel* m_outlineModel;
    QListView* m_outline;
    Leads* m_leads;
    Label* m_verdict;
    QPushButton* m_fix;
    QListWidget* m_list;
};

} // namespace basquin::ui
