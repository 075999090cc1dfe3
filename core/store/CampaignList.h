#pragma once

#include "model/Summary.h"

namespace basquin {

// Enough of a campaign to list it, which is quick to read however many findings it has.
struct CampaignBrief {
    std::string folder;
    std::optional<Summary> summary; // empty when it cannot be read
    int64_t findings = 0;
};

// The campaigns directly inside a folder, which need not exist. The newest first.
std::vector<CampaignBrief> listCampaigns(const std::string& parent);

} // namespace basquin
