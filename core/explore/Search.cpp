#include "explore/Search.h"

#include <algorithm>

namespace basquin {

Search::Search(const Grammar& grammar, uint64_t seed, bool feedback)
    : m_grammar(grammar)
    , m_feedback(feedback)
    , m_sampler(grammar, seed)
    , m_random(~seed)
    , m_mutator(grammar, m_random)
    , m_scheduler(grammar.entries.size())
    , m_corpus(grammar.entries.size())
{
}

Search::Pick Search::next(Instant now)
{
    const bool sampled = inFirstPass() || !m_feedback;
    ++m_picks;
    if (sampled) {
        Recipe recipe = m_sampler.next();
        const auto entry = std::find_if(m_grammar.entries.begin(), m_grammar.entries.end(),
                                        [&](const Entry& each) { return each.steps == recipe.steps; });
        m_lastEntry = static_cast<size_t>(entry - m_grammar.entries.begin());
        return {std::move(recipe), now};
    }
    const auto turn = m_scheduler.next(now);
    m_lastEntry = turn.entry;
    return {variantOf(turn.entry), turn.notBefore};
}

Recipe Search::variantOf(size_t entry)
{
    const auto& items = m_corpus.at(entry);
    if (items.empty() || !m_feedback || m_random.oneIn(4))
        return drawRecipe(m_grammar, m_grammar.entries[entry], m_random);
    // The newest have got furthest, and have been tried least.
    const size_t age = m_random.oneIn(2) ? m_random.below(items.size())
                                         : m_random.below(1 + m_random.below(std::min<size_t>(items.size(), 3)));
    return m_mutator.mutate(items[items.size() - 1 - age].recipe);
}

const CorpusItem* Search::learn(const Firing& firing, Duration spent)
{
    CorpusItem item;
    for (const Exchange& exchange : firing.exchanges) {
        if (!exchange.cost || exchange.inLogin)
            continue;
        const Measurement& cost = *exchange.cost;
        item.newProbes += cost.newProbes.value_or(0);
        item.latencyMs += cost.latencyMs();
        if (cost.cpuNs && cost.bytes) {
            item.cpuMs = item.cpuMs.value_or(0) + static_cast<double>(*cost.cpuNs) / 1e6;
            item.bytes = item.bytes.value_or(0) + *cost.bytes;
        }
    }
    m_scheduler.charge(m_lastEntry, spent, item.newProbes > 0);
    auto& items = m_corpus[m_lastEntry];
    if (firing.failed() || (item.newProbes == 0 && !items.empty()))
        return nullptr;
    item.id = static_cast<int64_t>(++m_corpusSize);
    item.recipe = firing.recipe;
    return &items.emplace_back(std::move(item));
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

void Search::rest(std::string_view route, Duration whole, Duration shortest)
{
    for (const size_t entry : entriesOf(route))
        m_scheduler.rest(entry, Clock::now(), whole, shortest);
}

void Search::disfavour(std::string_view route)
{
    for (const size_t entry : entriesOf(route))
        m_scheduler.disfavour(entry);
}

} // namespace basquin
