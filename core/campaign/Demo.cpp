#include "campaign/Demo.h"

#include "common/Files.h"

namespace basquin {

std::string demoApplication()
{
    return installedFile("share/basquin/demo/shop");
}

std::string demoGrammar()
{
    return installedFile("share/basquin/demo/shop.grammar");
}

CampaignSettings demoSettings()
{
    CampaignSettings settings;
    settings.target.tomcat.application = demoApplication();
    settings.policy.latencyMs = 100;
    settings.policy.heapKb = 2048;
    settings.duration = std::chrono::seconds(10);
    return settings;
}

} // namespace basquin
