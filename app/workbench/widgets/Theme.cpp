#include "widgets/Theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QFontInfo>

namespace basquin::ui {
namespace {

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Base).lightness() < palette.color(QPalette::Text).lightness();
}

QPalette paletteFrom(const QColor& window, const QColor& base, const QColor& button, const QColor& text)
{
    QPalette palette(button, window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::ToolTipBase, base);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText})
        palette.setColor(role, text);
    palette.setColor(QPalette::AlternateBase, tintOf(text, 0.03F, palette));
    palette.setColor(QPalette::PlaceholderText, tintOf(text, 0.62F, palette));
    palette.setColor(QPalette::Highlight, QColor(0x2b6cc4));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Disabled, QPalette::Base, window);
    return palette;
}

} // namespace

QColor colourOf(Tone tone, const QPalette& palette)
{
    const QColor text = palette.color(QPalette::Active, QPalette::Text);
    switch (tone) {
    case Tone::Muted:
        return tintOf(text, 0.66F, palette);
    case Tone::Accent:
        return readableHue(palette.color(QPalette::Active, QPalette::Highlight).hslHue(), palette);
    case Tone::Good:
        return readableHue(145, palette);
    case Tone::Warning:
        return readableHue(34, palette);
    case Tone::Error:
        return readableHue(2, palette);
    default:
        return text;
    }
}

QColor readableHue(int degrees, const QPalette& palette)
{
    const bool looksBright = degrees > 20 && degrees < 200; // from orange to cyan
    return isDark(palette) ? QColor::fromHsl(degrees, looksBright ? 150 : 210, looksBright ? 155 : 182)
                           : QColor::fromHsl(degrees, looksBright ? 220 : 175, looksBright ? 72 : 108);
}

QColor tintOf(const QColor& colour, float share, const QPalette& palette)
{
    const QColor base = palette.color(QPalette::Active, QPalette::Base);
    return QColor::fromRgbF(std::lerp(base.redF(), colour.redF(), share),
                            std::lerp(base.greenF(), colour.greenF(), share),
                            std::lerp(base.blueF(), colour.blueF(), share));
}

QColor ruleColour(const QPalette& palette)
{
    return tintOf(colourOf(Tone::Normal, palette), 0.17F, palette);
}

QFont codeFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(scaledFont(1).pointSizeF());
    return font;
}

QFont scaledFont(double factor, QFont::Weight weight)
{
    QFont font = QApplication::font();
    font.setPointSizeF((font.pointSizeF() > 0 ? font.pointSizeF() : QFontInfo(font).pointSizeF()) * factor);
    font.setWeight(weight);
    return font;
}

void applyAppearance(Appearance appearance)
{
    QApplication::setPalette(QPalette()); // no role is set in it, so the desktop's return
    if (appearance == Appearance::Light)
        QApplication::setPalette(paletteFrom(QColor(0xf3f4f6), Qt::white, QColor(0xf3f4f6), QColor(0x1c2027)));
    else if (appearance == Appearance::Dark)
        QApplication::setPalette(paletteFrom(QColor(0x2b2e34), QColor(0x1d1f23), QColor(0x383c43), QColor(0xe4e6ea)));

    // The form is locked during a campaign, and must still be legible.
    QPalette palette = QApplication::palette();
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, tintOf(colourOf(Tone::Normal, palette), 0.55F, palette));
    QApplication::setPalette(palette);

    // In the dark an empty box would vanish on a card, since its outline is darker still.
    const auto lighten = [&palette](const char* widgetClass, float share) {
        QPalette lighter = palette;
        if (isDark(palette))
            lighter.setColor(QPalette::Base, tintOf(colourOf(Tone::Normal, palette), share, palette));
        QApplication::setPalette(lighter, widgetClass);
    };
    lighten("QCheckBox", 0.2F);
    for (const char* field : {"QLineEdit", "QAbstractSpinBox", "basquin::ui::LinesField"})
        lighten(field, 0.09F);
}

} // namespace basquin::ui
