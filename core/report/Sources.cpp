#include "report/Sources.h"

#include "common/Files.h"
#include "common/Regex.h"
#include "common/Text.h"
#include "model/Stack.h"

#include <QDirIterator>
#include <QRegularExpression>

#include <zip.h>

namespace basquin {

namespace {

constexpr size_t maxSourceBytes = 4 << 20;

auto openArchive(const std::string& path)
{
    return std::unique_ptr<zip_t, decltype(&zip_discard)>(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard);
}

std::string fileNameOf(const std::string& path)
{
    return path.substr(path.rfind('/') + 1);
}

bool holdsBuild(const QDir& folder)
{
    return std::ranges::any_of(
        std::array{"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"},
        [&](const char* name) { return folder.exists(name); });
}

} // namespace

std::optional<SourcePlace> placeOfFrame(std::string_view frame)
{
    static const QRegularExpression pattern(R"(([^\s/(]+\.)?[^.\s/(]+\.[^.(]+\(([^:()]+):([1-9]\d{0,8})\)$)");
    frame.remove_prefix(frame.starts_with(ownFrameMark) ? ownFrameMark.size() : 0);
    const auto match = pattern.match(QString::fromUtf8(frame));
    if (!match.hasMatch())
        return std::nullopt;
    const bool isPage = frame.starts_with("org.apache.jsp.") && !match.captured(2).endsWith(".java");
    return SourcePlace{((isPage ? "" : match.captured(1).replace('.', '/')) + match.captured(2)).toStdString(),
                       match.captured(3).toInt()};
}

Result<std::string> SourceFile::read() const
{
    const auto bytes = [this]() -> Result<std::string> {
        if (entry.empty())
            return readFileBytes(path, maxSourceBytes);
        const auto archive = openArchive(path);
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
            archive ? zip_fopen(archive.get(), entry.c_str(), 0) : nullptr, zip_fclose);
        std::string contents(maxSourceBytes, '\0');
        const zip_int64_t size = file ? zip_fread(file.get(), contents.data(), contents.size()) : -1;
        if (size < 0 || size == std::ssize(contents))
            return Problem{ExitCode::BadInput, "cannot read " + name() + ": it is gone, damaged or larger than 4 MB"};
        return contents.substr(0, static_cast<size_t>(size));
    }();
    if (!bytes)
        return bytes.problem();
    // A name in another character set must not hide the code.
    std::string text = QString::fromUtf8(*bytes).toStdString();
    replaceAll(text, "\r\n", "\n");
    return text;
}

Sources::Sources(const std::vector<std::string>& roots)
{
    std::set<QString> seen;
    for (const std::string& root : roots) {
        const QString path = QFileInfo(QString::fromStdString(root)).canonicalFilePath();
        if (path.isEmpty() || !seen.insert(path).second)
            continue;
        if (!QFileInfo(path).isDir())
            addArchive(path.toStdString());
        for (QDirIterator files(path, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            add({files.next().toStdString()});
    }
}

void Sources::addArchive(const std::string& path)
{
    const auto archive = openArchive(path);
    for (zip_int64_t i = 0; archive && i < zip_get_num_entries(archive.get(), 0); ++i) {
        if (const char* entry = zip_get_name(archive.get(), static_cast<zip_uint64_t>(i), 0))
            add({path, entry});
    }
}

void Sources::add(SourceFile file)
{
    static const Regex isSource(R"(.*\.(?:java|kt|groovy|scala|jsp[fx]?|tag[fx]?))");
    if (std::string name = fileNameOf(file.name()); isSource.matchesWhole(name))
        m_filesByName.emplace(std::move(name), std::move(file));
}

const SourceFile* Sources::find(const std::string& file) const
{
    // A build copies pages into its own folder, and generates sources there. A page's path may end another's.
    const auto rank = [](const SourceFile& each) {
        return std::tuple(!each.entry.empty(), !contains(each.path, "/src/"), contains(each.path, "/src/test/"),
                          each.name().size(), each.name());
    };
    const SourceFile* best = nullptr;
    const auto [first, last] = m_filesByName.equal_range(fileNameOf(file));
    for (auto each = first; each != last; ++each) {
        if (each->second.name().ends_with("/" + file) && (!best || rank(each->second) < rank(*best)))
            best = &each->second;
    }
    return best;
}

std::optional<Problem> checkSources(const std::vector<std::string>& roots)
{
    for (const std::string& root : roots) {
        const QFileInfo given(QString::fromStdString(root));
        if (!given.isDir() && !openArchive(root))
            return Problem{ExitCode::BadInput,
                           "--source: "
                               + (given.exists() ? root + " is neither a folder nor a jar" : "there is no " + root)};
    }
    return std::nullopt;
}

std::vector<std::string> sourcesBeside(const std::string& path)
{
    constexpr int mostLevelsBelowBuild = 3; // build/libs/app.jar
    const QFileInfo given(QDir::cleanPath(QFileInfo(QString::fromStdString(path)).absoluteFilePath()));
    std::vector<std::string> roots;
    const QString stem = given.dir().filePath(given.isDir() ? given.fileName() : given.completeBaseName());
    for (const QString& sibling : {QString(stem + "-sources"), QString(stem + "-sources.jar")}) {
        if (QFileInfo::exists(sibling))
            roots.push_back(sibling.toStdString());
    }
    QDir build = given.dir();
    for (int level = 1; level < mostLevelsBelowBuild && !holdsBuild(build); ++level)
        build.cdUp();
    if (!holdsBuild(build))
        return roots;
    for (QDir parent = build; parent.cdUp() && holdsBuild(parent);) // its modules share their classes
        build = parent;
    roots.push_back(build.path().toStdString());
    return roots;
}

} // namespace basquin
