#pragma once

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <shared_mutex>
#include <unordered_map>

namespace basquin {

// A set of the short pieces that secrets are cut into, with constant time to add and to find one. It is thread-safe,
// and addRecent() takes no lock.
class SecretIndex {
public:
    // Where in its secret a piece stands.
    enum Position : unsigned { Inside = 1, First = 2, Last = 4, LastOfPart = 8 };

    // A recent piece is kept until at least this many others have been added, and at most twice as many.
    static constexpr size_t piecesKept = 1 << 20;

    SecretIndex();

    // A piece is up to eight bytes, packed.
    void addLasting(uint64_t piece, unsigned positions);
    void addRecent(uint64_t piece, unsigned positions);

    // Holds off addLasting() while it lives.
    class Reader {
    public:
        explicit Reader(const SecretIndex& index)
            : m_index(index)
            , m_lock(index.m_lastingMutex)
        {
        }
        // All that it was added with; 0 for an unknown piece.
        unsigned positionsOf(uint64_t piece) const;

    private:
        const SecretIndex& m_index;
        std::shared_lock<std::shared_mutex> m_lock;
    };

private:
    std::atomic_ref<uint32_t> slotOf(size_t generation, uint64_t number) const;
    void dropOlderGeneration();

    mutable std::shared_mutex m_lastingMutex;
    std::unordered_map<uint64_t, unsigned> m_lasting;

    // Two hash tables of fingerprints, of which the current one takes new pieces. From calloc, so that a page costs
    // memory only once it is written.
    std::unique_ptr<uint32_t, decltype(&std::free)> m_slots;
    std::atomic<size_t> m_generation = 0;
    std::atomic<size_t> m_added = 0;
};

} // namespace basquin
