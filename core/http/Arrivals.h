#pragma once

#include "common/Clock.h"

#include <functional>
#include <vector>

namespace basquin {

// Calls back when a socket has something to read. Asio would first try each read at once, which straight after a send
// only costs a system call.
class Arrivals {
public:
    Arrivals();
    ~Arrivals();
    Arrivals(const Arrivals&) = delete;
    Arrivals& operator=(const Arrivals&) = delete;

    // The reader is called once, and may find that there is nothing after all. False if the kernel has no room.
    bool expect(int socket, std::function<void()> reader);
    // Before the socket is closed.
    void forget(int socket);
    // Waits at most that long for any, and says whether there were some.
    bool deliver(Duration patience);
    // It can be read when there is something to deliver.
    int descriptor() const { return m_epoll; }

private:
    struct Watch {
        bool registered = false;
        std::function<void()> reader;
    };

    int m_epoll;
    std::vector<Watch> m_watches; // by socket
};

} // namespace basquin
