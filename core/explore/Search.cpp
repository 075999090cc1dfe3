#include "explore/Search.h"

#include <algorithm>

namespace basquin {
namespace {

// Above this CPU time, an input is made costlier in small steps.
constexpr double costlyMs = 2;
// More would only burden the database, the services and the disk behind the target.
constexpr int64_t enoughOperations = 500;
constexpr int64_t enoughLogged = 64 * 1024;
constexpr int barrenPenalty = 8;

bool wasRejected(const Firing& firing)
{
    const int status = firing.exchanges.empty() ? 0 : firing.exchanges.back().response.status;
    const auto isHeader = [](const Binding& binding) { return binding.rule.starts_with(':'); };
    return status == 400 || status == 405 || status == 415
        || (status > 400 && std::ranges::any_of(firing.recipe.bindings, isHeader));
}

bool isStaticFile(const Firing& firing)
{
    static const Regex asset("(?i)^(?:image|font|audio|video)/|css|javascript");
    return std::ranges::all_of(firing.exchanges, [](const Exchange& exchange) {
        const std::string* type = exchange.response.header("Content-Type");
        return exchange.inLogin
            || (exchange.response.header("Last-Modified") && exchange.response.header("Accept-Ranges"))
            || (type && asset.find(*type) && !contains(exchange.request.target, "?"));
    });
}

CorpusItem measured(const Firing& firing)
{
    CorpusItem item;
    for (const Exchange& exchange : firing.exchanges) {
        if (exchange.cost && exchange.cost->hints) {
            for (const auto& [file, lines] : exchange.cost->hints->lines)
                item.reached[file].insert(lines.begin(), lines.end());
        }
        if (!exchange.cost || exchange.inLogin)
            continue;
        const Measurement& cost = *exchange.cost;
        item.newProbes += cost.newProbes.value_or(0);
        item.latencyMs += cost.latencyMs();
        item.operations += cost.countOf(Metric::Statements) + cost.countOf(Metric::Calls);
        item.rows += cost.countOf(Metric::Rows);
        item.logged += cost.countOf(Metric::Logged);
        item.waitMs += cost.amount(indexOf(Metric::WaitTime)).value_or(0);
        if (cost.cpuNs() && cost.bytes()) {
            item.cpuMs = item.cpuMs.value_or(0) + static_cast<double>(*cost.cpuNs()) / 1e6;
            item.bytes = item.bytes.value_or(0) + *cost.bytes();
        }
    }
    return item;
}

// Warm-up and the building of an error page cost a lot, whatever the input.
bool isOrdinaryCost(const Firing& firing)
{
    return std::all_of(firing.exchanges.begin(), firing.exchanges.end(), [](const Exchange& exchange) {
        return exchange.cost && exchange.cost->classes == 0 && exchange.cost->drainedBy.empty()
            && exchange.response.status < 400;
    });
}

} // namespace

Search::Search(const Grammar& grammar, const Settings& settings, const SecretMasker& secrets)
    : m_grammar(grammar)
    , m_settings(settings)
    , m_sampler(grammar, settings.seed)
    , m_random(~settings.seed)
    , m_hints(secrets)
    , m_mutator(grammar, m_hints, m_random)
    , m_scheduler(grammar.entries.size())
    , m_corpora(grammar.entries.size())
    , m_solvers(grammar.entries.size())
    , m_untried(grammar.entries.size())
    , m_guard(settings.ownDataOnly)
{
}

void Search::seed(CorpusItem item)
{
    m_lastId = std::max(m_lastId, item.id);
    if (item.id != 0)
        m_reachedEarlier[item.id] = std::move(item.reached);
    Recipe& recipe = item.recipe;
    const auto& entries = m_grammar.entries;
    auto entry =
        std::find_if(entries.begin(), entries.end(), [&](const Entry& each) { return each.name == recipe.entry; });
    if (entry == entries.end()) { // from another grammar: it belongs with whatever requests its last path
        const auto pathOf = [](const Step& step) { return splitOnce(splitOnce(step.route, '?').first, '&').first; };
        entry = std::find_if(entries.begin(), entries.end(), [&](const Entry& each) {
            return pathOf(*each.steps.back()) == pathOf(*recipe.steps.back());
        });
    }
    const auto index = static_cast<size_t>(entry - entries.begin());
    recipe.login = m_grammar.login;
    bindMissing(m_grammar, recipe, m_random);
    if (entry == entries.end() || !maySend(recipe, index)) {
        ++m_unusedSeeds;
        return;
    }
    m_seeds.emplace_back(index, std::move(item));
}

Search::Pick Search::next(Instant now)
{
    const bool firstPass = inFirstPass();
    ++m_picks;
    while (!firstPass && !m_seeds.empty()) {
        auto [entry, item] = std::move(m_seeds.front());
        m_seeds.pop_front();
        if (maySend(item.recipe, entry)) // the first pass may have shown a step to be destructive
            return {.recipe = std::move(item.recipe), .notBefore = now, .entry = entry, .ownId = item.id};
    }
    if (firstPass || !m_settings.feedback) {
        Recipe recipe = m_sampler.next();
        const auto entry = std::ranges::find(m_grammar.entries, recipe.steps, &Entry::steps);
        return {std::move(recipe), now, static_cast<size_t>(entry - m_grammar.entries.begin())};
    }
    const auto turn = m_scheduler.next(now);
    Pick pick{{}, turn.notBefore, turn.entry};
    if (auto untried = m_random.oneIn(4)
            ? std::nullopt
            : m_untried[turn.entry].draw(m_grammar, m_grammar.entries[turn.entry], m_random))
        return {.recipe = std::move(*untried), .notBefore = turn.notBefore, .entry = turn.entry};
    if (takeAttempt(pick))
        return pick;
    const size_t choice = m_random.below(20);
    auto recipe = choice < 4 ? std::nullopt : choice < 8 ? climb(pick) : mutant(pick);
    if (!recipe || splicesRestedRoute(*recipe, turn.entry) || !maySend(*recipe, turn.entry))
        return {drawRecipe(m_grammar, m_grammar.entries[turn.entry], m_random), turn.notBefore, turn.entry};
    pick.recipe = std::move(*recipe);
    pick.traced |= solves() && pick.parent && m_solvers[turn.entry].wantsMutantTraced(m_random);
    return pick;
}

bool Search::takeAttempt(Pick& pick)
{
    for (bool wanted = solves() && !m_random.oneIn(3); wanted;) {
        auto attempt = m_solvers[pick.entry].next(m_hints, m_random);
        wanted = attempt.has_value();
        if (!attempt || !maySend(attempt->recipe, pick.entry) || splicesRestedRoute(attempt->recipe, pick.entry))
            continue;
        pick.recipe = std::move(attempt->recipe);
        pick.climb = std::move(attempt->climb);
        pick.strayedJustNow = strays(pick.recipe, pick.entry);
        return pick.traced = true;
    }
    return false;
}

std::optional<Recipe> Search::climb(Pick& pick)
{
    const auto cost = m_corpora[pick.entry].pickCost(m_random);
    const auto& costliest = m_corpora[pick.entry].costliest(cost);
    if (!costliest || !m_corpora[pick.entry].wantsPush(m_random))
        return std::nullopt;
    Recipe recipe = costliest->recipe;
    // Measure it again now and then: compiled code is cheaper, and the first reading may have been noise.
    if (m_random.oneIn(12)) {
        pick.remeasured = cost;
        return recipe;
    }
    if (costliest->latencyMs > m_settings.enoughMs || costliest->operations > enoughOperations
        || costliest->logged > enoughLogged
        || static_cast<double>(costliest->bytes.value_or(0)) > m_settings.enoughBytes)
        return std::nullopt;
    pick.strayedJustNow =
        !m_settings.strict && !m_random.oneIn(4) && m_mutator.push(recipe, costliest->cpuMs > costlyMs);
    if (!pick.strayedJustNow && !m_mutator.redraw(recipe))
        return std::nullopt;
    return recipe;
}

std::optional<Recipe> Search::mutant(Pick& pick)
{
    const EntryCorpus& corpus = m_corpora[pick.entry];
    if (corpus.kept.empty())
        return std::nullopt;
    // The newest has often got furthest.
    pick.parent = m_random.oneIn(3) ? corpus.kept.size() - 1 : corpus.pickKept(m_hitsByProbe, m_random);
    Recipe recipe = corpus.kept[*pick.parent].item.recipe;
    const size_t choice = m_settings.strict ? 24 : m_random.below(24);
    if (choice < 5) {
        pick.strayedJustNow = m_mutator.addLearned(recipe);
        // What a new value is compared with may show in no probe.
        pick.traced = solves() && pick.strayedJustNow && m_random.oneIn(4);
    } else if (choice < 9) {
        pick.strayedJustNow = m_mutator.guess(recipe);
    } else if (choice < 10) {
        pick.strayedJustNow = m_mutator.push(recipe, false);
    } else if (const auto& donors = m_random.pick(m_corpora).kept;
               choice < 12 && m_grammar.entries[pick.entry].steps.size() > 1 && !donors.empty()) {
        if (m_mutator.rearrange(recipe, m_random.pick(donors).item.recipe))
            return recipe;
    }
    if (pick.strayedJustNow || m_mutator.redraw(recipe))
        return recipe;
    pick.strayedJustNow = !m_settings.strict && m_mutator.guess(recipe);
    return pick.strayedJustNow ? std::optional(std::move(recipe)) : std::nullopt;
}

Recipe Search::variantOf(size_t entry)
{
    const auto& kept = m_corpora.at(entry).kept;
    if (!kept.empty() && m_settings.feedback && !m_random.oneIn(3)) {
        Recipe recipe = m_random.pick(kept).item.recipe;
        if (hasOwnSteps(recipe, entry)) {
            m_mutator.redraw(recipe);
            if (maySend(recipe, entry))
                return recipe;
        }
    }
    return drawRecipe(m_grammar, m_grammar.entries[entry], m_random);
}

bool Search::hasOwnSteps(const Recipe& recipe, size_t entry) const
{
    return haveSameRoutes(recipe.steps, m_grammar.entries[entry].steps);
}

bool Search::strays(const Recipe& recipe, size_t entry) const
{
    return !hasOwnSteps(recipe, entry)
        || std::any_of(recipe.bindings.begin(), recipe.bindings.end(), [](const Binding& each) { return each.strays; });
}

bool Search::maySend(const Recipe& recipe, size_t entry) const
{
    return !strays(recipe, entry)
        || (!m_settings.strict && m_guard.allowsInvented(recipe, m_grammar.entries[entry].steps));
}

// A route that has been rested must not be sent as a part of another entry.
bool Search::splicesRestedRoute(const Recipe& recipe, size_t entry) const
{
    return !hasOwnSteps(recipe, entry)
        && std::any_of(recipe.steps.begin(), recipe.steps.end(),
                       [this](const auto& step) { return m_restedRoutes.contains(step->route); });
}

// Probes miss some progress: a check in a loop has one probe for all its rounds, and a throw skips the next probe.
bool Search::isNovel(const Firing& firing)
{
    bool novel = false;
    for (const Exchange& exchange : firing.exchanges) {
        if (!exchange.cost || exchange.inLogin)
            continue;
        const auto& thrown = exchange.cost->exception;
        const bool fresh =
            m_answersSeen.emplace(exchange.route, exchange.response.status, thrown ? thrown->type + thrown->site : "")
                .second
            || exchange.cost->newProbes > 0;
        novel |= m_hints.absorbHints(exchange) || fresh;
        if (wantsHints() && exchange.response.status < 400 && (fresh || m_random.oneIn(64)))
            m_hints.absorbResponse(exchange.response);
    }
    return novel;
}

std::vector<CorpusItem> Search::learn(const Pick& pick, const Firing& firing, Duration spent)
{
    EntryCorpus& corpus = m_corpora[pick.entry];
    const bool novel = isNovel(firing);
    m_guard.observe(firing);
    offerWithheld(firing, pick.entry);
    const Measurement* rarest = nullptr;
    for (const Exchange& exchange : firing.exchanges) {
        if (exchange.cost && exchange.cost->rareHits > 0 && (!rarest || exchange.cost->rareHits < rarest->rareHits))
            rarest = &*exchange.cost;
    }
    if (rarest)
        m_hitsByProbe[rarest->rareProbe] = rarest->rareHits;
    if (pick.parent)
        corpus.kept[*pick.parent].secondsSpent += secondsOf(spent);

    std::vector<CorpusItem> changed;
    CorpusItem item = measured(firing);
    if (auto earlier = m_reachedEarlier.extract(pick.ownId))
        item.reached.merge(earlier.mapped());
    const auto store = [&](int64_t id) -> const CorpusItem& {
        item.id = id != 0 ? id : ++m_lastId;
        item.recipe = firing.recipe;
        return changed.emplace_back(item);
    };
    if (!firing.failed() && (novel || corpus.kept.empty() || pick.ownId != 0)) {
        corpus.kept.push_back({store(pick.ownId), rarest ? rarest->rareProbe : 0, 0, wasRejected(firing)});
        if (solves() && !pick.traced)
            m_solvers[pick.entry].examine(firing.recipe);
        if (pick.strayedJustNow && hasOwnSteps(item.recipe, pick.entry))
            m_learned.addFound(item);
    }
    m_hints.noteLearnedHeaders(firing.recipe, item.newProbes > 0);
    if (pick.traced && !firing.failed())
        m_solvers[pick.entry].learn(firing, pick.climb, novel, m_hints, m_random);
    if (solves() && !firing.failed())
        planFollowUps(firing, pick.entry, novel);
    bool climbed = false;
    for (const auto cost : EntryCorpus::allCosts) {
        auto& costliest = corpus.costliest(cost);
        const bool remeasured = pick.remeasured == cost;
        if (!m_settings.feedback || pick.traced || !isOrdinaryCost(firing) || !hasOwnSteps(firing.recipe, pick.entry)
            || (!remeasured && !corpus.isCostlier(cost, item)))
            continue;
        if (!remeasured)
            corpus.noteRecord(cost, item);
        climbed |= !remeasured && costliest && item.cost() > std::max(2 * costliest->cost(), costlyMs);
        costliest = store(costliest ? costliest->id : 0);
    }
    const bool barren = !m_solvers[pick.entry].hasWork()
        && (isStaticFile(firing)
            || (wasRejected(firing) && std::ranges::all_of(corpus.kept, &EntryCorpus::Kept::rejected)));
    // A sequence has more to try than a route, so it gets a route's time for each of its steps.
    const auto shares = std::ssize(m_grammar.entries[pick.entry].steps);
    m_scheduler.charge(pick.entry, spent * (barren ? barrenPenalty : 1) / shares, novel || climbed);
    return changed;
}

// What is worth one try is not left to chance.
void Search::planFollowUps(const Firing& firing, size_t entry, bool novel)
{
    const auto plan = [&](std::vector<Recipe> recipes) {
        for (Recipe& recipe : recipes)
            m_solvers[entry].examine(std::move(recipe));
    };
    if (novel)
        plan(m_mutator.newParametersIn(firing.recipe));
    if (firing.skipped.empty() && !wasRejected(firing) && !strays(firing.recipe, entry))
        plan(m_mutator.newSlipsIn(firing.recipe));
}

void Search::offerWithheld(const Firing& firing, size_t entry)
{
    const Steps& steps = firing.recipe.steps;
    for (const Exchange& exchange : firing.exchanges) {
        const Hints* hints = exchange.cost && exchange.cost->hints ? &*exchange.cost->hints : nullptr;
        const bool hasNews = hints && !(hints->parameters.empty() && hints->headers.empty() && hints->compared.empty());
        if (!hasNews || exchange.inLogin || !hasOwnSteps(firing.recipe, entry))
            continue;
        const auto step = std::ranges::find_if(steps, [&](const auto& each) { return each.get() == exchange.step; });
        if (step == steps.end())
            continue;
        for (const auto& [what, variant] :
             m_mutator.hintedVariants(firing.recipe, static_cast<size_t>(step - steps.begin()))) {
            if (!m_guard.allowsInvented(variant, steps))
                m_learned.addWithheld(what, variant);
        }
    }
}

std::vector<size_t> Search::entriesOf(std::string_view route) const
{
    std::vector<size_t> entries;
    for (size_t i = 0; i < m_grammar.entries.size(); ++i) {
        const Steps& steps = m_grammar.entries[i].steps;
        if (std::any_of(steps.begin(), steps.end(), [&](const auto& step) { return step->route == route; }))
            entries.push_back(i);
    }
    return entries;
}

void Search::rest(std::string_view route, Instant now, Duration whole, Duration shortest)
{
    m_restedRoutes.emplace(route);
    for (const size_t entry : entriesOf(route))
        m_scheduler.rest(entry, now, whole, shortest);
}

void Search::disfavour(std::string_view route)
{
    for (const size_t entry : entriesOf(route))
        m_scheduler.disfavour(entry);
}

} // namespace basquin
