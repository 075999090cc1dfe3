#pragma once

#include <cstddef>
#include <cstdint>

namespace basquin {

// SplitMix64. The standard distributions differ between libraries, and a seed must mean the same everywhere.
class Random {
public:
    explicit Random(uint64_t seed)
        : m_state(seed)
    {
    }

    uint64_t next()
    {
        uint64_t mixed = m_state += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    size_t below(size_t bound) { return next() % bound; }
    size_t between(size_t low, size_t high) { return low + below(high - low + 1); }
    bool oneIn(size_t chances) { return below(chances) == 0; }
    double fraction() { return static_cast<double>(next() >> 11) * 0x1.0p-53; }

    template <typename Items>
    const auto& pick(const Items& items)
    {
        return items[below(items.size())];
    }

private:
    uint64_t m_state;
};

} // namespace basquin
