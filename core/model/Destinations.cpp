#include "model/Destinations.h"

#include "common/Text.h"

#include <algorithm>

namespace basquin {
namespace {

// Fewer are more likely codes, such as ?error=1 and ?error=2, than ids.
constexpr ptrdiff_t maxKeysOfOneShape = 6;

} // namespace

std::string withoutIds(std::string_view destination)
{
    std::string shape;
    for (size_t at = 0, end = 0; at < destination.size(); at = end + 1) {
        end = std::min(destination.find_first_of("/?&=", at), destination.size());
        const auto word = destination.substr(at, end - at);
        const auto separator = destination.substr(end, 1);
        shape.append(hasDigit(word) && separator != "=" ? "*" : word).append(separator);
    }
    return shape;
}

void Destinations::add(Counts& to, const Counts& more)
{
    to.redirects += more.redirects;
    to.accepted += more.accepted;
    to.refused += more.refused;
    to.guessed |= more.guessed;
    if (to.sampleRequest.empty())
        std::tie(to.sampleRequest, to.sampleLocation) = std::tie(more.sampleRequest, more.sampleLocation);
}

Destinations::Counts* Destinations::find(const std::string& destination)
{
    auto known = m_counts.find(destination);
    if (known != m_counts.end())
        return &known->second;
    const std::string shape = withoutIds(destination);
    known = m_counts.find(shape);
    if (known == m_counts.end() && shape == destination && m_counts.size() >= maxKeys)
        known = m_counts.find(std::string(other));
    return known == m_counts.end() ? nullptr : &known->second;
}

Destinations::Counts& Destinations::at(const std::string& destination)
{
    if (Counts* known = find(destination))
        return *known;
    const std::string shape = withoutIds(destination);
    const auto alike = [&](const auto& entry) { return withoutIds(entry.first) == shape; };
    const bool crowded = m_counts.size() >= maxKeys;
    const auto siblings = shape == destination && crowded ? 0 : std::count_if(m_counts.begin(), m_counts.end(), alike);
    if (siblings == 0 || (shape != destination && siblings < maxKeysOfOneShape && !crowded))
        return m_counts[crowded ? std::string(other) : destination];
    Counts sum;
    std::erase_if(m_counts, [&](const auto& entry) {
        if (alike(entry))
            add(sum, entry.second);
        return alike(entry);
    });
    return m_counts[shape] = sum;
}

void Destinations::merge(const Destinations& more)
{
    for (const auto& [destination, counts] : more.m_counts) {
        if (counts.redirects + counts.accepted + counts.refused > 0)
            add(at(destination), counts);
    }
}

void Destinations::resetCounts()
{
    for (auto& [destination, counts] : m_counts)
        counts.redirects = counts.accepted = counts.refused = 0;
}

} // namespace basquin
