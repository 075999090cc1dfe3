#include "triage/EarlierSteps.h"

#include "grammar/Destructive.h"

#include <ranges>

namespace basquin {
namespace {

constexpr size_t maxEarlierFirings = 40;

// Two recipes may have bound one rule differently, so the earlier one's rules get names of their own.
Recipe precededBy(Recipe recipe, const Recipe& earlier)
{
    const std::string suffix = "." + std::to_string(recipe.steps.size());
    const auto rename = [&](Template& parts) {
        for (Part& part : parts)
            part.text += part.kind == Part::Kind::Rule ? suffix : "";
    };
    Steps steps;
    for (const auto& original : earlier.steps) {
        Step step = *original;
        rename(step.target);
        rename(step.body);
        for (HeaderTemplate& header : step.headers)
            rename(header.value);
        for (FileTemplate& file : step.files) {
            rename(file.fileName);
            rename(file.contents);
        }
        steps.push_back(std::make_shared<const Step>(std::move(step)));
    }
    recipe.steps.insert(recipe.steps.begin(), steps.begin(), steps.end());
    for (Binding binding : earlier.bindings) {
        binding.rule += suffix;
        rename(binding.value);
        recipe.bindings.push_back(std::move(binding));
    }
    return recipe;
}

// The latest first, without repeats and without what would do harm again.
std::vector<Recipe> firingsBefore(const Inspection& inspection, const Finding& finding)
{
    std::vector<Recipe> recipes;
    std::set<uint64_t> seen;
    const auto history = inspection.historyOf(finding);
    for (const JournalEntry& entry : history | std::views::reverse | std::views::drop(1)) {
        const Recipe& recipe = entry.recipe;
        if (recipes.size() < maxEarlierFirings && seen.insert(recipe.fingerprint()).second
            && !readsAsDestructive(recipe) && !inspection.hasShown({recipe.entry, recipe.steps}, harmsTarget))
            recipes.push_back(recipe);
    }
    return recipes;
}

} // namespace

void addEarlierSteps(DetectorSet& detectors)
{
    Inspection& inspection = detectors.inspection;
    for (Finding& finding : inspection.ownFindings(Kind::ServerError)) {
        if (finding.replays == 0 || finding.reproduced > 0 || inspection.mustStop())
            continue;
        inspection.record.setActivity("Looking for what came before the error on " + finding.route);
        Detector& detector = *detectors.detectorOf(finding.kind);
        // Ever more of them, so that the first success has few. Minimising drops the rest.
        Finding longer = finding;
        for (const Recipe& earlier : firingsBefore(inspection, finding)) {
            longer.recipe = precededBy(longer.recipe, earlier);
            if (inspection.mustStop() || !detector.showsAgain(longer, longer.recipe))
                continue;
            // Unless they only changed the server, and it now shows with none of them.
            if (const auto shown = detector.reproduce(longer);
                shown && longer.reproduced == longer.replays && !detector.showsAgain(finding, finding.recipe))
                inspection.record.book.replace(longer);
            break;
        }
    }
}

} // namespace basquin
