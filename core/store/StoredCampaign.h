#pragma once

#include "grammar/TypedSecrets.h"
#include "model/CorpusItem.h"
#include "model/Finding.h"
#include "model/SentInputs.h"
#include "model/Summary.h"
#include "store/CampaignSetup.h"

namespace basquin {

// The end of what a Tomcat that was launched had logged.
constexpr auto targetLogFile = "target.log";

struct StoredCampaign {
    CampaignSetup setup;
    Summary summary;
    std::vector<Finding> findings; // the gravest first
    SentInputs inputs;
    std::string targetLog;
};

bool isCampaignFolder(const std::string& folder);
bool isRunningIn(const std::string& folder);
// Also while it runs, and after its driver was killed. It is fit to show: what was typed into the grammar as a secret
// is concealed, but for the grammar's own text.
Result<StoredCampaign> readCampaign(const std::string& folder);
// With the recipes and routes as they were sent, to send them again.
Result<StoredCampaign> readCampaignToResend(const std::string& folder);
TypedSecrets typedSecretsOf(const StoredCampaign& campaign);
// The costliest first.
Result<std::vector<CorpusItem>> readCorpus(const std::string& folder);
// What is kept of the firings that led up to the finding, in order.
Result<std::vector<JournalEntry>> readHistory(const std::string& folder, const Finding& finding);
// The firings with the cookie jar of its first hit, which is the last of them. Empty if they were not all kept.
Result<std::vector<Recipe>> readSession(const std::string& folder, const Finding& finding);
// Its jacoco.exec in Base64; empty when it has none.
std::string readCoverageExec(const std::string& folder);
// Keeps what a later replay learned, in the database and in summary.json.
[[nodiscard]] std::optional<Problem> updateFinding(const std::string& folder, const Finding& finding);

// The contents of summary.json.
std::string summaryText(const Summary& summary, std::vector<Finding> findings);

} // namespace basquin
