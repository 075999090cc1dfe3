#include "Commands.h"
#include "Console.h"
#include "SettingOptions.h"
#include "target/CatalinaBase.h"
#include "target/LocalJvm.h"

namespace basquin {
namespace {

struct AttachOptions {
    int64_t pid = 0;
    std::string base;
    CampaignSettings settings; // for the packages
    bool undo = false;
};

ExitCode listTomcats()
{
    const auto tomcats = listLocalTomcats();
    for (const auto& [pid, name] : tomcats)
        print(std::to_string(pid) + "  " + printable(name));
    if (tomcats.empty())
        printNote("This user has no running Tomcat.");
    return ExitCode::Clean;
}

ExitCode attach(const AttachOptions& options)
{
    const auto urls = attachValve(options.pid, options.settings.target.tomcat.includes);
    if (!urls)
        return report(urls.problem());
    print("Attached to process " + std::to_string(options.pid) + ", which serves:\n  " + joined(*urls, "\n  "));
    printNote(lateAttachLimits + ("\n'basquin detach " + std::to_string(options.pid) + "' takes the valve out."));
    return ExitCode::Clean;
}

ExitCode conclude(const std::optional<Problem>& problem, const std::string& done)
{
    if (problem)
        return report(*problem);
    print(done);
    return ExitCode::Clean;
}

} // namespace

void addAttachCommands(CommandLine& line)
{
    const auto options = std::make_shared<AttachOptions>();
    const auto setPid = [options](int64_t value) { options->pid = value; };

    Command& attaching = line.add("attach", "Put the valve into a running Tomcat, or list those that are running");
    attaching.integer("PID", 1, INT32_MAX, "Its JVM's process id", setPid);
    addSettings(attaching, {"--include"}, options->settings);
    attaching.onRun([options] { return options->pid == 0 ? listTomcats() : attach(*options); });

    Command& detaching = line.add("detach", "Take the valve out of a running Tomcat again");
    detaching.integer("PID", 1, INT32_MAX, "Its JVM's process id", setPid);
    detaching.requireOneOf({"PID"}, true);
    detaching.onRun([options] {
        return conclude(detachValve(options->pid), "Detached from process " + std::to_string(options->pid) + ".");
    });

    Command& instrumenting = line.add("instrument", "Have a stock Tomcat start with the valve and coverage");
    instrumenting.argument("CATALINA_BASE", options->base, "The folder that holds conf/server.xml");
    addSettings(instrumenting, {"--include"}, options->settings);
    instrumenting.flag("--undo", "Remove exactly what was added", [options] { options->undo = true; });
    instrumenting.onRun([options] {
        if (options->undo)
            return conclude(restoreBase(options->base),
                            "Restored " + options->base + ". Restart Tomcat to run without the valve.");
        return conclude(
            instrumentBase(options->base, options->settings.target.tomcat.includes),
            "Added basquin/, with this user's token, and lines in bin/setenv.sh. Restart Tomcat to measure it.");
    });
}

} // namespace basquin
