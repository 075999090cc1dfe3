#pragma once

#include "editor/LineHealth.h"

#include <QPalette>
#include <QRectF>

class QPainter;

namespace basquin::ui {

// A line's figures in the gutter: firings, the mix of statuses, coverage gained, and findings or a flag.

int healthMarginWidth();
void paintHealth(QPainter& painter, const QRectF& cell, const LineHealth& health, const QPalette& palette);
// The same in words.
QString healthText(const LineHealth& health);

} // namespace basquin::ui
