#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace basquin {

// RE2, which takes linear time whatever the pattern and the page. Copies share one thread-safe program.
class Regex {
public:
    Regex() = default;
    explicit Regex(const std::string& pattern);

    // Empty for a valid pattern.
    std::string error() const;
    bool matchesWhole(std::string_view text) const;
    // The first match's first group, or all of it when the pattern has no group.
    std::optional<std::string> find(std::string_view text) const;

private:
    std::shared_ptr<const re2::RE2> m_program;
};

} // namespace basquin
