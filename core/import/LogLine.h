#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace basquin::importing {

struct LoggedRequest {
    std::string method;
    std::string target; // without the log's own escapes
    int status = 0; // 0 when the line has none
};

// A line of an access log in any pattern that has the method and then the target, or one of Tomcat's JSON log.
std::optional<LoggedRequest> parseLogLine(std::string_view line);

// Whether the text is lines of JSON, rather than one document.
bool isJsonLog(std::string_view text);

} // namespace basquin::importing
