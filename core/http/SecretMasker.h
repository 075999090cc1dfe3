#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace basquin {

// The values that must not reach disk: the environment's, cookies and captures.
class SecretMasker {
public:
    void keepForever(std::string_view value);
    void remember(std::string_view value);
    // Once many have gathered, forgets those from before the last time that it did, and returns true. The caller must
    // then remember again whatever is still in use.
    [[nodiscard]] bool age();

    // Replaces them in any of their usual encodings, and anything that looks like a Tomcat session id.
    std::string mask(std::string text) const;

private:
    std::vector<std::string> m_lasting;
    std::vector<std::string> m_recent;
    std::vector<std::string> m_older;
};

} // namespace basquin
