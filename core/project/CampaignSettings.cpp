#include "project/CampaignSettings.h"

#include <filesystem>

namespace basquin {

CampaignSetup setupOf(const CampaignSettings& settings)
{
    CampaignSetup setup{settings.target, settings.policy, secondsOf(settings.timeout), std::nullopt,
                        settings.thresholds};
    for (std::string* path : {&setup.target.tomcat.application, &setup.target.caFile}) {
        if (!path->empty())
            *path = std::filesystem::absolute(*path).lexically_normal().string();
    }
    if (settings.grammar)
        setup.grammar = settings.grammar->sources;
    return setup;
}

} // namespace basquin
