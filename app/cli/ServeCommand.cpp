#include "Commands.h"
#include "Console.h"
#include "SettingOptions.h"
#include "target/Token.h"

namespace basquin {
namespace {

ExitCode serve(const TomcatSettings& settings)
{
    static std::atomic<bool> stop = false;
    stopOnSignal(stop);
    const auto token = readOrCreateToken();
    if (!token)
        return report(token.problem());
    auto tomcat = Tomcat::launch(settings, *token, [] { return stop.load(); });
    if (!tomcat)
        return report(tomcat.problem());
    JavaProcess& process = (*tomcat)->process();
    print("Serving " + settings.application + " at " + (*tomcat)->url());
    printNote("The JVM is process " + std::to_string(process.pid()) + ", and logs to " + process.logFile()
              + ". Ctrl-C stops it.");
    while (!stop) {
        if (const auto code = process.exitCode(100))
            return report({ExitCode::Untrustworthy,
                           "the JVM ended with code " + std::to_string(*code) + ":\n" + process.logTail(2000)});
    }
    return ExitCode::Clean;
}

} // namespace

void addServeCommand(CommandLine& line)
{
    const auto settings = std::make_shared<CampaignSettings>();
    settings->target.tomcat.port = usualServePort;
    Command& command = line.add("serve", "Run an application in an instrumented Tomcat on loopback");
    command.argument("APP", settings->target.tomcat.application, "A WAR or a Spring Boot jar, or its folder");
    addSettings(command, Setting::Serve, *settings);
    command.onRun([settings] { return serve(settings->target.tomcat); });
}

} // namespace basquin
