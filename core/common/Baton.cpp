#include "common/Baton.h"

#include <thread>

namespace basquin {
namespace {

thread_local Baton::Hold* ownHold = nullptr;

} // namespace

Baton::Hold::Hold(Baton& baton, std::function<void()> onTaken)
    : m_lock(baton.m_mutex, std::defer_lock)
    , m_onTaken(std::move(onTaken))
{
    ownHold = this;
    set(true);
}

Baton::Hold::~Hold()
{
    ownHold = nullptr;
}

bool Baton::Hold::set(bool held)
{
    const bool wasHeld = m_lock.owns_lock();
    if (held && !wasHeld) {
        m_lock.lock();
        m_onTaken();
    } else if (wasHeld && !held) {
        m_lock.unlock();
    }
    return wasHeld;
}

Baton::Scope::Scope(State state)
    : m_wasHeld(setOwn(state == Held))
{
}

Baton::Scope::~Scope()
{
    setOwn(m_wasHeld);
}

bool Baton::setOwn(bool held)
{
    return ownHold && ownHold->set(held);
}

void Baton::sleep(Duration duration)
{
    const Scope away(Scope::Released);
    std::this_thread::sleep_for(duration);
}

} // namespace basquin
