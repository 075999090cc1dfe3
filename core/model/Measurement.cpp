#include "model/Measurement.h"

#include "common/Text.h"

#include <map>

namespace basquin {
namespace {

template <typename Member>
using Members = std::map<std::string_view, Member Measurement::*>;

const Members<int64_t> counts{
    {"ns", &Measurement::ns},           {"gcMs", &Measurement::gcMs},           {"classes", &Measurement::classes},
    {"threads", &Measurement::threads}, {"executors", &Measurement::executors}, {"tasks", &Measurement::tasks},
    {"opened", &Measurement::opened},   {"rareProbe", &Measurement::rareProbe}, {"rareHits", &Measurement::rareHits}};
const Members<std::optional<int64_t>> figures{
    {"cpuNs", &Measurement::cpuNs}, {"bytes", &Measurement::bytes}, {"newProbes", &Measurement::newProbes}};

} // namespace

std::optional<Measurement> parseCostHeader(std::string_view header)
{
    if (!header.starts_with("ns="))
        return std::nullopt;
    Measurement cost;
    for (const auto field : split(header, ';')) {
        const auto [key, text] = splitOnce(field, '=');
        const auto value = parseInteger(text);
        if (!value || key == "more")
            return std::nullopt;
        if (const auto count = counts.find(key); count != counts.end())
            cost.*count->second = *value;
        else if (const auto figure = figures.find(key); figure != figures.end())
            cost.*figure->second = value;
        cost.async |= key == "async";
    }
    return cost;
}

} // namespace basquin
