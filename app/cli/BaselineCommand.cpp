#include "Commands.h"
#include "Console.h"
#include "store/Baseline.h"
#include "store/StoredCampaign.h"

namespace basquin {
namespace {

struct BaselineOptions {
    std::string folder;
    std::string file;
    Review::State state = Review::State::Confirmed;
};

ExitCode addToBaseline(const BaselineOptions& options)
{
    const auto campaign = readCampaign(options.folder);
    auto baseline = campaign ? readBaseline(options.file) : campaign.problem();
    if (!baseline)
        return report(baseline.problem());
    const size_t sizeBefore = baseline->size();
    std::string remarks;
    for (Finding finding : campaign->findings) {
        finding.known = false;
        // What did no harm this time is not excused for the time that it does.
        const Review fresh{finding.failsRun() ? options.state : Review::State::New, "",
                           std::string(nameOf(finding.kind)), finding.route};
        const Review& review = baseline->try_emplace(finding.id, fresh).first->second;
        if (review.state == Review::State::New || review.state == Review::State::Fixed)
            remarks += "\n" + finding.id + "  " + fresh.kind + "  " + elided(finding.route, 100) + "\n    It is marked "
                + std::string(nameOf(review.state))
                + (finding.failsRun() ? ", so it still fails a run." : ", since it was " + proofText(finding) + ".");
    }
    if (const auto problem = writeBaseline(options.file, *baseline))
        return report(*problem);
    print("Added " + counted(static_cast<int64_t>(baseline->size() - sizeBefore), "finding") + " to " + options.file
          + ", which now has " + withThousands(std::ssize(knownIds(*baseline))) + " known." + remarks);
    return ExitCode::Clean;
}

} // namespace

void addBaselineCommand(CommandLine& line)
{
    const auto options = std::make_shared<BaselineOptions>();
    Command& command = line.add("baseline", "Add a campaign's findings to a baseline, so that only others fail a run");
    command.argument("DIR", options->folder, "The campaign's folder");
    command.argument("FILE", options->file, "The baseline; its states and notes are kept");
    command.flag("--accept", "Add them as accepted risks, not as confirmed",
                 [options] { options->state = Review::State::AcceptedRisk; });
    command.onRun([options] { return addToBaseline(*options); });
}

} // namespace basquin
