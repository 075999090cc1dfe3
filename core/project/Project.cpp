#include "project/Project.h"

#include "project/SettingsTable.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace basquin {

Json Project::valueOf(const Setting& setting) const
{
    return setting.member.get(setting.isKeptFor(CampaignMode::Explore) ? explore : load);
}

void Project::set(const Setting& setting, const Json& value)
{
    if (setting.isKeptFor(CampaignMode::Explore))
        setting.member.set(explore, value);
    if (setting.isKeptFor(CampaignMode::Load))
        setting.member.set(load, value);
}

CampaignSettings Project::settingsFor(CampaignMode mode) const
{
    CampaignSettings settings;
    settings.mode = mode;
    settings.grammarPath = grammarPath;
    settings.baselinePath = baselinePath;
    for (const Setting& setting : allSettings()) {
        if (setting.isKeptFor(mode))
            setting.member.set(settings, valueOf(setting));
    }
    return settings;
}

void Project::adopt(const CampaignSettings& settings)
{
    for (const Setting& setting : allSettings()) {
        if (setting.isKeptFor(settings.mode))
            set(setting, setting.member.get(settings));
    }
}

Project defaultProject(const std::string& path)
{
    static const QRegularExpression suffix(R"((\.basquin)?\.json$)");
    const QString stem = QDir::cleanPath(QFileInfo(QString::fromStdString(path)).absoluteFilePath()).remove(suffix);
    Project project{"", stem.toStdString() + ".baseline.json", stem.toStdString() + "-campaigns"};
    project.load.mode = CampaignMode::Load;
    return project;
}

std::string unusedCampaignFolder(const std::string& parent)
{
    const QString dated =
        QDir(QString::fromStdString(parent)).filePath(QDateTime::currentDateTime().toString("yyyy-MM-dd-HHmmss"));
    QString folder = dated;
    for (int number = 2; QFileInfo::exists(folder); ++number)
        folder = dated + '-' + QString::number(number);
    return folder.toStdString();
}

} // namespace basquin
