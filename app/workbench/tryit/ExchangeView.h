#pragma once

#include "engine/Background.h"
#include "trial/NextSteps.h"

#include <QTabWidget>

class QCheckBox;
class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace basquin::ui {

class Label;
class MessageView;
class PageView;
class StyledText;

// One row of a trial: what happened, the request, the response, and the captures that it offers.
class ExchangeView : public QTabWidget {
    Q_OBJECT

public:
    ExchangeView();

    // The values of `secrets` are hidden in the request until the user asks for them.
    void display(std::shared_ptr<const Trial> trial, size_t row, const Environment& secrets);

    // Of the response's body.
    std::string_view selectedText() const;

signals:
    void captureChosen(const basquin::Step& step, const basquin::CaptureOffer& offer);

    void nextStepChosen(const basquin::Step& step, const basquin::NextStep& next);

private:
    QWidget* makeRequestTab();
    QWidget* makeResponseTab();
    QWidget* makeFieldsTab();
    // Without the environment's values, unless the user has asked for them. The rest stays as it was sent.
    std::string concealed(std::string text) const;
    void showAccount();
    void showRequest();
    void showFields();
    void captureSelection();
    // The form that the chosen field is in; null when it is in none.
    const CaptureOffer* chosenForm() const;
    void choose(const Step& step, const std::optional<CaptureOffer>& offer);
    const TrialRow& row() const { return m_trial->rows.at(m_row); }

    std::shared_ptr<const Trial> m_trial;
    size_t m_row = 0;
    Environment m_secrets;
    StyledText* m_account;
    MessageView* m_request;
    MessageView* m_response;
    PageView* m_page;
    QPushButton* m_submit = nullptr;
    QCheckBox* m_reveal = nullptr;
    Label* m_hint = nullptr;
    QTreeWidget* m_fields = nullptr;
    Background m_adviser; // a page may be large
};

} // namespace basquin::ui
