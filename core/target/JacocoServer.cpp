#include "target/JacocoServer.h"

#include "common/Json.h"
#include "http/Origin.h"
#include "target/JavaProcess.h"

#include <QTemporaryFile>

namespace basquin {

BASQUIN_JSON(JacocoDump, covered, total, classes, includes, otherVersions, exec, xml)

Result<JacocoDump> dumpCoverage(const JacocoServer& server, bool allowRemote)
{
    const auto origin = parseOrigin("http://" + server.address);
    if (!origin || !origin->basePath.empty() || !server.address.ends_with(":" + std::to_string(origin->port)))
        return Problem{ExitCode::BadInput, "'" + server.address + "' is not HOST:PORT, as in 127.0.0.1:6300"};
    if (!origin->isLoopback() && !allowRemote)
        return Problem{ExitCode::BadInput,
                       origin->host + " is not this machine; add --allow-remote if it is yours to test"};
    QTemporaryFile file;
    if (!file.open())
        return Problem{ExitCode::Untrustworthy, "cannot make a temporary file: " + file.errorString().toStdString()};
    std::vector<std::string> arguments{"com.basquin.launcher.Dump", file.fileName().toStdString(), origin->host,
                                       std::to_string(origin->port)};
    arguments.insert(arguments.end(), server.classes.begin(), server.classes.end());
    if (const auto output = runJavaTool(arguments, {}); !output)
        return Problem{output.problem().code,
                       "cannot read JaCoCo at " + server.address + " with " + joined(server.classes, ", ") + ": "
                           + output.problem().message};
    JacocoDump dump = Json::parse(file.readAll().toStdString());
    if (dump.total == 0)
        return Problem{ExitCode::BadInput, "there are no class files in " + joined(server.classes, ", ")};
    return dump;
}

} // namespace basquin
