#include "support/Process.h"

#include "common/Files.h"
#include "common/Regex.h"

#include <QProcess>
#include <QTemporaryDir>

#include <csignal>
#include <fstream>
#include <sstream>
#include <sys/prctl.h>
#include <thread>

namespace basquin::test {
namespace {

std::string scratchFolder()
{
    static const QTemporaryDir folder(QDir::tempPath() + "/basquin-test-XXXXXX");
    return folder.path().toStdString();
}

} // namespace

std::string inSource(const std::string& relativePath)
{
    return BASQUIN_SOURCE_DIR "/" + relativePath;
}

std::string inBuild(const std::string& relativePath)
{
    return BASQUIN_BUILD_DIR "/" + relativePath;
}

std::string scratchPath(const std::string& name)
{
    static int count = 0;
    return scratchFolder() + "/" + std::to_string(++count) + "-" + name;
}

std::string scratchFile(const std::string& name, std::string_view contents)
{
    std::string path = scratchPath(name);
    if (const auto problem = writeFile(path, contents))
        throw std::runtime_error(problem->message);
    return path;
}

std::string contentsOf(const std::string& path)
{
    std::ostringstream contents;
    contents << std::ifstream(path).rdbuf();
    return contents.str();
}

Arguments operator+(Arguments first, const Arguments& more)
{
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

bool eventually(const std::function<bool()>& condition, Duration limit)
{
    for (const Instant start = Clock::now(); !condition(); std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
        if (Clock::now() - start > limit)
            return false;
    }
    return true;
}

bool isAlive(int64_t pid)
{
    const std::string status = contentsOf("/proc/" + std::to_string(pid) + "/status");
    return !status.empty() && !contains(status, "State:\tZ");
}

std::string Ended::text() const
{
    return "exit code " + std::to_string(exitCode) + "\n" + err + out;
}

Process::Process(const std::string& program, const Arguments& arguments, const Pairs& environment)
    : m_process(std::make_unique<QProcess>())
{
    auto variables = QProcessEnvironment::systemEnvironment();
    variables.insert("BASQUIN_TOKEN", testToken.c_str());
    variables.insert("BASQUIN_TOKEN_FILE", scratchPath("token").c_str());
    variables.insert("TMPDIR", scratchFolder().c_str());
    for (const auto& [name, value] : environment)
        variables.insert(name.c_str(), value.c_str());
    QStringList list;
    for (const std::string& argument : arguments)
        list << argument.c_str();
    m_process->setProcessEnvironment(variables);
    m_process->setStandardOutputFile(m_outFile.c_str());
    m_process->setStandardErrorFile(m_errFile.c_str());
    m_process->setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
    m_process->start(program.c_str(), list);
    if (!m_process->waitForStarted())
        throw std::runtime_error("cannot start " + program + ": " + m_process->errorString().toStdString());
    m_pid = m_process->processId();
}

Process::~Process()
{
    signal(SIGTERM);
    m_process->waitForFinished();
}

bool Process::running()
{
    m_process->waitForFinished(0);
    return m_process->state() != QProcess::NotRunning;
}

void Process::signal(int number)
{
    if (running())
        kill(static_cast<pid_t>(m_pid), number);
}

std::string Process::output() const
{
    return contentsOf(m_outFile) + contentsOf(m_errFile);
}

std::string Process::awaitOutput(const std::string& pattern)
{
    const Regex regex(pattern);
    if (!eventually([&] { return regex.find(output()) || !running(); }) || !regex.find(output()))
        throw std::runtime_error("no '" + pattern + "' in:\n" + output());
    return *regex.find(output());
}

Ended Process::wait(Duration limit)
{
    m_process->waitForFinished(static_cast<int>(millisecondsOf(limit)));
    if (running())
        throw std::runtime_error("it has not ended:\n" + output());
    return {m_process->exitCode() + (m_process->exitStatus() == QProcess::CrashExit ? 128 : 0), contentsOf(m_outFile),
            contentsOf(m_errFile)};
}

std::string basquinProgram()
{
    return inBuild("bin/basquin");
}

std::string javaProgram()
{
    return qEnvironmentVariableIsEmpty("JAVA_HOME") ? "java" : qgetenv("JAVA_HOME").toStdString() + "/bin/java";
}

Ended runBasquin(const Arguments& arguments, const Pairs& environment)
{
    return Process(basquinProgram(), arguments, environment).wait();
}

} // namespace basquin::test
