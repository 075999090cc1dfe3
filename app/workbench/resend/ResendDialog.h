#pragma once

#include "grammar/Parser.h"
#include "results/SentInput.h"
#include "trial/Trial.h"

#include <QDialog>

namespace basquin::ui {

class GrammarEdit;
class Label;

// An input as a small grammar to change, over what came of it in the campaign and what comes of it now.
class ResendDialog : public QDialog {
    Q_OBJECT

public:
    // The recipe is as it was sent, with no secret concealed.
    ResendDialog(QWidget* parent, const SentInput& input);

    void showSending();
    void display(const Result<std::shared_ptr<const Trial>>& trial);

signals:
    void sendWanted(const std::shared_ptr<const basquin::Grammar>& grammar, const basquin::Recipe& recipe);

private:
    ParsedGrammar check();
    void send();
    const TrialRow& rowToShow(const Trial& trial) const;

    std::optional<size_t> m_step; // the place of the one that matters, unless that is the last
    QList<Paragraph> m_before;
    QList<Paragraph> m_lastSent;
    uint64_t m_sendings = 0;
    std::string m_checked; // the text
    GrammarEdit* m_edit;
    Label* m_verdict;
    QPushButton* m_send;
    StyledText* m_then;
    StyledText* m_now;
};

} // namespace basquin::ui
