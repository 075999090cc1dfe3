#pragma once

#include <QFormLayout>
#include <QLabel>

namespace basquin::ui {

// All have one width, so the fields of separate forms line up.
inline QLabel* makeFieldLabel(const QString& text)
{
    auto* label = new QLabel(text);
    label->setMinimumWidth(15 * label->fontMetrics().horizontalAdvance('0'));
    return label;
}

inline QFormLayout* makeFieldRows(QWidget* parent)
{
    auto* form = new QFormLayout(parent);
    form->setContentsMargins(0, 0, 0, 0);
    return form;
}

} // namespace basquin::ui
