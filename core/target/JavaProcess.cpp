#include "target/JavaProcess.h"

#include "common/Files.h"

#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryFile>

#include <unistd.h>

namespace basquin {
namespace {

constexpr int stopGraceMs = 6000;

// A project file holds ${env:NAME} in place of each secret.
std::optional<Problem> fillInVariables(JavaSettings& settings)
{
    static const QRegularExpression placeholder(R"(\$\{env:([^}]+)\})");
    std::map<std::string, std::string> variables; // the last of a name counts
    for (const auto& [name, value] : settings.environment)
        variables[name] = value;
    settings.environment.assign(variables.begin(), variables.end());
    QStringList unset;
    const auto fillIn = [&](std::string& text) {
        for (const auto& match : placeholder.globalMatch(QString::fromStdString(text))) {
            if (const char* value = std::getenv(qUtf8Printable(match.captured(1))))
                replaceAll(text, match.captured().toStdString(), value);
            else if (!unset.contains(match.captured(1)))
                unset << match.captured(1);
        }
    };
    for (std::string& option : settings.options)
        fillIn(option);
    for (auto& variable : settings.environment)
        fillIn(variable.second);
    if (unset.isEmpty())
        return std::nullopt;
    return Problem{ExitCode::BadInput,
                   "the JVM's settings need " + unset.join(", ").toStdString() + " from the environment; set "
                       + (unset.size() > 1 ? "them" : "it") + " and start again"};
}

QStringList argumentsFor(const JavaSettings& settings, const std::vector<std::string>& mainAndArguments)
{
    // A hot exception would lose its stack, and a full collection would leave some garbage in the retained heap.
    std::vector<std::string> arguments{"-XX:-OmitStackTraceInFastThrow", "-XX:MarkSweepDeadRatio=0",
                                       "-Djava.awt.headless=true", "--enable-native-access=ALL-UNNAMED"};
    if (settings.nativeAgent)
        arguments.push_back("-agentpath:" + installedFile("lib/basquin/libbasquinjvmti.so"));
    else // the valve's other way to virtual threads
        arguments.emplace_back("--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED");
    arguments.insert(arguments.end(), settings.options.begin(), settings.options.end());
    std::vector<std::string> classPath = settings.classPath;
    if (settings.valveOnClassPath)
        classPath.insert(classPath.begin(), installedFile("share/basquin/basquin-valve.jar"));
    if (!classPath.empty())
        arguments.insert(arguments.end(), {"-cp", joined(classPath, ":")});
    arguments.insert(arguments.end(), mainAndArguments.begin(), mainAndArguments.end());

    QStringList list;
    for (const std::string& argument : arguments)
        list << QString::fromStdString(argument);
    return list;
}

} // namespace

JavaProcess::JavaProcess()
    : m_process(std::make_unique<QProcess>())
{
}

JavaProcess::~JavaProcess()
{
    m_process->closeWriteChannel();
    if (!exitCode(stopGraceMs)) {
        m_process->kill();
        m_process->waitForFinished();
    }
}

Result<std::unique_ptr<JavaProcess>> JavaProcess::start(const JavaSettings& settings,
                                                        const std::vector<std::string>& mainAndArguments,
                                                        const std::string& logFile)
{
    JavaSettings filled = settings;
    if (auto problem = fillInVariables(filled))
        return *problem;
    auto environment = QProcessEnvironment::systemEnvironment();
    if (!environment.value("LC_ALL", environment.value("LANG")).contains("utf", Qt::CaseInsensitive))
        environment.insert("LC_ALL", "C.UTF-8"); // Java reads file names by the locale
    for (const auto& [name, value] : filled.environment)
        environment.insert(QString::fromStdString(name), QString::fromStdString(value));
    const QString home = environment.value("JAVA_HOME");
    const QString java =
        QStandardPaths::findExecutable("java", home.isEmpty() ? QStringList() : QStringList(home + "/bin"));
    if (java.isEmpty())
        return Problem{ExitCode::BadInput,
                       "there is no java " + (home.isEmpty() ? "on PATH" : "in " + home.toStdString() + "/bin")
                           + "; install Java 17 or later, or point JAVA_HOME at it"};

    std::unique_ptr<JavaProcess> self(new JavaProcess);
    self->m_logFile = logFile;
    QProcess& process = *self->m_process;
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardOutputFile(QString::fromStdString(logFile), QIODevice::Append);
    process.setChildProcessModifier([] { setsid(); }); // Ctrl-C is for us; we still need the target for the summary
    process.start(java, argumentsFor(filled, mainAndArguments));
    if (!process.waitForStarted())
        return Problem{ExitCode::BadInput,
                       "cannot start " + java.toStdString() + ": " + process.errorString().toStdString()};
    return self;
}

std::optional<int> JavaProcess::exitCode(int waitMs)
{
    m_process->waitForFinished(waitMs);
    if (m_process->state() != QProcess::NotRunning)
        return std::nullopt;
    return m_process->exitCode() + (m_process->exitStatus() == QProcess::CrashExit ? 128 : 0);
}

int64_t JavaProcess::pid() const
{
    return m_process->processId();
}

void addSecretsOf(const JavaSettings& settings, TypedSecrets& typed)
{
    JavaSettings filled = settings;
    fillInVariables(filled); // one that is not set is reported when the JVM starts
    for (const std::string& option : filled.options)
        typed.addSetting(option);
    for (const auto& [name, value] : filled.environment)
        typed.addSetting(name + "=" + value);
}

std::string JavaProcess::logTail(size_t maxBytes) const
{
    QFile log(QString::fromStdString(m_logFile));
    if (!log.open(QIODevice::ReadOnly))
        return {};
    if (log.size() > static_cast<qint64>(maxBytes)) {
        log.seek(log.size() - static_cast<qint64>(maxBytes));
        log.readLine();
    }
    return log.readAll().toStdString();
}

Result<std::string> runJavaTool(const std::vector<std::string>& mainAndArguments, const Pairs& environment)
{
    constexpr int limitMs = 180'000;
    QTemporaryFile log;
    if (!log.open())
        return Problem{ExitCode::Untrustworthy, "cannot make a temporary file: " + log.errorString().toStdString()};
    auto process = JavaProcess::start({{"-XX:TieredStopAtLevel=1"}, {}, environment, false}, mainAndArguments,
                                      log.fileName().toStdString());
    if (!process)
        return process.problem();
    const auto code = (*process)->exitCode(limitMs);
    const std::string output = (*process)->logTail(1 << 20);
    if (code != 0)
        return Problem{ExitCode::Untrustworthy,
                       code ? elided(trimmed(output), 1000) : "it took more than three minutes"};
    return output;
}

} // namespace basquin
