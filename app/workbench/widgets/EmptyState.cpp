#include "widgets/EmptyState.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace basquin::ui {

EmptyState::EmptyState()
    : m_column(new QVBoxLayout)
    , m_buttons(new QHBoxLayout)
{
    m_title->setFont(scaledFont(1.5, QFont::Bold));
    m_title->setAlignment(Qt::AlignCenter);
    m_text->setAlignment(Qt::AlignCenter);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_buttons->setAlignment(Qt::AlignCenter);
    m_buttons->setContentsMargins(0, 8, 0, 0);

    m_column->setSpacing(10);
    m_column->addStretch(2);
    m_column->addWidget(m_title);
    m_column->addWidget(m_text);
    m_column->addLayout(m_buttons);
    m_column->addStretch(3);
    auto* row = new QHBoxLayout(this);
    row->addStretch(1);
    row->addLayout(m_column, 3);
    row->addStretch(1);
}

void EmptyState::setMessage(const QString& title, const QString& text)
{
    m_title->setText(title);
    m_text->setText(text);
}

void EmptyState::addPicture(const QIcon& icon)
{
    auto* picture = new QLabel;
    picture->setPixmap(icon.pixmap(72));
    m_column->insertWidget(1, picture, 0, Qt::AlignCenter);
}

void EmptyState::addButton(const QString& text, QAction* action)
{
    auto* button = new QPushButton(text);
    button->setMinimumSize(button->sizeHint() + QSize(20, 6));
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    m_buttons->addWidget(button);
}

} // namespace basquin::ui
