#include "widgets/Panel.h"

#include "widgets/Label.h"

#include <QBoxLayout>
#include <QStackedLayout>

namespace basquin::ui {

Panel::Panel(const QString& title, QWidget* content)
    : m_title(new Label(title))
    , m_titleRow(new QHBoxLayout)
    , m_stack(new QStackedLayout)
    , m_reason(makeHint())
{
    m_title->setFont(scaledFont(1, QFont::Bold));
    m_titleRow->setContentsMargins(9, 6, 9, 0);
    m_titleRow->setSpacing(10);
    m_titleRow->addWidget(m_title);
    m_reason->setAlignment(Qt::AlignCenter);
    m_reason->setContentsMargins(14, 0, 14, 10);

    auto* body = new QWidget;
    body->setLayout(m_stack);
    body->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored); // so that what it holds never moves its neighbours
    body->setMinimumSize(120, 4 * fontMetrics().height());
    m_stack->addWidget(content);
    m_stack->addWidget(m_reason);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(3, 3, 3, 3);
    layout->setSpacing(4);
    layout->addLayout(m_titleRow);
    layout->addWidget(body, 1);
}

void Panel::setTitle(const QString& title)
{
    m_title->setText(title);
}

QString Panel::title() const
{
    return m_title->text();
}

QString Panel::reason() const
{
    return m_reason->text();
}

void Panel::addBesideTitle(QWidget* widget)
{
    m_titleRow->addWidget(widget, 1);
}

void Panel::showInstead(const QString& reason)
{
    m_reason->setText(reason);
    m_stack->setCurrentIndex(reason.isEmpty() ? 0 : 1);
}

} // namespace basquin::ui
