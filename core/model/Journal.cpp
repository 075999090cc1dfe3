#include "model/Journal.h"

namespace basquin {
namespace {

constexpr size_t maxLastBytes = 4 << 20;
constexpr size_t maxKeptBytes = 16 << 20;

} // namespace

size_t approximateBytes(const Recipe& recipe)
{
    size_t bytes = 1024; // its steps, once they are stored
    for (const Binding& binding : recipe.bindings) {
        for (const Part& part : binding.value)
            bytes += part.text.size();
    }
    return bytes;
}

void Journal::add(JournalEntry entry)
{
    const size_t bytes = approximateBytes(entry.recipe);
    if (m_length < static_cast<int64_t>(maxFirst) && m_keptBytes < maxKeptBytes / 2) {
        m_kept.emplace(m_length, entry);
        m_keptBytes += bytes;
    }
    ++m_length;
    m_last.push_back(std::move(entry));
    for (m_lastBytes += bytes; m_last.size() > maxLast || m_lastBytes > maxLastBytes; m_last.pop_front())
        m_lastBytes -= approximateBytes(m_last.front().recipe);
}

Finding::History Journal::keep(JournalRows& unsaved)
{
    int64_t place = m_length - std::ssize(m_last);
    for (const JournalEntry& entry : m_last) {
        if (m_keptBytes < maxKeptBytes && m_kept.try_emplace(place, entry).second)
            m_keptBytes += approximateBytes(entry.recipe);
        ++place;
    }
    for (auto row = m_kept.lower_bound(m_savedUpTo); row != m_kept.end(); ++row)
        unsaved.try_emplace({m_name, row->first}, row->second);
    m_savedUpTo = m_length;
    return {m_name, m_length};
}

std::vector<JournalEntry> Journal::entriesOf(const Finding::History& history) const
{
    std::vector<JournalEntry> entries;
    for (auto row = m_kept.begin(); row != m_kept.end() && row->first < history.length; ++row)
        entries.push_back(row->second);
    return entries;
}

} // namespace basquin
