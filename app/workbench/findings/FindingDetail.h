#pragma once

#include "triage/Finding.h"
#include "widgets/Card.h"
#include "widgets/StyledText.h"

class QPushButton;
class QTabWidget;

namespace basquin::ui {

class Label;

// One finding: what happened, what to do about it, and the evidence.
class FindingDetail : public Card {
    Q_OBJECT

public:
    FindingDetail();

    // `replayNote` tells of the last replay from this window, if there was one.
    void display(const Finding& finding, const std::optional<Paragraph>& replayNote);
    void setReplayAllowed(bool allowed);

signals:
    void replayWanted();
    void lineWanted(int line);

private:
    std::string m_id;
    int m_line = 0;
    bool m_hasRecipe = false;
    bool m_replayAllowed = false;
    Label* m_sentence;
    QPushButton* m_replay;
    QPushButton* m_showLine;
    StyledText* m_account = new StyledText("Account");
    StyledText* m_stack = new StyledText("Stack");
    StyledText* m_response = new StyledText("Response");
};

} // namespace basquin::ui
