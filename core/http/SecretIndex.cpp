#include "http/SecretIndex.h"

#include "common/Random.h"

#include <mutex>

namespace basquin {
namespace {

constexpr size_t slotsPerGeneration = 2 * SecretIndex::piecesKept;
// The low bits of a slot hold the positions, and the rest the fingerprint. An empty slot is 0.
constexpr uint32_t positionBits = 15;
// A table is at most half full, so no run of taken slots comes near this.
constexpr uint64_t maxProbes = 256;

uint64_t hashOfPiece(uint64_t piece)
{
    return Random(piece).next();
}

uint32_t fingerprintOf(uint64_t hash)
{
    return static_cast<uint32_t>(hash >> 32) & ~positionBits;
}

} // namespace

SecretIndex::SecretIndex()
    : m_slots(static_cast<uint32_t*>(std::calloc(2 * slotsPerGeneration, sizeof(uint32_t))), &std::free)
{
    if (!m_slots)
        throw std::bad_alloc();
}

std::atomic_ref<uint32_t> SecretIndex::slotOf(size_t generation, uint64_t number) const
{
    return std::atomic_ref(m_slots.get()[generation % 2 * slotsPerGeneration + number % slotsPerGeneration]);
}

void SecretIndex::addLasting(uint64_t piece, unsigned positions)
{
    const std::unique_lock lock(m_lastingMutex);
    m_lasting[piece] |= positions;
}

void SecretIndex::addRecent(uint64_t piece, unsigned positions)
{
    const uint64_t hash = hashOfPiece(piece);
    const uint32_t wanted = fingerprintOf(hash) | positions;
    const size_t generation = m_generation.load(std::memory_order_acquire);
    for (uint64_t probe = 0; probe < maxProbes; ++probe) {
        const auto slot = slotOf(generation, hash + probe);
        uint32_t found = slot.load(std::memory_order_relaxed);
        if (found == 0 && slot.compare_exchange_strong(found, wanted, std::memory_order_relaxed)) {
            if ((m_added.fetch_add(1, std::memory_order_relaxed) + 1) % piecesKept == 0)
                dropOlderGeneration();
            return;
        }
        if (found == wanted)
            return;
    }
}

// Other threads go on adding to the current table meanwhile, which has room to spare.
void SecretIndex::dropOlderGeneration()
{
    const size_t next = m_generation.load() + 1;
    for (size_t i = 0; m_added >= 2 * piecesKept && i < slotsPerGeneration; ++i)
        slotOf(next, i).store(0, std::memory_order_relaxed);
    m_generation.store(next, std::memory_order_release);
}

unsigned SecretIndex::Reader::positionsOf(uint64_t piece) const
{
    const auto lasting = m_index.m_lasting.find(piece);
    unsigned positions = lasting == m_index.m_lasting.end() ? 0 : lasting->second;
    const uint64_t hash = hashOfPiece(piece);
    const size_t generationsInUse = m_index.m_added == 0 ? 0 : m_index.m_generation == 0 ? 1 : 2;
    for (size_t generation = 0; generation < generationsInUse; ++generation) {
        for (uint64_t probe = 0; probe < maxProbes; ++probe) {
            const uint32_t found = m_index.slotOf(generation, hash + probe).load(std::memory_order_relaxed);
            if (found == 0)
                break;
            if ((found & ~positionBits) == fingerprintOf(hash))
                positions |= found & positionBits;
        }
    }
    return positions;
}

} // namespace basquin
