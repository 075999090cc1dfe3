#pragma once

#include "widgets/Card.h"
#include "widgets/Label.h"

class QBoxLayout;

namespace basquin::ui {

// Stands where there is nothing to show, and says why and what to do next.
class EmptyState : public Card {
public:
    EmptyState();

    void setMessage(const QString& title, const QString& text);
    void addPicture(const QIcon& icon);
    void addButton(const QString& text, QAction* action);

private:
    Label* m_title = new Label;
    Label* m_text = makeHint();
    QBoxLayout* m_column;
    QBoxLayout* m_buttons;
};

} // namespace basquin::ui
