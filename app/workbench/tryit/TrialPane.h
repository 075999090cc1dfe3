#pragma once

#include "trial/NextSteps.h"
#include "widgets/Card.h"

class QCheckBox;
class QPushButton;

namespace basquin::ui {

class ExchangeView;
class Label;
class RowsModel;
class Table;

// Under the editor: every step and hop of the last trial, beside the chosen one's detail.
class TrialPane : public Card {
    Q_OBJECT

public:
    TrialPane();

    void say(const QString& text, Tone tone);
    // With a problem, or while waiting, there are no steps to show.
    void clear();
    void display(std::shared_ptr<const Trial> trial, const Environment& secrets);
    void setRepeatAllowed(bool allowed);
    bool keepsValues() const;

signals:
    void repeatWanted();
    void nextStepChosen(const basquin::Step& step, const basquin::NextStep& next);
    void loginChosen(const basquin::Step& step);
    void successChosen(const basquin::Step& step, const std::string& condition);
    void captureChosen(const basquin::Step& step, const basquin::CaptureOffer& offer);

private:
    void showRow();
    std::shared_ptr<const Trial> m_trial;
    Environment m_secrets;
    Label* m_verdict;
    QCheckBox* m_keepValues;
    QPushButton* m_repeat;
    QPushButton* m_success;
    QPushButton* m_login;
    RowsModel* m_model;
    Table* m_rows;
    ExchangeView* m_detail;
    QWidget* m_body;
};

} // namespace basquin::ui
