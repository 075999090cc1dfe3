#pragma once

#include "model/SummaryDigest.h"
#include "widgets/Scale.h"
#include "widgets/StyledText.h"

namespace basquin::ui {

// Every reason to doubt a campaign's figures, the gravest first.
QList<Paragraph> noticesOf(const Summary& summary);
// The gravest of them, and what was not checked, in a few lines.
QList<Paragraph> briefNoticesOf(const Summary& summary);

struct Explanation {
    QString title;
    QString text;
};
// Tells "not yet", "cannot say" and "clean" apart.
Explanation whyNoFindings(const Summary& summary);

} // namespace basquin::ui
