#pragma once

#include "model/SummaryDigest.h"
#include "results/ShownCampaign.h"
#include "widgets/Scale.h"
#include "widgets/StyledText.h"

namespace basquin::ui {

// Every reason to doubt a campaign's figures, the gravest first.
QList<Paragraph> noticesOf(const Summary& summary);
// The gravest of them, and what was not checked, in a few lines.
QList<Paragraph> briefNoticesOf(const Summary& summary);

// The finding that counts a route's refused writes. Null when they are no fault.
const Finding* refusalFindingOf(const ShownCampaign& campaign, const std::string& route);
// Why a route has more refused writes than that finding counts. Empty when it has not.
QString whyRefusalsDiffer(const ShownCampaign& campaign, const RouteSummary& route);

struct Explanation {
    QString title;
    QString text;
};
// Tells "not yet", "cannot say" and "clean" apart.
Explanation whyNoFindings(const Summary& summary);

} // namespace basquin::ui
