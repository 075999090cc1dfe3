#include "tour/TourBar.h"

#include "widgets/Label.h"

#include <QGridLayout>
#include <QPushButton>

namespace basquin::ui {

TourBar::TourBar()
    : m_title(new Label({}, Tone::Accent))
    , m_count(new Label({}, Tone::Muted))
    , m_text(new Label)
    , m_skip(new QPushButton(tr("Skip the Tour")))
    , m_back(new QPushButton(tr("Back")))
    , m_next(new QPushButton)
{
    setAccessibleName(tr("Tour"));
    setTone(Tone::Accent);
    m_title->setAccessibleName(tr("Tour step"));
    m_title->setFont(scaledFont(1.2, QFont::Bold));
    m_text->setAccessibleName(tr("Tour text"));
    m_text->setFont(scaledFont(1.1));
    m_text->setWordWrap(true);
    m_text->setAlignment(Qt::AlignTop);
    m_text->setMinimumHeight(2 * m_text->fontMetrics().lineSpacing()); // so the page keeps still from step to step
    m_skip->setFlat(true);
    m_next->setAccessibleName(tr("Next step"));
    m_next->setDefault(true);

    auto* head = new QHBoxLayout;
    head->addWidget(m_title);
    head->addSpacing(6);
    head->addWidget(m_count, 1);
    for (QPushButton* button : {m_skip, m_back, m_next})
        head->addWidget(button);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 8, 12, 10);
    column->setSpacing(4);
    column->addLayout(head);
    column->addWidget(m_text);

    connect(m_skip, &QPushButton::clicked, this, &TourBar::skipWanted);
    connect(m_back, &QPushButton::clicked, this, &TourBar::backWanted);
    connect(m_next, &QPushButton::clicked, this,
            [this] { m_progress == Progress::Failed ? emit retryWanted() : emit nextWanted(); });
}

void TourBar::display(int step, int steps, const QString& title, const QString& text, Progress progress)
{
    m_progress = progress;
    const bool last = step + 1 == steps;
    setTone(progress == Progress::Failed ? Tone::Warning : Tone::Accent);
    m_title->setText(title);
    m_count->setText(tr("%1 of %2").arg(step + 1).arg(steps));
    m_text->setText(text);
    m_back->setEnabled(step > 0);
    m_next->setText(progress == Progress::Waiting      ? tr("Running…")
                        : progress == Progress::Failed ? tr("Run Again")
                        : last                         ? tr("Done")
                                                       : tr("Next"));
    m_next->setEnabled(progress != Progress::Waiting);
    show();
    m_next->setFocus();
}

} // namespace basquin::ui
