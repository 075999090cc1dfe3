#pragma once

#include "model/CorpusItem.h"
#include "store/CampaignSetup.h"
#include "model/Summary.h"
#include "model/Finding.h"

namespace basquin {

struct StoredCampaign {
    CampaignSetup setup;
    Summary summary;
    std::vector<Finding> findings; // the gravest first
};

bool isCampaignFolder(const std::string& folder);
// Also while it runs, and after its driver was killed.
Result<StoredCampaign> readCampaign(const std::string& folder);
// The costliest first.
Result<std::vector<CorpusItem>> readCorpus(const std::string& folder);
// Its jacoco.exec in Base64; empty when it has none.
std::string readCoverageExec(const std::string& folder);
// Keeps what a later replay learned, in the database and in summary.json.
[[nodiscard]] std::optional<Problem> updateFinding(const std::string& folder, const Finding& finding);

// The contents of summary.json.
std::string summaryText(const Summary& summary, std::vector<Finding> findings);

} // namespace basquin
