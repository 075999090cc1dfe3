#include "Commands.h"
#include "Console.h"
#include "DraftOutput.h"
#include "SettingOptions.h"
#include "record/Recorder.h"

#include <QProcess>

#include <thread>

namespace basquin {

namespace {

struct RecordOptions {
    CampaignSettings settings; // for the target
    uint16_t port = 0;
    bool opensBrowser = true;
    DraftOutput output;
};

bool openBrowser(const std::string& url)
{
    QProcess opener;
    opener.setProgram("xdg-open");
    opener.setArguments({QString::fromStdString(url)});
    // Standard output is the grammar's.
    opener.setStandardOutputFile(QProcess::nullDevice());
    opener.setStandardErrorFile(QProcess::nullDevice());
    return opener.startDetached();
}

ExitCode record(const RecordOptions& options)
{
    if (const auto problem = options.output.check())
        return report(*problem);
    static std::atomic<bool> stop = false;
    stopOnSignal(stop);
    const auto started = Recorder::start(options.settings.target, options.port, [] { return stop.load(); });
    if (!started)
        return report(started.problem());
    Recorder& recorder = **started;
    printNote("Recording at " + recorder.url() + " until Ctrl-C. Log in there, and do what the grammar should do.");
    if (options.opensBrowser && !openBrowser(recorder.url()))
        printNote("warning: there is no xdg-open, so open that address yourself");
    for (size_t shown = 0; !stop; std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
        for (const auto& [request, status] : recorder.linesFrom(shown)) {
            printNote((status == 0 ? "---" : std::to_string(status)) + " " + printable(elided(request, 200)));
            ++shown;
        }
    }
    recorder.stop();
    return options.output.write(recorder.draft());
}

} // namespace

void addRecordCommand(CommandLine& line)
{
    const auto options = std::make_shared<RecordOptions>();
    Command& command = line.add("record", "Draft a grammar from what you do in a browser, until Ctrl-C");
    command.integer("--port", 0, UINT16_MAX, "The recording proxy's, on loopback (default: any)",
                    [options](int64_t port) { options->port = static_cast<uint16_t>(port); });
    command.flag("--no-browser", "Only print the address to open", [options] { options->opensBrowser = false; });
    options->output.addOption(command);
    addSettings(command, Setting::Replay, options->settings);
    command.requireOneOf({"--url", "--war"}, true);
    command.onlyWith(
        {"--context", "--include", "--tomcat", "--users", "--jvm", "--env", "--classpath", "--no-native-agent"},
        "--war");
    command.onRun([options] { return record(*options); });
}

} // namespace basquin
