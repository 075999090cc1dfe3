#include "detect/CampaignRecord.h"

namespace basquin {

CampaignRecord::CampaignRecord(DetectionSettings detectionSettings, const std::atomic<bool>& stopFlag)
    : settings(std::move(detectionSettings))
    , stop(stopFlag)
    , book(settings.policy, [this](Finding& finding) { redaction.maskEvidence(finding); })
    , triageLeft(settings.triage)
{
    summary.mode = settings.mode;
    for (const auto& [name, value] : settings.environment)
        secrets.keepForever(value);
}

void CampaignRecord::enter(CampaignState state, std::string activity)
{
    summary.state = state;
    m_activity = std::move(activity);
    showProgress(true);
}

} // namespace basquin
