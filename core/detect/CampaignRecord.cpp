#include "detect/CampaignRecord.h"

namespace basquin {

CampaignRecord::CampaignRecord(DetectionSettings detectionSettings, const std::atomic<bool>& stopFlag)
    : settings(std::move(detectionSettings))
    , stop(stopFlag)
    , book(settings.policy, [this](Finding& finding) { mask(finding); })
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

void CampaignRecord::mask(Finding& finding) const
{
    for (auto& [label, text] : finding.facts) // threads are often named after a session or a user
        std::tie(label, text) = std::pair(secrets.mask(label), secrets.mask(text));
}

} // namespace basquin
