#pragma once

#include "report/CoverageReport.h"
#include "report/Sources.h"
#include "store/StoredCampaign.h"

namespace basquin {

// An application's code as one campaign saw it: where its files are, what was reached, and by which input.
struct CampaignCode {
    std::string folder;
    Sources sources;
    Result<CoverageReport> coverage = CoverageReport();
    std::vector<CorpusItem> corpus; // as they were sent
    TypedSecrets typedSecrets; // which conceals them for showing

    // Null when no kept input is known to.
    const CorpusItem* inputReaching(const SourcePlace& place) const;
    // Null for a line that holds no code, or whose coverage was not measured.
    const LineCoverage* coverageOf(const SourcePlace& place) const;
};

// Those that --source named.
std::vector<std::string> namedSourcesOf(const CampaignSetup& setup);
// Takes what the folder has so far. It looks in `moreSources`, in those that were named, and beside the application
// and the folder.
CampaignCode readCampaignCode(const std::string& folder, const CampaignSetup& setup,
                              std::vector<std::string> moreSources);

// A file with a mark before each line of code, and above reached code the input that gets there.
Result<std::string> coverageListing(const CampaignCode& code, const std::string& ending);
// Gives each finding the lines around its culprit as a fact.
void addSourceExcerpts(std::vector<Finding>& findings, const Sources& sources);

} // namespace basquin
