#include "project/EquivalentCommand.h"

#include "common/Regex.h"
#include "project/ProjectSecrets.h"
#include "project/SettingsTable.h"

#include <QDir>

namespace basquin {
namespace {

std::string shellPath(const std::string& path)
{
    const std::string here = QDir::currentPath().toStdString() + '/';
    const std::string home = QDir::homePath().toStdString() + '/';
    if (path.starts_with(here) && !path.substr(here.size()).starts_with('-'))
        return shellQuoted(path.substr(here.size()));
    return path.starts_with(home) ? "~/" + shellQuoted(path.substr(home.size())) : shellQuoted(path);
}

bool belongsInCommand(const Setting& setting, const CampaignSettings& settings)
{
    const unsigned use = useOf(settings.mode);
    const Setting* needed = findSetting(setting.details.needs);
    if (needed && (needed->uses & use) && needed->member.get(settings).is_null())
        return false;
    return !setting.flag.empty() && (setting.uses & use) && setting.member.get(settings) != setting.defaultValue();
}

std::string wordsFor(const Setting& setting, const Json& value)
{
    if (setting.type.form == ValueType::Form::Switch)
        return " " + setting.flag;
    std::string words;
    for (const std::string& text : setting.type.textsOf(value)) {
        words += " " + setting.flag + (text.starts_with('-') ? "=" : " ") // or it would be taken for a flag
            + (setting.type.form == ValueType::Form::Path ? shellPath(text) : shellQuoted(text));
    }
    return words;
}

} // namespace

std::string shellQuoted(const std::string& word)
{
    static const Regex harmless("[A-Za-z0-9_@%+=:,./-]+");
    std::string escaped = word;
    replaceAll(escaped, "'", R"('\'')");
    return harmless.matchesWhole(word) ? word : "'" + escaped + "'";
}

std::string commandFor(CampaignSettings settings)
{
    settings.target = withoutSecrets(settings.target);
    std::string what = settings.mode == CampaignMode::InProcess
        ? "basquin run " + shellQuoted(settings.inProcess.className)
        : "basquin " + nameOf(settings.mode);
    std::string how;
    for (const Setting& setting : allSettings()) {
        if (belongsInCommand(setting, settings))
            (setting.section <= Setting::Section::Launch ? what : how) +=
                wordsFor(setting, setting.member.get(settings));
    }
    return how.empty() ? what : what + " \\\n " + how;
}

} // namespace basquin
