#pragma once

#include "widgets/Theme.h"

namespace basquin::ui {

// A tone for lines and areas, which needs less contrast than text and looks muddy with as much.
inline QColor fillOf(Tone tone, const QPalette& palette)
{
    const QColor colour = colourOf(tone, palette);
    if (tone == Tone::Muted || tone == Tone::Normal)
        return tintOf(colour, 0.6F, palette);
    return QColor::fromHsl(colour.hslHue(), tone == Tone::Good ? 130 : 175, tone == Tone::Good ? 110 : 138);
}

} // namespace basquin::ui
