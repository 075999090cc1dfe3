#pragma once

#include "model/Summary.h"
#include "widgets/StyledText.h"

namespace basquin::ui {

// What the campaign could not check, each with its reason and remedy, and then what it could.
QList<Paragraph> checksOf(const Summary& summary);

} // namespace basquin::ui
