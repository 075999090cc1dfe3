#include "target/LoginProof.h"

#include "grammar/Destructive.h"
#include "http/Destination.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr size_t maxPagesTried = 40;
// Each costs a login, and a wrong password may lock the account.
constexpr size_t maxDenials = 3;

bool isHarmlessRead(const Step& step)
{
    return (step.method == "GET" || step.method == "HEAD") && !step.isWrite() && !readsAsDestructive(step)
        && !soundsLikeLoginOrLogout(step.route);
}

const Conversation::Outcome* lastOutcomeOf(const Firing& firing)
{
    return firing.exchanges.empty() || firing.exchanges.back().inLogin ? nullptr : &firing.exchanges.back().outcome;
}

} // namespace

LoginProof proveLogin(Prober& stranger, Prober& member, const std::vector<Recipe>& recipes, const Waiting& waiting)
{
    std::set<std::string> tried;
    std::vector<std::string> denied;
    std::string forbidden;
    for (Recipe recipe : recipes) {
        if (tried.size() == maxPagesTried || denied.size() == maxDenials || (waiting.givesUp && waiting.givesUp()))
            break;
        if (!recipe.login || recipe.steps.empty())
            continue;
        recipe.steps.resize(1);
        const std::string& route = recipe.steps.front()->route;
        if (!isHarmlessRead(*recipe.steps.front()) || !tried.insert(route).second)
            continue;
        Recipe anonymous = recipe;
        anonymous.login = nullptr;
        const Firing without = stranger.fire(std::move(anonymous), {}, waiting);
        if (const auto* outcome = lastOutcomeOf(without); !outcome || !outcome->needsLogin)
            continue;
        const Firing with = member.fire(recipe, {}, waiting);
        if (with.loginFailure)
            return {LoginProof::State::Disproved, *with.loginFailure};
        const auto* outcome = lastOutcomeOf(with);
        if (outcome && outcome->served)
            return {LoginProof::State::Proved, route + " is served with it, and turned away without it"};
        // A 403 may well mean that this user is known, and not allowed.
        if (outcome && outcome->needsLogin && with.exchanges.back().response.status != 403)
            denied.push_back(route);
        else if (forbidden.empty())
            forbidden = route;
    }
    if (!denied.empty() && forbidden.empty())
        return {LoginProof::State::Disproved,
                "the login has no effect: " + joined(denied, ", ") + " still " + (denied.size() == 1 ? "asks" : "ask")
                    + " for one straight after it"};
    return {LoginProof::State::Unproved,
            !forbidden.empty()  ? forbidden + " is turned away both with it and without it"
                : tried.empty() ? "the grammar has no harmless read to try it on"
                                : "no read that was tried needs it"};
}

} // namespace basquin
