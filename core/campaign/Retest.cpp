#include "campaign/Retest.h"

#include "grammar/Destructive.h"
#include "grammar/Drawing.h"
#include "model/Journal.h"
#include "store/StoredCampaign.h"

#include <algorithm>

namespace basquin {

Result<Retest> planRetest(const std::string& folder, CampaignMode mode, const RouteTable& routes,
                          const Grammar* grammar)
{
    const auto earlier = readCampaignToResend(folder);
    if (!earlier)
        return earlier.problem();
    if (earlier->summary.mode != mode)
        return Problem{ExitCode::BadInput,
                       "the campaign in " + folder + " is " + nameOf(earlier->summary.mode) + ", so " + nameOf(mode)
                           + " cannot retest it"};

    Retest retest;
    Random random(1);
    const auto add = [&](JournalEntry entry) {
        if (entry.recipe.steps.empty() || inventsDestruction(entry.recipe)
            || !std::ranges::all_of(entry.recipe.steps, [&](const auto& step) { return routes.has(step->route); }))
            return false;
        if (grammar) {
            entry.recipe.login = grammar->login;
            bindMissing(*grammar, entry.recipe, random);
        }
        retest.firings.push_back(std::move(entry));
        return true;
    };

    // The histories in one journal all begin alike, so the longest has the others in it.
    std::map<std::string, const Finding*> longest;
    for (const Finding& finding : earlier->findings) {
        if (mode != CampaignMode::Explore || !finding.history || isLeak(finding.kind))
            continue;
        const auto kept = longest.try_emplace(finding.history->journal, &finding).first;
        if (finding.history->length > kept->second->history->length)
            kept->second = &finding;
    }
    std::map<std::string, int64_t> sentOf; // by journal, how many of its first firings are sent with none left out
    for (const auto& [journal, finding] : longest) {
        const auto history = readHistory(folder, *finding);
        if (!history)
            return history.problem();
        const bool whole = std::ssize(*history) == finding->history->length;
        int64_t& sent = sentOf[journal];
        for (int64_t place = 0;
             place < std::ssize(*history) && (whole || place < static_cast<int64_t>(Journal::maxFirst)); ++place)
            sent += add((*history)[static_cast<size_t>(place)]) && sent == place ? 1 : 0;
    }

    for (auto finding = earlier->findings.rbegin(); finding != earlier->findings.rend();
         ++finding) { // the gravest last
        if (!add({finding->recipe}))
            continue;
        if (isGrowth(finding->kind) && !finding->needsFreshValues)
            retest.leaks.push_back(retest.firings.back().recipe);
        if (isLeak(finding->kind)
            || (mode == CampaignMode::Explore && finding->history
                && finding->history->length <= sentOf[finding->history->journal]))
            retest.findingIds.push_back(finding->id);
    }
    return retest;
}

} // namespace basquin
