#pragma once

#include "detect/CostReading.h"

namespace basquin {

// Reads whose cost grows without a bound as the application's own writes add rows.
class DataGrowth {
public:
    static constexpr int64_t mostWrites = 5000;

    struct Writer {
        std::function<Recipe()> draw;
        Steps steps;
        int64_t firings = 0; // that went through
    };

    DataGrowth(Inspection& inspection, std::vector<Writer> writers, Instant end)
        : m_inspection(inspection)
        , m_writers(std::move(writers))
        , m_end(end)
    {
    }

    // Takes recipes that only read.
    std::vector<Finding> hunt(const std::vector<Recipe>& reads);

    // Whether rows were added, and the reads measured before and after.
    bool hasScreened() const { return m_screened; }
    bool hasWritten() const
    {
        return m_writes > 0 && std::ranges::any_of(m_writers, [](const Writer& each) { return each.firings > 0; });
    }
    // Those of the reads that there was time for.
    const std::set<std::string>& readRoutes() const { return m_readRoutes; }
    // The routes that were still growing when the time or the writes ran out, too early to tell.
    const std::vector<std::string>& undecided() const { return m_undecided; }

private:
    bool isOver() const;
    // Returns how many firings went through.
    int64_t write(Writer& writer, int64_t firings);
    std::vector<const Recipe*> suspectsAmong(const std::vector<Recipe>& reads);
    std::optional<Finding> follow(const Recipe& read, int64_t allowance);
    std::optional<Finding> climb(const Recipe& read, Writer& writer, std::vector<CostReading> readings,
                                 CostReading::Count count, int64_t lastWrite);

    Inspection& m_inspection;
    std::vector<Writer> m_writers;
    Instant m_end;
    int64_t m_writes = 0;
    bool m_screened = false;
    std::set<std::string> m_readRoutes;
    std::vector<std::string> m_undecided;
};

} // namespace basquin
