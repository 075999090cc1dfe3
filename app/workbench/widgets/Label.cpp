#include "widgets/Label.h"

#include <QApplication>

namespace basquin::ui {

Label::Label(const QString& text, Tone tone)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setTone(tone);
}

void Label::setTone(Tone tone)
{
    m_tone = tone;
    const QColor colour = colourOf(tone, QApplication::palette());
    if (palette().color(QPalette::Active, QPalette::WindowText) == colour && testAttribute(Qt::WA_SetPalette))
        return;
    QPalette toned;
    toned.setColor(QPalette::WindowText, colour);
    toned.setColor(QPalette::Text, colour);
    setPalette(toned);
}

void Label::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        setTone(m_tone);
    QLabel::changeEvent(event);
}

Label* makeHeading(const QString& text)
{
    auto* label = new Label(text);
    label->setFont(scaledFont(1.05, QFont::Bold));
    return label;
}

Label* makeHint(const QString& text)
{
    auto* label = new Label(text, Tone::Muted);
    label->setWordWrap(true);
    return label;
}

} // namespace basquin::ui
