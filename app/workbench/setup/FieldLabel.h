#pragma once

#include <QLabel>

namespace basquin::ui {

// All have one width, so the fields of separate forms line up.
inline QLabel* makeFieldLabel(const QString& text)
{
    auto* label = new QLabel(text);
    label->setMinimumWidth(15 * label->fontMetrics().horizontalAdvance('0'));
    return label;
}

} // namespace basquin::ui
