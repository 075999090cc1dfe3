#include "Progress.h"

#include "Console.h"
#include "report/TextReport.h"
#include "scan/Scan.h"

#include <cstdio>
#include <sys/ioctl.h>
#include <unistd.h>

namespace basquin {
namespace {

constexpr auto plainLinePeriod = std::chrono::seconds(5);

class Progress {
public:
    void show(const Snapshot& snapshot)
    {
        clearLine();
        for (const std::string& warning :
             snapshot.summary.exitCode ? std::vector<std::string>() : snapshot.summary.warnings) {
            if (m_warnings.insert(warning.substr(0, 32)).second)
                printNote("warning: " + warning);
        }
        for (const Finding& finding : snapshot.changedFindings) {
            const std::string& fault = m_faultOf[finding.id] = faultIdOf(finding);
            const bool isNewFinding = m_faultOf.size() > std::exchange(m_findingCount, m_faultOf.size());
            if (m_announced.insert(fault).second && isNewFinding && !snapshot.summary.exitCode)
                printNote((finding.known ? "found known " : "found ") + std::string(nameOf(finding.kind)) + ": "
                          + elided(finding.route, 100));
        }
        if (snapshot.summary.exitCode)
            return;
        const std::string line = statusLine(snapshot);
        if (m_live) {
            winsize size{};
            ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
            std::fputs(std::string(leading(printable(line), size.ws_col > 0 ? size.ws_col - 1U : 79U)).c_str(), stderr);
        } else if (snapshot.summary.state != m_state || Clock::now() - m_lastLine >= plainLinePeriod) {
            printNote(line);
            m_lastLine = Clock::now();
        }
        m_state = snapshot.summary.state;
    }

    void clearLine() const
    {
        if (m_live)
            std::fputs("\r\033[K", stderr);
    }

private:
    std::string statusLine(const Snapshot& snapshot) const
    {
        const Summary& summary = snapshot.summary;
        if (summary.state != CampaignState::Running || summary.requests == 0)
            return snapshot.activity + "…";
        std::string line = fixed(summary.elapsedSeconds, 0) + " s  " + counted(summary.requests, "request");
        if (!summary.timeline.empty())
            line += "  " + withThousands(static_cast<int64_t>(summary.timeline.back().requestsPerSecond)) + "/s";
        if (summary.coverage && summary.mode != CampaignMode::Load)
            line += "  coverage " + fixed(summary.coverage->percent(), 1) + "%";
        else if (summary.latencyMs)
            line += "  p99 " + millisecondsText(summary.latencyMs->p99);
        if (summary.measurements && summary.measurements->missed > 0)
            line += "  " + withThousands(summary.measurements->missed) + " missed";
        std::set<std::string_view> faults;
        for (const auto& [finding, fault] : m_faultOf)
            faults.insert(fault);
        return line + "  " + counted(std::ssize(faults), "fault") + "  " + snapshot.activity;
    }

    const bool m_live = isatty(STDERR_FILENO) == 1;
    std::map<std::string, std::string> m_faultOf; // by finding; a profile may change it
    size_t m_findingCount = 0;
    std::set<std::string> m_announced;
    std::set<std::string> m_warnings;
    std::optional<CampaignState> m_state;
    Instant m_lastLine;
};

} // namespace

ExitCode runWithProgress(const CampaignSettings& settings)
{
    static CampaignControl control;
    stopOnSignal(control.stop);
    Progress progress;
    const SnapshotListener show = [&](const auto& snapshot) { progress.show(*snapshot); };
    const auto result = settings.scan ? runScan(settings, control, show) : runCampaign(settings, control, show);
    progress.clearLine();
    if (!result)
        return report(result.problem());
    print("\n" + textReport(result->summary, result->findings) + "\nThe results are in " + settings.folder + ".");
    if (settings.scan)
        print(std::string("Open ") + scanReportFile + " there. " + discoveredGrammarFile
              + " is the start of your own grammar.");
    if (result->summary.problem)
        report({result->exitCode, *result->summary.problem});
    return result->exitCode;
}

} // namespace basquin
