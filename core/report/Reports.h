#pragma once

#include "store/StoredCampaign.h"

namespace basquin {

enum class ReportFormat { Text, Json, Html, Junit, Sarif, Csv };

// A whole file, in UTF-8, from what the folder holds and the sources that it names.
std::string renderReport(StoredCampaign campaign, ReportFormat format);

std::string htmlReport(const StoredCampaign& campaign);
std::string junitReport(const StoredCampaign& campaign);
std::string sarifReport(const StoredCampaign& campaign);
std::string csvReport(const std::vector<Finding>& findings);

} // namespace basquin
