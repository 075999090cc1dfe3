#include "widgets/Card.h"

#include <QPainter>
#include <QVBoxLayout>

namespace basquin::ui {

void Card::setTone(Tone tone)
{
    if (std::exchange(m_tone, tone) != tone)
        update();
}

void Card::paintEvent(QPaintEvent*)
{
    const bool tinted = m_tone != Tone::Normal;
    const QColor colour = colourOf(m_tone, palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(tinted ? tintOf(colour, 0.4F, palette()) : ruleColour(palette()));
    painter.setBrush(tintOf(colour, tinted ? 0.08F : 0, palette()));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

Card* makeCard(QWidget* content)
{
    auto* card = new Card;
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(3, 3, 3, 3);
    layout->addWidget(content);
    return card;
}

} // namespace basquin::ui
