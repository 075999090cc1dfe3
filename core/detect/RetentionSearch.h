#pragma once

#include "detect/GrowthHunt.h"

#include <span>

namespace basquin {

// Finds the routes that keep memory from what their requests allocated and is still alive, and from what holds it.
// Only those are replayed between collections.
class RetentionSearch {
public:
    // The sources are those that may be fired.
    RetentionSearch(Inspection& inspection, std::vector<const InputSource*> sources)
        : m_inspection(inspection)
        , m_sources(std::move(sources))
        , m_hunt(inspection)
    {
    }

    // The gauges are of a collection that has just ended.
    void findSuspects(const Gauges& collected);
    // Incomplete if not every source could be sent.
    const Check& sampling() const { return m_check; }
    Check huntSuspects();

    // What the requests of findSuspects() showed of the other kinds of growth.
    bool sawDescriptorsRise() const { return m_descriptorsRose; }
    bool sawOpening(const InputSource& source) const;
    bool sawLoadingClasses(const InputSource& source) const;

private:
    struct Share {
        RecipeSource draw;
        Duration spent{};
        int64_t firings = 0;
        int64_t opening = 0; // firings that opened a descriptor, or had another thread work
        int64_t loading = 0; // firings that loaded a class
        bool finished = false;
    };

    // The smallest leak of that source, in bytes a request, that these samples would have shown.
    double floorOf(const InputSource& source, const Gauges& gauges) const;
    // Sends each share some more, most with new values, and with their allocations closely sampled.
    void topUp();
    // The unbounded ones that several requests have added to, the fastest growing first.
    std::vector<Holder> suspectsIn(const Gauges& gauges);
    // A few for each holder.
    std::vector<const InputSource*> sourcesToHunt() const;
    std::string limitsOf(const Gauges& gauges) const;

    Inspection& m_inspection;
    std::vector<const InputSource*> m_sources;
    GrowthHunt m_hunt;
    std::map<const InputSource*, Share> m_shares;
    bool m_descriptorsRose = false;
    std::vector<Holder> m_suspects;
    Check m_check;
};

} // namespace basquin
