#include "editor/Recovery.h"

#include "common/Files.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QStandardPaths>

namespace basquin::ui {
namespace {

QDir recoveryFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery";
}

// Null if a living editor holds it.
std::unique_ptr<QLockFile> lockOn(const QString& path)
{
    auto lock = std::make_unique<QLockFile>(path + ".lock");
    lock->setStaleLockTime(0);
    return lock->tryLock(0) ? std::move(lock) : nullptr;
}

QJsonObject toJson(const GrammarSources& sources)
{
    QJsonObject files;
    for (const auto& [name, values] : sources.valueFiles)
        files[QString::fromStdString(name)] = QString::fromStdString(values);
    return {{"text", QString::fromStdString(sources.text)}, {"valueFiles", files}};
}

GrammarSources sourcesFrom(const QJsonValue& json)
{
    GrammarSources sources{json["text"].toString().toStdString(), {}};
    const QJsonObject files = json["valueFiles"].toObject();
    for (auto file = files.begin(); file != files.end(); ++file)
        sources.valueFiles[file.key().toStdString()] = file.value().toString().toStdString();
    return sources;
}

std::optional<UnsavedWork> readWork(const QString& path)
{
    QFile file(path);
    const QJsonDocument json = QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray());
    if (!json["edited"].isObject())
        return std::nullopt;
    UnsavedWork work{{json["path"].toString(), {}}, sourcesFrom(json["edited"])};
    if (json["stored"].isObject())
        work.origin.stored = sourcesFrom(json["stored"]);
    return work;
}

} // namespace

Recovery::Recovery() = default;

Recovery::~Recovery()
{
    drop();
}

std::optional<Problem> Recovery::keep(const UnsavedWork& work)
{
    if (!m_lock) {
        const QDir folder = recoveryFolder();
        folder.mkpath(".");
        // The text may hold a password that has yet to be moved into the environment.
        QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        m_path = folder.filePath(QString::fromStdString(randomWord(12)) + ".json");
        m_lock = lockOn(m_path);
    }
    QJsonObject json{{"path", work.origin.path}, {"edited", toJson(work.edited)}};
    if (work.origin.stored)
        json["stored"] = toJson(*work.origin.stored);
    return writeFile(m_path.toStdString(), QJsonDocument(json).toJson().toStdString());
}

void Recovery::drop()
{
    if (!m_path.isEmpty())
        QFile::remove(std::exchange(m_path, {}));
    m_lock.reset();
}

void Recovery::offerAbandoned(const std::function<Choice(const UnsavedWork&)>& choose)
{
    for (const QFileInfo& file : recoveryFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        const auto lock = lockOn(file.filePath());
        const auto work = lock ? readWork(file.filePath()) : std::nullopt;
        const Choice choice = work ? choose(*work) : Choice::Later;
        if (choice != Choice::Later)
            QFile::remove(file.filePath());
        if (choice == Choice::Recovered)
            return;
    }
}

} // namespace basquin::ui
