#pragma once

#include "common/Clock.h"

#include <optional>

namespace basquin {

class Stopwatch {
public:
    // It may be set to start in the future.
    void start(Instant when) { m_runningSince = m_runningSince.value_or(when); }
    void stop(Instant now)
    {
        m_elapsed = elapsed(now);
        m_runningSince.reset();
    }
    Duration elapsed(Instant now) const
    {
        return m_elapsed + (m_runningSince && now > *m_runningSince ? now - *m_runningSince : Duration());
    }

private:
    std::optional<Instant> m_runningSince;
    Duration m_elapsed{};
};

} // namespace basquin
