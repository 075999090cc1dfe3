#include "project/Recent.h"

#include <QDir>
#include <QSettings>

namespace basquin::ui {

QStringList recentPaths()
{
    QStringList paths = QSettings().value("recent").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void addRecentPath(const QString& path)
{
    constexpr qsizetype maxPaths = 10;
    QStringList paths = QSettings().value("recent").toStringList();
    paths.prepend(QFileInfo(path).absoluteFilePath());
    paths.removeDuplicates();
    QSettings().setValue("recent", paths.mid(0, maxPaths));
}

QString shortPath(const QString& path)
{
    return (path + '/').startsWith(QDir::homePath() + '/') ? "~" + path.mid(QDir::homePath().size()) : path;
}

} // namespace basquin::ui
