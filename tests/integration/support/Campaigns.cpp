#include "support/Campaigns.h"

namespace basquin::test {

Json Results::at(const std::string& pointer) const
{
    const Json::json_pointer place(pointer);
    return summary.contains(place) ? summary.at(place) : Json();
}

int64_t Results::count(const std::string& pointer) const
{
    return static_cast<int64_t>(number(pointer));
}

double Results::number(const std::string& pointer) const
{
    if (!at(pointer).is_number())
        throw std::runtime_error("the summary has no number at " + pointer + "; " + text());
    return at(pointer).get<double>();
}

Json Results::finding(std::string_view kind, std::string_view route) const
{
    for (const Json& each : at("/findings")) {
        if (each.value("kind", "") == kind && each.value("route", "").starts_with(route))
            return each;
    }
    return {};
}

std::string Results::findings() const
{
    std::vector<std::string> lines;
    for (const Json& each : at("/findings"))
        lines.push_back(each.value("kind", "") + " " + each.value("route", ""));
    std::sort(lines.begin(), lines.end());
    return joined(lines, "\n");
}

RunningCampaign::RunningCampaign(const Arguments& arguments, const Pairs& environment)
    : process(basquinProgram(), arguments + Arguments{"--out", folder}, environment)
{
}

void RunningCampaign::awaitRequests()
{
    const auto hasSent = [this] { return readSummary(folder)["requests"] > 0; };
    if (!eventually([&] { return hasSent() || !process.running(); }) || !hasSent())
        throw std::runtime_error("the campaign has sent nothing:\n" + process.output());
}

Results RunningCampaign::wait(Duration limit)
{
    return {process.wait(limit), folder, readSummary(folder)};
}

Json readSummary(const std::string& folder)
{
    const std::string text = contentsOf(folder + "/summary.json");
    return text.empty() ? Json() : Json::parse(text);
}

Arguments grammarOption(std::string_view text)
{
    return {"--grammar", scratchFile("test.grammar", text)};
}

Results runCampaign(const Arguments& arguments, const Pairs& environment)
{
    return RunningCampaign(arguments, environment).wait();
}

} // namespace basquin::test
