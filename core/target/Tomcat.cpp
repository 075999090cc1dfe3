#include "target/Tomcat.h"

#include "common/Clock.h"
#include "common/Files.h"
#include "common/Json.h"

#include <QTemporaryDir>
#include <QXmlStreamReader>

#include <filesystem>

namespace basquin {
namespace fs = std::filesystem;

namespace {

constexpr auto startLimit = std::chrono::minutes(5);
// As com.basquin.launcher.Parent exits.
constexpr int exitPortTaken = 3;
constexpr int exitDeployFailed = 4;

// A log's messages and causes, without the frames between them.
std::string gistOf(const std::string& log)
{
    std::vector<std::string> lines;
    for (const auto line : split(log, '\n')) {
        if (!trimmed(line).empty() && !line.starts_with('\t') && !line.starts_with("INFO")
            && !contains(line, "M org.apache."))
            lines.push_back("\n  " + elided(line, 300));
    }
    lines.erase(lines.begin(), lines.end() - std::min<ptrdiff_t>(std::ssize(lines), 10));
    return joined(lines, "");
}

// Tomcat would only log that it has no users.
std::optional<Problem> checkUsersFile(const std::string& path)
{
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly))
        return Problem{ExitCode::BadInput, "cannot open " + path + ": " + file.errorString().toStdString()};
    QXmlStreamReader xml(&file);
    bool hasUser = false;
    while (!xml.atEnd())
        hasUser |= xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"user";
    if (xml.hasError())
        return Problem{ExitCode::BadInput,
                       path + ":" + std::to_string(xml.lineNumber()) + ": " + xml.errorString().toStdString()};
    if (!hasUser)
        return Problem{ExitCode::BadInput, path + " has no <user>; those in Tomcat's own file are commented out"};
    return std::nullopt;
}

} // namespace

std::string jacocoOption(const std::vector<std::string>& includes)
{
    std::vector<std::string> patterns;
    for (const std::string& name : includes) {
        patterns.push_back(name);
        if (!contains(name, "*")) // a package or a class
            patterns.insert(patterns.end(), {name + ".*", name + "$*"});
    }
    return "-javaagent:" + installedFile("share/basquin/org.jacoco.agent-runtime.jar")
        + "=output=none,includes=" + joined(patterns, ":");
}

Tomcat::Tomcat()
    : m_folder(std::make_unique<QTemporaryDir>(QDir::tempPath() + "/basquin-XXXXXX"))
{
}

Tomcat::~Tomcat() = default;

std::optional<Problem> Tomcat::inspect(TomcatSettings& settings)
{
    const auto output = runJavaTool({"com.basquin.launcher.Inspect", settings.application}, settings.java.environment);
    if (!output && output.problem().code == ExitCode::BadInput)
        return output.problem();
    const std::string log = output ? *output : output.problem().message;
    const Json found = Json::parse(log.substr(std::min(log.find('{'), log.size())), nullptr, false);
    if (!output || !found.is_object())
        return Problem{ExitCode::BadInput,
                       "cannot read " + settings.application
                           + " as a WAR or a Spring Boot jar with Java 17 or later:" + gistOf(log)};
    m_bootMainClass = found.value("mainClass", "");
    if (!m_bootMainClass.empty() && (settings.major || !settings.usersFile.empty()))
        return Problem{ExitCode::BadInput,
                       settings.application + " brings its own Tomcat, so leave out --tomcat and --users"};
    if (!settings.major)
        settings.major = found.value("jakarta", true) ? 11 : 9;
    if (settings.includes.empty())
        settings.includes = found.value("includes", std::vector<std::string>());
    return std::nullopt;
}

std::vector<std::string> Tomcat::prepareWar(TomcatSettings& settings) const
{
    std::vector<std::string> options;
    // As catalina.sh gives them.
    for (const char* package :
         {"java.base/java.lang", "java.base/java.lang.invoke", "java.base/java.lang.reflect", "java.base/java.io",
          "java.base/java.util", "java.base/java.util.concurrent", "java.rmi/sun.rmi.transport"})
        options.push_back(std::string("--add-opens=") + package + "=ALL-UNNAMED");
    if (!settings.includes.empty())
        options.push_back(jacocoOption(settings.includes));
    JavaSettings& java = settings.java;
    java.options.insert(java.options.begin(), options.begin(), options.end());
    java.classPath.push_back(installedFile("share/basquin/tomcat" + std::to_string(settings.major.value_or(11)))
                             + "/*");
    std::vector<std::string> command{"com.basquin.launcher.Serve", settings.application, settings.contextPath,
                                     std::to_string(settings.port), m_folder->path().toStdString()};
    if (!settings.usersFile.empty())
        command.push_back(fs::absolute(settings.usersFile));
    return command;
}

