#include "target/LocalJvm.h"

#include "common/Files.h"
#include "target/JavaProcess.h"
#include "target/Token.h"

#include <QDir>

namespace basquin {
namespace {

QByteArray procFile(const QString& path)
{
    QFile file("/proc/" + path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

// Attaching sends SIGQUIT, which ends most other programs, and a JVM that is only just starting.
bool runsTomcat(const QString& pid)
{
    const auto isTomcats = [&](const QString& thread) {
        const QByteArray name = procFile(pid + "/task/" + thread + "/comm");
        return name.startsWith("Catalina-utili") || name.startsWith("ContainerBackgr");
    };
    return procFile(pid + "/status").contains("\nTgid:\t" + pid.toLatin1() + '\n')
        && std::ranges::any_of(QDir("/proc/" + pid + "/task").entryList({"[0-9]*"}, QDir::Dirs), isTomcats)
        && procFile(pid + "/maps").contains("/libjvm.so");
}

std::string nameOf(const QList<QByteArray>& words)
{
    for (const QByteArray& word : words) {
        if (word.startsWith("-Dcatalina.base="))
            return word.mid(word.indexOf('=') + 1).toStdString();
    }
    for (qsizetype i = 1; i < words.size(); ++i) {
        const bool isValue = words[i - 1] == "-cp" || words[i - 1] == "-classpath"
            || (words[i - 1].startsWith("--") && !words[i - 1].contains('='));
        if (!words[i].startsWith('-') && !isValue)
            return words[i].toStdString();
    }
    return "java";
}

Result<std::vector<std::string>> loadAgent(int64_t pid, const std::string& action, const std::string& packages,
                                           const std::string& token)
{
    const std::string failure =
        "cannot " + action + (action == "attach" ? " to" : " from") + " process " + std::to_string(pid) + ": ";
    if (!runsTomcat(QString::number(pid)))
        return Problem{ExitCode::BadInput,
                       failure + "it is not a running Tomcat of this user's; 'basquin attach' lists those"};
    const auto output = runJavaTool({"com.basquin.launcher.Attach", std::to_string(pid),
                                     installedFile("share/basquin/basquin-agent.jar"), action, packages},
                                    {{"BASQUIN_TOKEN", token}});
    if (!output)
        return Problem{output.problem().code, failure + output.problem().message};
    const auto lines = split(*output, '\n');
    const auto verdict = std::ranges::find_if(lines, [](auto line) { return line == "ok" || line == "error"; });
    std::vector<std::string> detail(verdict == lines.end() ? lines.begin() : verdict + 1, lines.end());
    std::erase(detail, "");
    if (verdict == lines.end() || *verdict == "error")
        return Problem{ExitCode::Untrustworthy, failure + joined(detail, "\n")};
    return detail;
}

} // namespace

std::vector<LocalTomcat> listLocalTomcats()
{
    std::vector<LocalTomcat> found;
    for (const QString& pid : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        if (runsTomcat(pid))
            found.push_back({pid.toLongLong(), nameOf(procFile(pid + "/cmdline").split('\0'))});
    }
    return found;
}

Result<std::vector<std::string>> attachValve(int64_t pid, const std::vector<std::string>& includes)
{
    const auto token = readOrCreateToken();
    return token ? loadAgent(pid, "attach", joined(includes, ":"), *token) : token.problem();
}

std::optional<Problem> detachValve(int64_t pid)
{
    const auto outcome = loadAgent(pid, "detach", "", "");
    return outcome ? std::nullopt : std::optional(outcome.problem());
}

} // namespace basquin
