#include "common/Files.h"

#include "common/Text.h"

#include <QCoreApplication>
#include <QDir>
#include <QRandomGenerator>
#include <QSaveFile>
#include <QStringDecoder>

namespace basquin {
namespace {

Problem unreadableFile(const std::string& path, const std::string& cause)
{
    return {ExitCode::BadInput, "cannot read " + path + ": " + cause};
}

} // namespace

Result<std::string> readFileBytes(const std::string& path, size_t maxBytes)
{
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly))
        return unreadableFile(path, file.errorString().toStdString());
    const QByteArray bytes = file.read(static_cast<qint64>(maxBytes) + 1);
    if (static_cast<size_t>(bytes.size()) > maxBytes)
        return unreadableFile(path, "it is larger than the limit of " + bytesText(static_cast<double>(maxBytes)));
    return bytes.toStdString();
}

Result<std::string> decodeTextFile(const std::string& path, std::string_view bytes)
{
    const QByteArrayView view(bytes.data(), std::ssize(bytes));
    QStringDecoder decoder(QStringConverter::encodingForData(view).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    QString text = decoder(view);
    text.replace("\r\n", "\n").replace('\r', '\n');
    const qsizetype bad = decoder.hasError() ? text.indexOf(QChar::ReplacementCharacter) : text.indexOf(QChar(0));
    if (bad >= 0)
        return unreadableFile(path,
                              "line " + std::to_string(text.left(bad).count('\n') + 1)
                                  + " is not UTF-8 text; save the file as UTF-8");
    return text.toStdString();
}

Result<std::string> readTextFile(const std::string& path, size_t maxBytes)
{
    const auto bytes = readFileBytes(path, maxBytes);
    return bytes ? decodeTextFile(path, *bytes) : bytes;
}

std::optional<Problem> writeFile(const std::string& path, std::string_view contents)
{
    QSaveFile file(QString::fromStdString(path));
    if (file.open(QIODevice::WriteOnly) && file.write(contents.data(), static_cast<qint64>(contents.size())) >= 0
        && file.commit())
        return std::nullopt;
    return Problem{ExitCode::Untrustworthy, "cannot write " + path + ": " + file.errorString().toStdString()};
}

std::string installedFile(std::string_view relativePath)
{
    const QString relative = QString::fromUtf8(relativePath.data(), static_cast<qsizetype>(relativePath.size()));
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../" + relative).toStdString();
}

std::string randomWord(size_t length)
{
    constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz0123456789";
    std::string word;
    while (word.size() < length)
        word += alphabet[QRandomGenerator::system()->bounded(static_cast<quint32>(alphabet.size()))];
    return word;
}

} // namespace basquin
