#pragma once

#include "store/Summary.h"
#include "widgets/StyledText.h"

namespace basquin::ui {

// Every reason to doubt a campaign's figures, the gravest first.
QList<Paragraph> noticesOf(const Summary& summary);
bool isUnderWay(const Summary& summary);
// "1:05", or "2:01:05".
QString clockText(double seconds);

} // namespace basquin::ui
