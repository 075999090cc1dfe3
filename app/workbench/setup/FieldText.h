#pragma once

#include "project/ValueType.h"

#include <QString>

// A text or a list as it is typed into a field.
namespace basquin::ui {

// A path is made absolute.
std::vector<std::string> itemsIn(const QString& text, const ValueType& type);
QString fieldTextOf(const std::vector<std::string>& items, const ValueType& type);
// A sentence on how to separate a list's items; empty for a single value.
QString howToList(const ValueType& type);

} // namespace basquin::ui
