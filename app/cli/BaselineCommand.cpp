#include "Commands.h"
#include "Console.h"
#include "report/TextReport.h"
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
    std::vector<Finding> findings = campaign->findings;
    for (Finding& finding : findings)
        finding.known = false;
    const auto faults = faultsOf(findings);
    const auto reviews = reviewsOf(faults, *baseline);
    int64_t added = 0;
    std::string remarks;
    for (const Fault& fault : faults) {
        const bool isNew = !reviews.contains(fault.id);
        // What did no harm this time is not excused for the time that it does.
        const Review review =
            isNew ? Review{fault.failsRun() ? options.state : Review::State::New} : reviews.at(fault.id);
        for (const auto& [id, entry] : entriesFor(fault, review, {}))
            baseline->try_emplace(id, entry).first->second.fault = fault.id;
        added += isNew ? 1 : 0;
        if (review.state == Review::State::New || review.state == Review::State::Fixed)
            remarks += "\n" + faultHeading(fault) + "\n    It is marked " + std::string(nameOf(review.state))
                + (fault.failsRun() ? ", so it still fails a run." : ", since it was " + proofText(fault.lead()) + ".");
    }
    if (const auto problem = writeBaseline(options.file, *baseline))
        return report(*problem);
    std::set<std::string> known;
    for (const auto& [id, review] : *baseline) {
        if (review.state == Review::State::Confirmed || review.state == Review::State::AcceptedRisk)
            known.insert(review.fault.empty() ? id : review.fault);
    }
    print("Added " + counted(added, "fault") + " to " + options.file + ", which now has "
          + withThousands(std::ssize(known)) + " known." + remarks);
    return ExitCode::Clean;
}

} // namespace

void addBaselineCommand(CommandLine& line)
{
    const auto options = std::make_shared<BaselineOptions>();
    Command& command = line.add("baseline", "Add a campaign's faults to a baseline, so that only others fail a run");
    command.argument("DIR", options->folder, "The campaign's folder");
    command.argument("FILE", options->file, "The baseline; its states and notes are kept");
    command.flag("--accept", "Add them as accepted risks, not as confirmed",
                 [options] { options->state = Review::State::AcceptedRisk; });
    command.onRun([options] { return addToBaseline(*options); });
}

} // namespace basquin
