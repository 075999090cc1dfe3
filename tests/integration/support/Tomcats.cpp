#include "support/Tomcats.h"

#include "common/Files.h"
#include "common/Regex.h"

#include <QDir>

#include <filesystem>
#include <fstream>

namespace basquin::test {
namespace fs = std::filesystem;

namespace {

const std::string catalinaHome = "/usr/share/tomcat10";

std::string secured(const std::string& pem)
{
    return R"(SSLEnabled="true"><SSLHostConfig><Certificate certificateFile=")" + pem
        + R"("/></SSLHostConfig></Connector>)";
}

} // namespace

Response fetch(const std::string& url, const Request& request)
{
    return Client(*Server::resolve(*parseOrigin(url))).send(request, "", std::chrono::seconds(60));
}

std::unique_ptr<TestTomcat> TestTomcat::serve(const std::string& application, const Arguments& options,
                                              const Pairs& environment)
{
    auto tomcat = std::make_unique<TestTomcat>();
    tomcat->process = std::make_unique<Process>(
        basquinProgram(), Arguments{"serve", testApplication(application), "--port", "0"} + options, environment);
    tomcat->url = tomcat->process->awaitOutput(R"(Serving .* at (http\S+)\n)");
    tomcat->jvmPid = std::stoll(tomcat->process->awaitOutput(R"(is process (\d+),)"));
    return tomcat;
}

std::string largeApplication(int parts)
{
    std::string folder = scratchPath("large");
    fs::copy(testApplication("large"), folder, fs::copy_options::recursive);
    const std::string classes = folder + "/WEB-INF/classes/large/";
    const QByteArray first = QByteArray::fromStdString(contentsOf(classes + "Part00000.class"));
    for (int part = 1; part < parts; ++part) {
        const QByteArray name = "Part" + QByteArray::number(part).rightJustified(5, '0');
        std::ofstream(classes + name.toStdString() + ".class", std::ios::binary)
            << QByteArray(first).replace("Part00000", name).toStdString();
    }
    return folder;
}

std::string makeCatalinaBase(const std::string& application, const std::string& contextPath, bool withValve,
                             const std::string& pem)
{
    std::string base = scratchPath("catalina base");
    for (const char* folder : {"/conf", "/lib", "/webapps", "/temp"})
        fs::create_directories(base + folder);
    if (withValve)
        fs::copy(inBuild("share/basquin/basquin-valve.jar"), base + "/lib");
    const std::string serverXml = R"(<Server port="-1"><Service name="Catalina">
  <Connector address="127.0.0.1" port="0" )"
        + (pem.empty() ? "/>" : secured(pem)) + R"(
  <Engine name="Catalina" defaultHost="localhost">)"
        + (withValve ? R"(<Valve className="com.basquin.valve.BasquinValve"/>)" : "") + R"(
    <Host name="localhost" appBase="webapps">
      <Context path=")"
        + contextPath + R"(" docBase=")" + testApplication(application) + R"("/>
    </Host>
  </Engine>
</Service></Server>)";
    if (const auto problem = writeFile(base + "/conf/server.xml", serverXml))
        throw std::runtime_error(problem->message);
    return base;
}

std::unique_ptr<TestTomcat> TestTomcat::stock(const std::string& application, const std::string& contextPath,
                                              const Arguments& jvmOptions, const std::string& pem)
{
    return inBase(makeCatalinaBase(application, contextPath, true, pem), contextPath, jvmOptions);
}

std::unique_ptr<TestTomcat> TestTomcat::inBase(const std::string& base, const std::string& contextPath,
                                               const Arguments& jvmOptions, Pairs environment)
{
    std::string options;
    for (const std::string& option : jvmOptions)
        options += " '" + option + "'";
    environment.insert(environment.end(), {{"CATALINA_BASE", base}, {"CATALINA_OPTS", options}});
    auto tomcat = std::make_unique<TestTomcat>();
    tomcat->process = std::make_unique<Process>(catalinaHome + "/bin/catalina.sh", Arguments{"run"}, environment);
    tomcat->process->awaitOutput("Server startup in");
    const std::string scheme = tomcat->process->awaitOutput(R"(Starting ProtocolHandler \["(https?)-)");
    tomcat->url = scheme + "://127.0.0.1:" + tomcat->process->awaitOutput(R"(-auto-\d+-(\d+))") + contextPath;
    tomcat->jvmPid = tomcat->process->pid();
    return tomcat;
}

std::unique_ptr<TestTomcat> TestTomcat::springBoot(const Arguments& jvmOptions)
{
    auto tomcat = std::make_unique<TestTomcat>();
    tomcat->process = std::make_unique<Process>(
        javaProgram(),
        jvmOptions
            + Arguments{"-Djava.io.tmpdir=" + fs::path(scratchPath("tmp")).parent_path().string(), "-jar",
                        testApplication("boot/boot.jar"), "--server.port=0", "--server.address=127.0.0.1"});
    tomcat->process->awaitOutput("Started Application");
    tomcat->url = "http://127.0.0.1:" + tomcat->process->awaitOutput(R"(Tomcat started on port (\d+))");
    tomcat->jvmPid = tomcat->process->pid();
    return tomcat;
}

Response TestTomcat::get(const std::string& path, const Pairs& headers) const
{
    return fetch(url, {"GET", parseOrigin(url)->basePath + path, headers, {}});
}

std::string testApplication(const std::string& name)
{
    return name.starts_with('/') ? name : inBuild("tests/apps/" + name);
}

std::string jdkWithVirtualThreads()
{
    for (const QFileInfo& home : QDir("/usr/lib/jvm").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const std::string release = home.filePath().toStdString() + "/release";
        if (QFile::exists(release.c_str()) && Regex("JAVA_VERSION=\"(2[1-9]|[3-9]\\d)").find(contentsOf(release)))
            return home.filePath().toStdString();
    }
    return {};
}

std::string nativeAgentOption()
{
    return "-agentpath:" + inBuild("lib/basquin/libbasquinjvmti.so");
}

std::string jacocoAgentOption(const std::string& settings)
{
    return "-javaagent:" + inBuild("share/basquin/org.jacoco.agent-runtime.jar") + "=" + settings;
}

} // namespace basquin::test
