#pragma once

#include "model/Finding.h"

#include <deque>
#include <map>

namespace basquin {

// Entries of journals, by the journal's name and their place in it.
using JournalRows = std::map<std::pair<std::string, int64_t>, JournalEntry>;

// An input may be tens of kilobytes long, so whatever keeps many is bounded by this too.
size_t approximateBytes(const Recipe& recipe);

// What one JVM has been sent since the campaign met it, or since it was restarted: the first firings and the last.
class Journal {
public:
    static constexpr size_t maxFirst = 1000;
    static constexpr size_t maxLast = 256; // more than one login lasts for

    explicit Journal(std::string name)
        : m_name(std::move(name))
    {
    }

    void add(JournalEntry entry);
    // Keeps all that it holds now for a finding. What was not kept before is added to `unsaved`.
    Finding::History keep(JournalRows& unsaved);
    // What is kept of one of its own histories, in order.
    std::vector<JournalEntry> entriesOf(const Finding::History& history) const;
    const std::string& name() const { return m_name; }

private:
    std::string m_name;
    int64_t m_length = 0;
    std::deque<JournalEntry> m_last;
    std::map<int64_t, JournalEntry> m_kept; // by place
    size_t m_lastBytes = 0;
    size_t m_keptBytes = 0;
    int64_t m_savedUpTo = 0;
};

} // namespace basquin
