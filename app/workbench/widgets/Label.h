#pragma once

#include "widgets/Theme.h"

#include <QLabel>

namespace basquin::ui {

// Always plain text, in a tone that follows the palette.
class Label : public QLabel {
public:
    explicit Label(const QString& text = {}, Tone tone = Tone::Normal);

    void setTone(Tone tone);

protected:
    void changeEvent(QEvent* event) override;

private:
    Tone m_tone = Tone::Normal;
};

Label* makeHeading(const QString& text);
// Muted, and wrapped.
Label* makeHint(const QString& text = {});

} // namespace basquin::ui
