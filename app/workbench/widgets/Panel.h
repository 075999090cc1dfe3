#pragma once

#include "widgets/Card.h"

class QBoxLayout;
class QStackedLayout;

namespace basquin::ui {

class Label;

// A card with a title over its content, or over the reason why there is none.
class Panel : public Card {
    Q_OBJECT

public:
    Panel(const QString& title, QWidget* content);

    void setTitle(const QString& title);
    void addBesideTitle(QWidget* widget);
    // An empty reason brings the content back.
    void showInstead(const QString& reason);
    QString title() const;
    // Empty while it has content.
    QString reason() const;

private:
    Label* m_title;
    QBoxLayout* m_titleRow;
    QStackedLayout* m_stack;
    Label* m_reason;
};

} // namespace basquin::ui
