#include "widgets/Readout.h"

#include "widgets/Ink.h"

#include <QPainter>

namespace basquin::ui {

Readout::Readout()
{
    setFont(scaledFont(0.92));
    setMinimumHeight(fontMetrics().height());
}

void Readout::setEntries(const QList<Entry>& entries)
{
    if (std::exchange(m_entries, entries) == entries)
        return;
    QStringList texts;
    for (const Entry& entry : entries)
        texts << entry.text;
    setAccessibleDescription(texts.join(", "));
    update();
}

void Readout::paintEvent(QPaintEvent*)
{
    constexpr int swatchWidth = 11;
    QPainter painter(this);
    painter.setPen(colourOf(Tone::Muted, palette()));
    int right = width();
    for (auto entry = m_entries.crbegin(); entry != m_entries.crend(); ++entry) {
        const int textLeft = right - fontMetrics().horizontalAdvance(entry->text);
        const int left = textLeft - (entry->swatch ? swatchWidth : 0);
        if (left < 0)
            break;
        painter.drawText(QRect(textLeft, 0, right - textLeft + 1, height()), Qt::AlignVCenter, entry->text);
        if (entry->swatch)
            painter.fillRect(left, height() / 2 - 4, 8, 8, fillOf(*entry->swatch, palette()));
        right = left - 8;
    }
}

} // namespace basquin::ui
