#include "report/SourcePaths.h"

#include <QDirIterator>

namespace basquin {
namespace {

QDir repositoryOf(const QString& folder)
{
    QDir each(folder);
    while (!each.exists(".git")) {
        if (!each.cdUp())
            return QDir::current();
    }
    return each;
}

} // namespace

SourcePaths::SourcePaths(const std::vector<std::string>& sources)
{
    for (const std::string& source : sources) {
        const QString folder = QFileInfo(QString::fromStdString(source)).canonicalFilePath();
        if (!QFileInfo(folder).isDir())
            continue;
        const QDir root = repositoryOf(folder);
        for (QDirIterator files(folder, {"*.java", "*.kt", "*.groovy", "*.scala", "*.jsp*", "*.tag*"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = root.relativeFilePath(files.next());
            m_pathsByName.emplace(files.fileName().toStdString(), path.toStdString());
        }
    }
}

std::optional<std::string> SourcePaths::find(const std::string& ending) const
{
    // A build copies pages into its own folder, and generates sources there.
    const auto rank = [](const std::string& path) {
        return std::pair(("/" + path).find("/src/") == std::string::npos, path);
    };
    std::optional<std::string> best;
    const auto [first, last] = m_pathsByName.equal_range(ending.substr(ending.rfind('/') + 1));
    for (auto each = first; each != last; ++each) {
        if (("/" + each->second).ends_with("/" + ending) && (!best || rank(each->second) < rank(*best)))
            best = each->second;
    }
    return best;
}

} // namespace basquin
