#pragma once

#include "common/Json.h"
#include "model/CorpusItem.h"
#include "model/Fault.h"
#include "store/CampaignSetup.h"

namespace basquin {

// Each reads back whole. The readers throw Json::exception.
Json toJson(const CampaignSetup& setup);
Json toJson(const Finding& finding);
Json toJson(const CorpusItem& item);
Json toJson(const Recipe& recipe);
Json toJson(const JournalEntry& entry);
JournalEntry journalEntryFromJson(const Json& json);
Recipe recipeFromJson(const Json& json);
CampaignSetup setupFromJson(const Json& json);
Finding findingFromJson(const Json& json);
CorpusItem corpusItemFromJson(const Json& json);

// As summary.json lists it, for people and scripts.
Json toSummaryJson(const Finding& finding);
Json toSummaryJson(const Fault& fault);
void addFaultsAndFindings(Json& json, const std::vector<Finding>& findings);

} // namespace basquin
