#include "findings/ReviewBar.h"

#include "findings/FindingFilter.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>

namespace basquin::ui {

ReviewBar::ReviewBar()
    : m_state(new QComboBox)
    , m_note(new QLineEdit)
{
    constexpr int pauseMs = 700;
    m_state->setAccessibleName(tr("State"));
    m_state->setToolTip(tr("The state and the note are the whole fault’s, and last across campaigns."));
    for (const Review::State state : allStates)
        m_state->addItem(stateText(state), static_cast<int>(state));
    m_note->setAccessibleName(tr("Note"));
    m_note->setPlaceholderText(tr("Add a note"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(4, 0, 0, 0);
    layout->setSpacing(6);
    layout->addWidget(m_state);
    layout->addWidget(m_note, 1);

    m_typing.setSingleShot(true);
    m_typing.callOnTimeout(this, &ReviewBar::report);
    connect(m_note, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_review.note = text.toStdString();
        m_typing.start(pauseMs);
    });
    connect(m_note, &QLineEdit::editingFinished, this, &ReviewBar::reportTypedNote);
    connect(m_state, &QComboBox::currentIndexChanged, this, [this] {
        m_review.state = static_cast<Review::State>(m_state->currentData().toInt());
        report();
    });
}

void ReviewBar::display(const Finding& finding, const Review* review)
{
    if (finding.id == m_id && m_typing.isActive())
        return;
    Review given = review ? *review : Review(); // reporting frees it
    reportTypedNote();
    m_id = finding.id;
    m_review = std::move(given);
    m_review.kind = nameOf(finding.kind);
    m_review.route = finding.route;
    const QSignalBlocker quiet(m_state);
    setState(m_review.state);
    if (const QString note = QString::fromStdString(m_review.note); note != m_note->text())
        m_note->setText(note);
}

void ReviewBar::setState(Review::State state)
{
    m_state->setCurrentIndex(m_state->findData(static_cast<int>(state)));
}

void ReviewBar::hideEvent(QHideEvent*)
{
    reportTypedNote();
}

void ReviewBar::report()
{
    m_typing.stop();
    emit reviewChanged(std::string(m_id), Review(m_review));
}

void ReviewBar::reportTypedNote()
{
    if (m_typing.isActive())
        report();
}

} // namespace basquin::ui
