#include "target/Token.h"

#include "common/Files.h"
#include "common/Text.h"

#include <QDir>
#include <QStandardPaths>

namespace basquin {
namespace {

QString tokenFile()
{
    return qEnvironmentVariable("BASQUIN_TOKEN_FILE",
                                QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation)
                                    + "/basquin/token");
}

Result<std::string> checked(std::string_view token)
{
    token = trimmed(token);
    if (token.size() > 256 || std::any_of(token.begin(), token.end(), [](char c) { return c < ' ' || c > '~'; }))
        return Problem{ExitCode::BadInput, "the token must be one line of at most 256 ASCII characters"};
    return std::string(token);
}

} // namespace

Result<std::string> readToken()
{
    if (!qEnvironmentVariableIsEmpty("BASQUIN_TOKEN"))
        return checked(qgetenv("BASQUIN_TOKEN").toStdString());
    const QFile file(tokenFile());
    if (!file.exists())
        return std::string();
    const std::string path = file.fileName().toStdString();
    if (file.permissions() & (QFile::ReadGroup | QFile::WriteGroup | QFile::ReadOther | QFile::WriteOther))
        return Problem{ExitCode::BadInput, "others can use the token in " + path + "; run chmod 600 on it"};
    const auto text = readTextFile(path, 4096);
    return text ? checked(*text) : text;
}

Result<std::string> readOrCreateToken()
{
    auto token = readToken();
    if (!token || !token->empty())
        return token;
    QFile file(tokenFile());
    QDir().mkpath(QFileInfo(file).absolutePath());
    const std::string fresh = randomWord(32);
    if (!file.open(QIODevice::WriteOnly, QFile::ReadOwner | QFile::WriteOwner) || file.write(fresh.c_str()) < 0
        || !file.flush())
        return Problem{ExitCode::BadInput,
                       "cannot keep a token in " + file.fileName().toStdString() + ": "
                           + file.errorString().toStdString() + "; set BASQUIN_TOKEN instead"};
    return fresh;
}

} // namespace basquin
