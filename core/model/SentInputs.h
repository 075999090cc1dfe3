#pragma once

#include "model/Recipe.h"

#include <unordered_set>

namespace basquin {

// The fingerprints of a campaign's first distinct inputs. It may not know of one that was sent, but never the reverse.
class SentInputs {
public:
    static constexpr size_t capacity = 65'536;

    void add(const Recipe& recipe)
    {
        if (m_fingerprints.size() < capacity)
            m_fingerprints.insert(recipe.fingerprint());
    }
    void add(uint64_t fingerprint) { m_fingerprints.insert(fingerprint); }
    bool contains(const Recipe& recipe) const { return m_fingerprints.contains(recipe.fingerprint()); }
    const std::unordered_set<uint64_t>& all() const { return m_fingerprints; }

private:
    std::unordered_set<uint64_t> m_fingerprints;
};

} // namespace basquin
