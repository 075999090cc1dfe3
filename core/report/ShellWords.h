#pragma once

#include "grammar/Renderer.h"

namespace basquin {

// One bash word that stands for exactly these bytes, none of which may be NUL.
std::string shellWord(std::string_view text);

// A step's request as words for bash.
struct ShellRequest {
    std::string target; // to follow the base URL directly, unless it is a link
    std::vector<std::string> headers; // curl's options
    std::vector<std::string> body; // likewise, with its type
};

// Captures, the environment and the nonce become calls of resources/report/replay.sh. Empty when the step needs a
// capture that is not among those given.
std::optional<ShellRequest> shellRequest(const Step& step, const Recipe& recipe,
                                         const std::map<std::string, Capture::Kind>& captures);

} // namespace basquin
