#include "trial/Trial.h"

#include "grammar/SourceText.h"
#include "http/Client.h"

#include <algorithm>

namespace basquin {
namespace {

std::string textOf(const Captured& captured)
{
    if (const auto* value = std::get_if<std::string>(&captured))
        return *value;
    std::vector<std::string> fields;
    for (const auto& [name, value] : std::get<Pairs>(captured))
        fields.push_back(name + "=" + value);
    return joined(fields, "\n");
}

std::vector<CaptureResult> capturesOf(const Exchange& exchange, const Captures& bound)
{
    std::vector<CaptureResult> results;
    for (const Capture& capture : exchange.step->captures) {
        const auto found = bound.find(capture.name);
        if (found == bound.end())
            results.push_back({capture.name, capture.source, std::nullopt, whyUnbound(capture, exchange.response)});
        else
            results.push_back({capture.name, capture.source, textOf(found->second)});
    }
    return results;
}

std::string whySkipped(const Step& step, const Captures& bound)
{
    std::vector<std::string> missing;
    step.forEachPart([&](const Part& part) {
        if (part.kind == Part::Kind::Capture && !bound.contains(part.text)
            && std::find(missing.begin(), missing.end(), part.text) == missing.end())
            missing.push_back(part.text);
    });
    if (!missing.empty())
        return "it needs " + joined(missing, " and ") + ", which did not bind";
    return step.target.front().kind == Part::Kind::Capture ? "its link leaves the target's origin"
                                                           : "it needs a capture of a step that was not sent";
}

} // namespace

std::optional<Recipe> recipeAtLine(const Grammar& grammar, int line, uint64_t seed)
{
    std::vector<std::pair<const Steps*, const Entry*>> candidates;
    const Entry login{std::string(loginEntryName), {}}; // every recipe logs in first
    if (grammar.login)
        candidates.emplace_back(&grammar.login->steps, &login);
    for (const Entry& entry : grammar.entries)
        candidates.emplace_back(&entry.steps, &entry);

    const auto [first, last] = SourceText(grammar.sources.text).blockAround(line);
    const Entry* chosen = nullptr;
    int chosenLine = 0;
    for (const auto& [steps, entry] : candidates) {
        const int start = steps->empty() ? 0 : steps->front()->line;
        // Routes on their own may be indented, which puts several in one block.
        if (start >= first && start <= last && (!chosen || (start <= line && start > chosenLine)))
            std::tie(chosen, chosenLine) = std::pair(entry, start);
    }
    Random random(seed);
    return chosen ? std::optional(drawRecipe(grammar, *chosen, random)) : std::nullopt;
}

Trial explainFiring(Firing firing, const std::vector<Captures>& bound, const Origin& origin)
{
    Trial trial{firing.recipe, {}, firing.loginFailure};
    const Steps& steps = trial.recipe.steps;
    size_t nextStep = 0;
    const auto passOverUntil = [&](const Step* sent, const Captures& captures) {
        for (; nextStep < steps.size() && steps[nextStep].get() != sent; ++nextStep) {
            const Step* step = steps[nextStep].get();
            const bool skipped = std::count(firing.skipped.begin(), firing.skipped.end(), step) > 0;
            trial.rows.push_back({step, std::nullopt,
                                  skipped                   ? whySkipped(*step, captures)
                                      : firing.loginFailure ? "the login failed"
                                                            : "an earlier step got no whole response"});
        }
        ++nextStep;
    };
    const Captures none;
    for (size_t i = 0; i < firing.exchanges.size(); ++i) {
        Exchange& exchange = firing.exchanges[i];
        if (!exchange.inLogin && exchange.hop == 0)
            passOverUntil(exchange.step, i == 0 ? none : bound[i - 1]);
        TrialRow& row = trial.rows.emplace_back(TrialRow{exchange.step});
        serialise(row.requestText, exchange.request, origin.authority(), "");
        if (i + 1 == firing.exchanges.size() || firing.exchanges[i + 1].hop == 0)
            row.captures = capturesOf(exchange, bound[i]);
        row.fields = fieldOffers(exchange.response);
        row.origin = origin;
        std::erase_if(exchange.response.headers,
                      [](const auto& header) { return lowered(header.first).starts_with("x-basquin-"); });
        row.exchange = std::move(exchange);
    }
    passOverUntil(nullptr, bound.empty() ? none : bound.back());
    return trial;
}

} // namespace basquin
