#pragma once

#include "detect/Inspection.h"

namespace basquin {

// Whether fresh logins have so often left us logged out that more of them could lock the account.
bool loginIsInDoubt(const CampaignRecord& record);
// Tries the login's effect once, and puts the result into the summary. One that has none fails the campaign.
void checkLogin(Inspection& inspection);

} // namespace basquin
