#pragma once

#include "common/Clock.h"

#include <optional>
#include <span>

// Reads from a socket with the kernel's note of when the bytes came, which Asio does not pass on.
namespace basquin {

struct StampedRead {
    size_t bytes = 0; // none at the end of the stream, and on an error
    int error = 0; // an errno
    std::optional<Instant> arrival; // of the last of them
};

// A kernel that cannot, or has not yet begun, leaves the arrival empty.
void askForStamps(int socket);
StampedRead readStamped(int socket, std::span<char> buffer);

} // namespace basquin
