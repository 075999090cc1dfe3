#pragma once

#include "results/SentInput.h"
#include "results/ShownCampaign.h"
#include "widgets/Card.h"

class QMenu;
class QPushButton;

namespace basquin::ui {

class Evidence;
class Label;
class ReviewBar;

// One finding: what happened, what to do about it, and the evidence.
class FindingDetail : public Card {
    Q_OBJECT

public:
    explicit FindingDetail(const ShownCampaign& campaign);

    void display(const Finding& finding);
    void setReplayAllowed(bool allowed);
    // What its buttons do, for a context menu.
    void addActionsTo(QMenu& menu) const;

signals:
    void replayWanted(const basquin::Finding& finding);
    void minimiseWanted(const basquin::Finding& finding);
    void lineWanted(int line);
    void resendWanted(const basquin::ui::SentInput& input);
    void sourceFolderWanted();
    void enlarged(bool fills);
    void reviewChanged(const std::string& id, const basquin::Review& review);

private:
    void copy(const std::string& text);
    void copyCurl();
    void copyMarkdown();

    const ShownCampaign& m_campaign;
    Finding m_finding;
    bool m_replayAllowed = false;
    Label* m_sentence;
    QPushButton* m_replay;
    QAction* m_minimise;
    QPushButton* m_resend;
    QPushButton* m_copy;
    QAction* m_explain;
    QAction* m_showLine;
    QAction* m_copyCurl = nullptr;
    StyledText* m_account = new StyledText("Account");
    ReviewBar* m_review;
    Evidence* m_evidence;
};

} // namespace basquin::ui
