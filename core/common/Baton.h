#pragma once

#include "common/Clock.h"

#include <functional>
#include <mutex>

namespace basquin {

// Lets several threads share state as if they were one. Each runs only while it holds the baton, and gives it up only
// where it waits: for a response, or in sleep(). A thread that holds no baton is not affected.
class Baton {
public:
    // The calling thread runs with the baton for as long as this lives. `onTaken` is called whenever it gets it.
    class Hold {
    public:
        Hold(Baton& baton, std::function<void()> onTaken);
        ~Hold();
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;

    private:
        friend class Baton;
        // Returns whether it was held.
        bool set(bool held);

        std::unique_lock<std::mutex> m_lock;
        std::function<void()> m_onTaken;
    };

    // The calling thread's baton is held or not for as long as this lives.
    class Scope {
    public:
        enum State { Released, Held };
        explicit Scope(State state);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        bool m_wasHeld;
    };

    static void sleep(Duration duration);

private:
    static bool setOwn(bool held);

    std::mutex m_mutex;
};

} // namespace basquin
