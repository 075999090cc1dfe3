#pragma once

#include <QFont>
#include <QPalette>

namespace basquin::ui {

// What a colour means. Whatever is toned also says it in words.
enum class Tone { Normal, Muted, Accent, Good, Warning, Error };

QColor colourOf(Tone tone, const QPalette& palette);
// A hue that can be read as text on this palette, light or dark.
QColor readableHue(int degrees, const QPalette& palette);
// The palette's base with this share of a colour in it.
QColor tintOf(const QColor& colour, float share, const QPalette& palette);
QColor ruleColour(const QPalette& palette);

QFont codeFont();
QFont scaledFont(double factor, QFont::Weight weight = QFont::Normal);

// Qt 6.4 does not follow every desktop into dark mode, so the user may choose.
enum class Appearance { System, Light, Dark };
void applyAppearance(Appearance appearance);

} // namespace basquin::ui
