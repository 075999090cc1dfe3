#include "http/StampedRead.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <sys/socket.h>

namespace basquin {

void askForStamps(int socket)
{
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
}

StampedRead readStamped(int socket, std::span<char> buffer)
{
    iovec data{buffer.data(), buffer.size()};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timespec))> notes{};
    msghdr message{};
    message.msg_iov = &data;
    message.msg_iovlen = 1;
    message.msg_control = notes.data();
    message.msg_controllen = notes.size();
    const ssize_t bytes = recvmsg(socket, &message, 0);
    if (bytes < 0)
        return {0, errno, std::nullopt};

    StampedRead got{static_cast<size_t>(bytes), 0, std::nullopt};
    if (const cmsghdr* note = CMSG_FIRSTHDR(&message); note && note->cmsg_type == SCM_TIMESTAMPNS) {
        timespec stamp{};
        std::memcpy(&stamp, CMSG_DATA(note), sizeof stamp);
        // The stamp is of the wall clock, which may be set back.
        const auto waited = std::chrono::system_clock::now().time_since_epoch() - std::chrono::seconds(stamp.tv_sec)
            - std::chrono::nanoseconds(stamp.tv_nsec);
        got.arrival = Clock::now() - std::max<Duration>(waited, {});
    }
    return got;
}

} // namespace basquin