// The agent moves every connector to loopback. Spring is told too, for the links that the application builds.
std::vector<std::string> Tomcat::prepareBoot(TomcatSettings& settings) const
{
    const std::string folder = m_folder->path().toStdString();
    const std::string port = std::to_string(settings.port);
    JavaSettings& java = settings.java;
    java.options.insert(java.options.begin(),
                        {"-javaagent:" + installedFile("share/basquin/basquin-agent.jar")
                             + (settings.includes.empty() ? "" : "=include=" + joined(settings.includes, ":")),
                         "-Dbasquin.launch.folder=" + folder, "-Dbasquin.launch.port=" + port,
                         "-Djava.io.tmpdir=" + folder, "-Dserver.address=127.0.0.1", "-Dserver.port=" + port,
                         "-Dserver.ssl.enabled=false"});
    if (!settings.contextPath.empty())
        java.options.push_back("-Dserver.servlet.context-path=" + settings.contextPath);
    java.valveOnClassPath = false;
    if (java.classPath.empty() && !fs::is_directory(settings.application))
        return {"-jar", settings.application};
    java.classPath.insert(java.classPath.begin(), settings.application);
    return {m_bootMainClass};
}

Result<std::unique_ptr<Tomcat>> Tomcat::launch(TomcatSettings settings, const std::string& token,
                                               const std::function<bool()>& cancelled)
{
    std::error_code error;
    const fs::path application = fs::canonical(settings.application, error);
    if (error)
        return Problem{ExitCode::BadInput, "cannot open " + settings.application + ": " + error.message()};
    if (fs::is_directory(application) && !fs::exists(application / "WEB-INF") && !fs::exists(application / "BOOT-INF"))
        return Problem{
            ExitCode::BadInput,
            settings.application
                + " has no WEB-INF or BOOT-INF; name a WAR, a Spring Boot jar, or the folder that it unpacks to"};
    if (auto problem = settings.usersFile.empty() ? std::nullopt : checkUsersFile(settings.usersFile))
        return *problem;
    settings.application = application;
    std::string& context = settings.contextPath;
    context.insert(0, context.starts_with('/') ? "" : "/");
    context.erase(context.find_last_not_of('/') + 1);

    std::unique_ptr<Tomcat> tomcat(new Tomcat);
    const fs::path folder = tomcat->m_folder->path().toStdString();
    if (!tomcat->m_folder->isValid())
        return Problem{ExitCode::Untrustworthy,
                       "cannot make a temporary folder: " + tomcat->m_folder->errorString().toStdString()};
    if (auto problem = tomcat->inspect(settings))
        return *problem;

    const auto command = tomcat->m_bootMainClass.empty() ? tomcat->prepareWar(settings) : tomcat->prepareBoot(settings);
    JavaSettings& java = settings.java;
    // A forced collection would shrink the heap, and the requests after it would pay for growing it again.
    java.options.insert(java.options.begin(), "-XX:MaxHeapFreeRatio=100");
    java.environment.emplace_back("BASQUIN_TOKEN", token);
    auto process = JavaProcess::start(java, command, folder / "tomcat.log");
    if (!process)
        return process.problem();
    tomcat->m_process = std::move(*process);

    for (const Instant start = Clock::now(); !fs::exists(folder / "address");) {
        if (const auto code = tomcat->m_process->exitCode(20))
            return tomcat->explainExit(*code, settings);
        if (cancelled && cancelled())
            return Problem{ExitCode::Untrustworthy, "stopped before the application had started"};
        if (Clock::now() - start > startLimit)
            return Problem{ExitCode::Untrustworthy,
                           "the application did not start in 5 minutes:" + gistOf(tomcat->m_process->logTail(1 << 16))};
    }
    const auto address = readTextFile(folder / "address", 4096);
    if (!address)
        return address.problem();
    tomcat->m_url = "http://127.0.0.1:" + *address;
    return tomcat;
}

Problem Tomcat::explainExit(int code, const TomcatSettings& settings) const
{
    const std::string gist = gistOf(m_process->logTail(1 << 17));
    if (code == exitPortTaken)
        return {ExitCode::BadInput,
                "cannot listen on port " + std::to_string(settings.port) + "; choose another with --port:" + gist};
    if (code == exitDeployFailed && m_bootMainClass.empty())
        return {ExitCode::Untrustworthy,
                settings.application + " failed to deploy on Tomcat " + std::to_string(settings.major.value_or(11))
                    + ":" + gist};
    return {ExitCode::Untrustworthy, "the JVM ended with code " + std::to_string(code) + " while it started:" + gist};
}

} // namespace basquin
