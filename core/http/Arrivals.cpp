#include "http/Arrivals.h"

#include <array>
#include <span>
#include <sys/epoll.h>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace basquin {

Arrivals::Arrivals()
    : m_epoll(epoll_create1(EPOLL_CLOEXEC))
{
    if (m_epoll < 0)
        throw std::system_error(errno, std::generic_category(), "epoll");
}

Arrivals::~Arrivals()
{
    close(m_epoll);
}

bool Arrivals::expect(int socket, std::function<void()> reader)
{
    const auto place = static_cast<size_t>(socket);
    m_watches.resize(std::max(m_watches.size(), place + 1));
    epoll_event event{.events = EPOLLIN, .data = {.fd = socket}};
    if (!m_watches[place].registered && epoll_ctl(m_epoll, EPOLL_CTL_ADD, socket, &event) != 0)
        return false;
    m_watches[place] = {true, std::move(reader)};
    return true;
}

void Arrivals::forget(int socket)
{
    const auto place = static_cast<size_t>(socket);
    if (place < m_watches.size() && std::exchange(m_watches[place], {}).registered)
        epoll_ctl(m_epoll, EPOLL_CTL_DEL, socket, nullptr);
}

bool Arrivals::deliver(Duration patience)
{
    constexpr int batch = 32;
    std::array<epoll_event, batch> events{};
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(patience).count();
    const int count = std::max(0, epoll_wait(m_epoll, events.data(), batch, static_cast<int>(milliseconds)));
    for (const epoll_event& event : std::span(events).first(static_cast<size_t>(count))) {
        if (const auto reader = std::exchange(m_watches[static_cast<size_t>(event.data.fd)].reader, nullptr))
            reader();
        else // the server has closed an idle connection, which would be reported again and again
            forget(event.data.fd);
    }
    return count > 0;
}

} // namespace basquin
