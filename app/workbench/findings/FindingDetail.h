#pragma once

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
    void reviewChanged(const std::string& id, const basquin::Review& review);

private:
    void copy(const std::string& text);

    const ShownCampaign& m_campaign;
    Finding m_finding;
    bool m_replayAllowed = false;
    Label* m_sentence;
    QPushButton* m_replay;
    QPushButton* m_minimise;
    QPushButton* m_copy;
    QPushButton* m_explain;
    QPushButton* m_showLine;
    QAction* m_copyCurl = nullptr;
    StyledText* m_account = new StyledText("Account");
    ReviewBar* m_review;
    Evidence* m_evidence;
};

} // namespace basquin::ui
