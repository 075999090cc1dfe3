#pragma once

#include "common/Text.h"
#include "model/Failure.h"

namespace basquin {

struct Response {
    int status = 0;
    Pairs headers;
    std::string body; // decompressed
    size_t bodyBytes = 0;
    bool leftStreaming = false; // an event stream has no end to wait for, so the body is only its start

    std::optional<Failure> failure;
    std::string failureDetail;

    // The first of that name, or null.
    const std::string* header(std::string_view name) const;
    // Null unless this is a redirect.
    const std::string* location() const;
};

} // namespace basquin
