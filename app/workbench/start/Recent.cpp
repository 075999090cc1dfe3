#include "start/Recent.h"

#include <QFileInfo>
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

} // namespace basquin::ui
