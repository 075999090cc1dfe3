#pragma once

#include <QIcon>

namespace basquin::ui {

// A fatigue curve, after Basquin's law, with one specimen that failed. It is painted, so it needs no SVG plugin.
QIcon appIcon();

} // namespace basquin::ui
