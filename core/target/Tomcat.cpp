#include "target/Tomcat.h"

#include "common/Clock.h"
#include "common/Files.h"
#include "common/Json.h"

#include <QTemporaryDir>

#include <filesystem>

namespace basquin {
namespace fs = std::filesystem;

namespace {

constexpr auto startLimit = std::chrono::minutes(5);
// As com.basquin.launcher.Serve exits.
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
                       "cannot read " + settings.application + " as a WAR with Java 17 or later:" + gistOf(log)};
    if (!settings.major)
        settings.major = found.value("jakarta", true) ? 11 : 9;
    if (settings.includes.empty())
        settings.includes = found.value("includes", std::vector<std::string>());
    return std::nullopt;
}

Result<std::unique_ptr<Tomcat>> Tomcat::launch(TomcatSettings settings, const std::string& token,
                                               const std::function<bool()>& cancelled)
{
    std::error_code error;
    const fs::path application = fs::canonical(settings.application, error);
    if (error)
        return Problem{ExitCode::BadInput, "cannot open " + settings.application + ": " + error.message()};
    if (fs::is_directory(application) && !fs::exists(application / "WEB-INF"))
        return Problem{ExitCode::BadInput,
                       settings.application + " has no WEB-INF; name a WAR or the folder that it unpacks to"};
    settings.application = application;
    std::string context = settings.contextPath.starts_with('/') ? settings.contextPath : "/" + settings.contextPath;
    context.erase(context.find_last_not_of('/') + 1);

    std::unique_ptr<Tomcat> tomcat(new Tomcat);
    const fs::path folder = tomcat->m_folder->path().toStdString();
    if (!tomcat->m_folder->isValid())
        return Problem{ExitCode::Untrustworthy,
                       "cannot make a temporary folder: " + tomcat->m_folder->errorString().toStdString()};
    if (auto problem = tomcat->inspect(settings))
        return *problem;

    JavaSettings java = settings.java;
    if (!settings.includes.empty())
        java.options.insert(java.options.begin(), jacocoOption(settings.includes));
    // A forced collection would shrink the heap, and the requests after it would pay for growing it again.
    java.options.insert(java.options.begin(), "-XX:MaxHeapFreeRatio=100");
    java.classPath.push_back(installedFile("share/basquin/tomcat" + std::to_string(settings.major.value_or(11)))
                             + "/*");
    java.environment.emplace_back("BASQUIN_TOKEN", token);
    auto process = JavaProcess::start(
        java, {"com.basquin.launcher.Serve", settings.application, context, std::to_string(settings.port), folder},
        folder / "tomcat.log");
    if (!process)
        return process.problem();
    tomcat->m_process = std::move(*process);

    for (const Instant start = Clock::now(); !fs::exists(folder / "port");) {
        if (const auto code = tomcat->m_process->exitCode(20))
            return tomcat->explainExit(*code, settings);
        if (cancelled && cancelled())
            return Problem{ExitCode::Untrustworthy, "stopped before the application had started"};
        if (Clock::now() - start > startLimit)
            return Problem{ExitCode::Untrustworthy,
                           "the application did not start in 5 minutes:" + gistOf(tomcat->m_process->logTail(1 << 16))};
    }
    const auto port = readTextFile(folder / "port", 16);
    if (!port)
        return port.problem();
    tomcat->m_url = "http://127.0.0.1:" + *port + context;
    return tomcat;
}

Problem Tomcat::explainExit(int code, const TomcatSettings& settings) const
{
    const std::string gist = gistOf(m_process->logTail(1 << 17));
    if (code == exitPortTaken)
        return {ExitCode::BadInput,
                "cannot listen on port " + std::to_string(settings.port) + "; choose another with --port:" + gist};
    if (code == exitDeployFailed)
        return {ExitCode::Untrustworthy,
                settings.application + " failed to deploy on Tomcat " + std::to_string(settings.major.value_or(11))
                    + ":" + gist};
    return {ExitCode::Untrustworthy, "the JVM ended with code " + std::to_string(code) + " while it started:" + gist};
}

} // namespace basquin
