#pragma once

#include "widgets/Theme.h"

#include <QWidget>

namespace basquin::ui {

// A rounded panel in the palette's base colour, tinted by any tone but the normal one.
class Card : public QWidget {
public:
    void setTone(Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Normal;
};

// A card around one widget, which should have no frame of its own.
Card* makeCard(QWidget* content);

} // namespace basquin::ui
