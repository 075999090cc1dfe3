#pragma once

#include "campaign/Campaign.h"

namespace basquin {

constexpr Duration usualScanDuration = std::chrono::minutes(5);
// The account that it logs in with.
constexpr auto userVariable = "BASQUIN_USER";
constexpr auto passwordVariable = "BASQUIN_PASSWORD";
// In the campaign's folder.
constexpr auto discoveredGrammarFile = "discovered.grammar";
constexpr auto scanReportFile = "report.html";

// Discovers a grammar, explores with it, loads briefly, and leaves a report. The settings' grammar, if there is one,
// only gives the login. As for runCampaign, a problem means that nothing was written.
Result<CampaignResult> runScan(CampaignSettings settings, CampaignControl& control, const SnapshotListener& listener);

} // namespace basquin
