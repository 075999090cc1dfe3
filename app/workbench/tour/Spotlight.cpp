#include "tour/Spotlight.h"

#include "widgets/Ink.h"

#include <QPainter>

namespace basquin::ui {

namespace {

constexpr int ringWidth = 3;

} // namespace

Spotlight::Spotlight(QWidget* window)
    : QWidget(window)
{
    setAccessibleName(tr("Spotlight"));
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    m_following.callOnTimeout(this, &Spotlight::follow);
}

void Spotlight::pointAt(const QString& name)
{
    constexpr int followingMs = 100;
    const QList<QWidget*> widgets = parentWidget()->findChildren<QWidget*>();
    const auto found = std::ranges::find_if(
        widgets, [&](const QWidget* each) { return each->accessibleName() == name && each->isVisible(); });
    m_subject = name.isEmpty() || found == widgets.end() ? nullptr : *found;
    m_subject ? m_following.start(followingMs) : m_following.stop();
    follow();
}

void Spotlight::follow()
{
    setVisible(m_subject && m_subject->isVisible());
    if (isHidden())
        return;
    setGeometry(QRect(m_subject->mapTo(parentWidget(), QPoint()), m_subject->size())
                    .adjusted(-ringWidth, -ringWidth, ringWidth, ringWidth));
    raise();
}

void Spotlight::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(fillOf(Tone::Warning, palette()), ringWidth));
    painter.drawRoundedRect(
        QRectF(rect()).adjusted(ringWidth / 2.0, ringWidth / 2.0, -ringWidth / 2.0, -ringWidth / 2.0), 6, 6);
}

} // namespace basquin::ui
