#pragma once

#include "fleet/Explanation.h"

#include <atomic>

namespace basquin {

class Fleet;

struct ServerSettings {
    std::string address = "127.0.0.1";
    uint16_t port = 7070; // 0 for any
    std::string token;
    Explainer explainer;
};

// Serves the page and the API until `stop` is set. `listening` is told the URL.
[[nodiscard]] std::optional<Problem> serveDashboard(const ServerSettings& settings, Fleet& fleet,
                                                    const std::function<void(const std::string& url)>& listening,
                                                    const std::atomic<bool>& stop);

} // namespace basquin
