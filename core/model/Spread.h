#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace basquin {

// The rough shape of some values, for a picture: how many fell in each range, with three ranges to a doubling.
class Spread {
public:
    void add(double value, int64_t count = 1);
    void merge(const Spread& more);
    // Each range's upper bound and count, in order, without the empty ones.
    std::vector<std::pair<double, int64_t>> ranges() const;

private:
    std::map<int, int64_t> m_counts;
};

} // namespace basquin
