#include "CampaignInputs.h"

#include "Console.h"
#include "Progress.h"
#include "grammar/GrammarFile.h"
#include "load/CorpusFile.h"
#include "store/Baseline.h"
#include "store/StoredCampaign.h"

namespace basquin {
namespace {

// An explore campaign's corpus, the costliest first, or files with one recipe a line.
Result<std::vector<Recipe>> readRecipes(const std::string& path)
{
    if (!isCampaignFolder(path))
        return readCorpusFiles(path);
    const auto items = readCorpus(path);
    if (!items)
        return items.problem();
    if (items->empty())
        return Problem{ExitCode::BadInput, "the campaign in " + path + " has no corpus; name one that explored"};
    std::vector<Recipe> recipes;
    for (const CorpusItem& item : *items)
        recipes.push_back(item.recipe);
    return recipes;
}

} // namespace

std::shared_ptr<const Grammar> loadGrammar(const std::string& path)
{
    auto parsed = parseGrammarFile(path);
    if (!parsed) {
        report(parsed.problem());
        return nullptr;
    }
    if (!parsed->diagnostics.empty())
        printNote(diagnosticsText(path, parsed->diagnostics));
    return parsed->hasErrors() ? nullptr : std::make_shared<const Grammar>(std::move(parsed->grammar));
}

ExitCode readInputsAndRun(CampaignSettings settings)
{
    if (!settings.baselinePath.empty()) {
        const auto baseline = readBaseline(settings.baselinePath);
        if (!baseline)
            return report(baseline.problem());
        settings.policy.known = knownFaultsOf(*baseline);
    }
    if (!settings.corpusPath.empty()) {
        auto recipes = readRecipes(settings.corpusPath);
        if (!recipes)
            return report(recipes.problem());
        settings.corpus = std::move(*recipes);
    }
    // Under load, a corpus takes the place of a project's grammar.
    if (!settings.grammarPath.empty() && (settings.mode != CampaignMode::Load || settings.corpusPath.empty())) {
        settings.grammar = loadGrammar(settings.grammarPath);
        if (!settings.grammar)
            return ExitCode::BadInput;
    }
    return runWithProgress(settings);
}

} // namespace basquin
