#pragma once

#include "common/Json.h"
#include "support/Process.h"

namespace basquin::test {

// A command that has ended, and the folder that it was given with --out.
struct Results : Ended {
    std::string folder;
    Json summary; // null when it wrote none

    // The summary's member at a JSON pointer such as "/coverage/total"; null when there is none.
    Json at(const std::string& pointer) const;
    int64_t count(const std::string& pointer) const;
    double number(const std::string& pointer) const;
    // The first finding of that kind whose route starts so; null when there is none.
    Json finding(std::string_view kind, std::string_view route = {}) const;
    // "KIND ROUTE" of every finding, sorted, one a line.
    std::string findings() const;
};

// A campaign in the background. The arguments start with the subcommand; --out is added.
class RunningCampaign {
public:
    explicit RunningCampaign(const Arguments& arguments, const Pairs& environment = {});

    const std::string folder = scratchPath("campaign");
    Process process;

    // Waits until summary.json counts some.
    void awaitRequests();
    Results wait(Duration limit = std::chrono::minutes(5));
};

// Null when there is none yet.
Json readSummary(const std::string& folder);
// Writes it to a scratch file, and returns "--grammar FILE".
Arguments grammarOption(std::string_view text);
Results runCampaign(const Arguments& arguments, const Pairs& environment = {});

} // namespace basquin::test
