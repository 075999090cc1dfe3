#include "project/CampaignSettings.h"

#include "project/ProjectSecrets.h"
#include "project/SettingsTable.h"

#include <QDir>

namespace basquin {
namespace {

bool isStored(const Setting& setting, CampaignMode mode)
{
    return setting.isKeptFor(mode) && setting.flag != "--url"; // the set-up has that in a place of its own
}

} // namespace

CampaignSetup setupOf(const CampaignSettings& settings)
{
    CampaignSettings kept = settings;
    kept.target = withoutSecrets(kept.target);
    std::map<std::string, std::vector<std::string>> stored;
    for (const Setting& setting : allSettings()) {
        auto texts = setting.type.textsOf(setting.member.get(kept));
        if (!isStored(setting, kept.mode) || texts.empty())
            continue;
        if (setting.type.form == ValueType::Form::Path) { // a replay may run in another working folder
            for (std::string& path : texts)
                path = QDir::cleanPath(QDir().absoluteFilePath(QString::fromStdString(path))).toStdString();
            setting.member.set(kept, setting.type.isList ? Json(texts) : Json(texts.front()));
        }
        stored[setting.key] = std::move(texts);
    }
    CampaignSetup setup{kept.target, kept.policy, secondsOf(kept.timeout), std::nullopt, kept.thresholds};
    setup.settings = std::move(stored);
    if (kept.grammar)
        setup.grammar = kept.grammar->sources;
    return setup;
}

CampaignSettings settingsOf(const CampaignSetup& setup, CampaignMode mode)
{
    CampaignSettings settings;
    settings.mode = mode;
    settings.target = setup.target;
    settings.policy = setup.policy;
    settings.timeout = fromSeconds(setup.timeoutSeconds);
    settings.thresholds = setup.thresholds;
    for (const auto& [key, texts] : setup.settings) {
        // A later release may have stored a setting or a value that this one does not know.
        const Setting* setting = findSetting(key);
        if (!setting || !isStored(*setting, mode) || texts.empty())
            continue;
        if (const auto value = setting->parse(texts))
            setting->member.set(settings, *value);
    }
    return settings;
}

} // namespace basquin
