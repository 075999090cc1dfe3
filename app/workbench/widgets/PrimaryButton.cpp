#include "widgets/PrimaryButton.h"

#include <QPainter>

namespace basquin::ui {

PrimaryButton::PrimaryButton()
{
    setFont(scaledFont(1.1, QFont::Bold));
    setMinimumHeight(fontMetrics().height() + 20);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    setAttribute(Qt::WA_Hover);
}

void PrimaryButton::setInterrupts(bool interrupts)
{
    m_interrupts = interrupts;
    update();
}

void PrimaryButton::paintEvent(QPaintEvent*)
{
    const bool filled = isEnabled() && !m_interrupts;
    const QColor edge = filled ? palette().color(QPalette::Active, QPalette::Highlight)
                               : colourOf(isEnabled() ? Tone::Error : Tone::Muted, palette());
    const QColor ink = filled ? palette().color(QPalette::Active, QPalette::HighlightedText) : edge;
    const QColor fill = filled ? edge : tintOf(edge, 0.08F, palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge);
    painter.setBrush(fill.darker(isDown() ? 120 : underMouse() && isEnabled() ? 107 : 100));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.setPen(ink);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        painter.drawRoundedRect(QRectF(rect()).adjusted(3.5, 3.5, -3.5, -3.5), 4, 4);
    painter.drawText(rect(), Qt::AlignCenter, text());
}

} // namespace basquin::ui
