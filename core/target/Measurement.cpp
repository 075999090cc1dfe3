#include "target/Measurement.h"

#include "common/Text.h"

namespace basquin {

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
        if (key == "ns")
            cost.ns = *value;
        else if (key == "cpuNs")
            cost.cpuNs = value;
        else if (key == "bytes")
            cost.bytes = value;
        else if (key == "newProbes")
            cost.newProbes = value;
        else if (key == "gcMs")
            cost.gcMs = *value;
        else if (key == "classes")
            cost.classes = *value;
        else if (key == "threads")
            cost.threads = *value;
        else if (key == "executors")
            cost.executors = *value;
        else if (key == "tasks")
            cost.tasks = *value;
        else if (key == "opened")
            cost.opened = *value;
        else if (key == "async")
            cost.async = true;
    }
    return cost;
}

} // namespace basquin
