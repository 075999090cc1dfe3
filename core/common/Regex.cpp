#include "common/Regex.h"

#include <re2/re2.h>

#include <array>

namespace basquin {

Regex::Regex(const std::string& pattern)
    : m_program(std::make_shared<RE2>(pattern, RE2::Quiet))
{
}

std::string Regex::error() const
{
    return m_program ? m_program->error() : "";
}

bool Regex::matchesWhole(std::string_view text) const
{
    return m_program && RE2::FullMatch({text.data(), text.size()}, *m_program);
}

std::optional<std::string> Regex::find(std::string_view text) const
{
    std::array<re2::StringPiece, 2> groups;
    const int wanted = m_program && m_program->NumberOfCapturingGroups() > 0 ? 2 : 1;
    if (!m_program
        || !m_program->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, groups.data(), wanted))
        return std::nullopt;
    const auto& group = groups.at(static_cast<size_t>(wanted - 1));
    return std::string(group.begin(), group.end());
}

} // namespace basquin
