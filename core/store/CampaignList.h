#pragma once

#include "common/Result.h"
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
// A campaign's name is its folder's. Returns where it is now.
Result<std::string> renameCampaign(const std::string& folder, const std::string& name);
[[nodiscard]] std::optional<Problem> deleteCampaign(const std::string& folder);

} // namespace basquin
