#include "load/Crowd.h"

#include <utility>

namespace basquin {

Crowd::Crowd(Setup setup, std::vector<Recipe> batch)
    : m_batch(std::move(batch))
{
    m_share.servers = {setup.address.server};
    m_share.address = std::move(setup.address);
    m_share.environment = std::move(setup.environment);
    m_share.routes = std::move(setup.routes);
    m_share.secrets = setup.secrets;
    m_share.timeout = setup.timeout;
    m_share.plan.concurrency = setup.users;
    m_share.idMark = 'c';
    m_share.start = Clock::now();
    m_share.draw = [this](Random&) {
        const std::lock_guard lock(m_mutex);
        return m_batch[static_cast<size_t>(m_firings++) % m_batch.size()];
    };
    m_share.onSend = [this](const std::string& requestId, const Recipe& recipe) { remember(requestId, recipe); };
    m_thread = std::jthread([this] { LoadWorker(m_share, 0).run(); });
}

Crowd::~Crowd()
{
    m_share.stop = true;
    m_share.closing = true;
}

void Crowd::send(std::vector<Recipe> batch)
{
    const std::lock_guard lock(m_mutex);
    m_batch = std::move(batch);
}

void Crowd::remember(const std::string& requestId, const Recipe& recipe)
{
    constexpr size_t kept = 16384;
    const std::lock_guard lock(m_mutex);
    if (m_sent.size() == kept)
        m_sentBefore = std::exchange(m_sent, {});
    m_sent.emplace(requestId, recipe);
}

Recipe Crowd::recipeOf(const std::string& requestId) const
{
    const std::lock_guard lock(m_mutex);
    for (const auto* sent : {&m_sent, &m_sentBefore}) {
        if (const auto found = sent->find(requestId); found != sent->end())
            return found->second;
    }
    return {};
}

} // namespace basquin
