#include "model/Measurement.h"

#include "common/Text.h"

#include <algorithm>

namespace basquin {

const MeasurementCountMembers& measurementCounts()
{
    static const MeasurementCountMembers members{{"ns", &Measurement::ns},
                                                 {"gcMs", &Measurement::gcMs},
                                                 {"starvedMs", &Measurement::starvedMs},
                                                 {"classes", &Measurement::classes},
                                                 {"threads", &Measurement::threads},
                                                 {"executors", &Measurement::executors},
                                                 {"tasks", &Measurement::tasks},
                                                 {"opened", &Measurement::opened},
                                                 {"logLines", &Measurement::logLines},
                                                 {"traces", &Measurement::traces},
                                                 {"traceBytes", &Measurement::traceBytes},
                                                 {"held", &Measurement::held},
                                                 {"queued", &Measurement::queued},
                                                 {"rounds", &Measurement::rounds},
                                                 {"rareProbe", &Measurement::rareProbe},
                                                 {"rareHits", &Measurement::rareHits}};
    return members;
}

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
        if (const auto count = measurementCounts().find(key); count != measurementCounts().end())
            cost.*count->second = *value;
        else if (const auto* row = std::ranges::find(metricTable, key, &MetricInfo::source); row != metricTable.end())
            cost.figures.at(static_cast<size_t>(row - metricTable.begin())) = value;
        else if (key == "newProbes")
            cost.newProbes = value;
        cost.async |= key == "async";
        for (size_t i = 0; key == "below" && i < metricTable.size(); ++i) {
            if (metricTable.at(i).isBelow() && !cost.figures.at(i))
                cost.figures.at(i) = 0;
        }
    }
    return cost;
}

} // namespace basquin
