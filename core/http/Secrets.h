#pragma once

#include <deque>
#include <string>
#include <string_view>

namespace basquin {

// The values that must not reach disk: the environment's, cookies and captures.
class Secrets {
public:
    void keepForever(std::string_view value);
    // The oldest are forgotten.
    void remember(std::string_view value);

    // Replaces them in any of their usual encodings, and anything that looks like a Tomcat session id.
    std::string redact(std::string text) const;

private:
    std::deque<std::string> m_lasting;
    std::deque<std::string> m_recent;
};

} // namespace basquin
