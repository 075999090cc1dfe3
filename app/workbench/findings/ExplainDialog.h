#pragma once

#include "engine/Background.h"
#include "fleet/Explanation.h"

#include <QDialog>

#include <atomic>

class QLineEdit;

namespace basquin::ui {

class StyledText;

// Shows what would be sent to a model about one finding, and sends it on a click.
class ExplainDialog : public QDialog {
    Q_OBJECT

public:
    // A dashboard's offer, which it sends with its own key and settings.
    struct Relay {
        bool available = false;
        std::string model;
        std::string url;
        std::string prompt;
        std::function<Result<std::string>(const Client::Interrupt&)> ask;
    };

    ExplainDialog(QWidget* parent, const Finding& finding);
    ExplainDialog(QWidget* parent, Relay relay);
    ~ExplainDialog() override;

private:
    ExplainDialog(QWidget* parent, std::string prompt, const QString& whyOff);
    void send();

    std::string m_prompt;
    decltype(Relay::ask) m_relay;
    QLineEdit* m_model;
    QLineEdit* m_url;
    StyledText* m_answer;
    QPushButton* m_send;
    std::atomic<bool> m_closed = false;
    Background m_background;
};

} // namespace basquin::ui
