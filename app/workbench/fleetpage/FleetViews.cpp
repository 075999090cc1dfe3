#include "fleetpage/FleetViews.h"

#include "results/Cells.h"

namespace basquin::ui {
namespace {

using Style = Paragraph::Style;
using Lines = std::vector<std::string>;

QString textAt(const Json& json, const char* key)
{
    return oneLine(json.at(key).get<std::string>());
}

Cell coverageCell(const Json& coverage)
{
    if (coverage.is_null())
        return amountCell({});
    const double share = coverage.at("covered").get<double>() / std::max(coverage.at("total").get<double>(), 1.0);
    Cell cell = amountCell(100 * share, Scale::Unit::Percent);
    cell.text.prepend(coverage.at("exact") == true ? "" : "≥ ");
    cell.share = share;
    return cell;
}

Cell latencyCell(const Json& campaign, const char* percentile)
{
    const Json& latency = campaign.at("latencyMs");
    return amountCell(latency.is_null() ? std::nullopt : std::optional(latency.at(percentile).get<double>()),
                      Scale::Unit::Milliseconds);
}

} // namespace

QList<Column> fleetColumns()
{
    return {{QObject::tr("Started"), QObject::tr("In local time."), 21},
            {QObject::tr("Campaign"), QObject::tr("The id that its drivers gave.")},
            {QObject::tr("Mode"), QObject::tr("Explore, load or in-process."), 9},
            {QObject::tr("State"), QObject::tr("Silent when a driver has not reported for 30 s."), 10},
            {QObject::tr("Drivers"), QObject::tr("Those that have reported."), 8, true},
            {QObject::tr("Requests"), QObject::tr("Of all its drivers."), 11, true},
            {QObject::tr("p99"), QObject::tr("Of all their requests together."), 9, true},
            {QObject::tr("Coverage"), QObject::tr("The union of what they reached."), 10, true},
            {QObject::tr("Faults"), QObject::tr("Each counts once, however many drivers saw it."), 9, true}};
}

std::vector<Row> fleetRows(const Json& campaigns)
{
    std::vector<Row> rows;
    for (const Json& each : campaigns.at("campaigns")) {
        rows.push_back({each.at("key"),
                        {{localTimeText(each.at("startedAt").get<std::string>())},
                         {.text = textAt(each, "campaign"), .bold = true},
                         {textAt(each, "mode")},
                         {textAt(each, "state"),
                          {},
                          each.at("state") == "silent" || each.at("state") == "failed" ? Tone::Warning : Tone::Normal},
                         amountCell(each.at("drivers").size()),
                         amountCell(each.at("requests").get<double>()),
                         latencyCell(each, "p99"),
                         coverageCell(each.at("coverage")),
                         alarmCell(each.at("faultCount"), Tone::Error)}});
    }
    return rows;
}

QList<Column> fleetFindingColumns()
{
    return {{QObject::tr("Kind"), QObject::tr("The sort of fault. Sorting by it puts the gravest first."), 15},
            {QObject::tr("Cause"), QObject::tr("What its findings have in common, and its route or how many it has.")},
            {QObject::tr("Count"), QObject::tr("How many times it happened, to all drivers."), 8, true}};
}

std::vector<Row> fleetFindingRows(const Json& campaign)
{
    std::vector<Row> rows;
    for (const Json& each : campaign.at("faults")) {
        const Lines routes = each.at("routes");
        const QString cause = textAt(each, "cause");
        const Tone tone = each.at("failsRun") == true ? Tone::Normal : Tone::Muted;
        rows.push_back({each.at("findings").at(0),
                        {{textAt(each, "kind"), rows.size(), tone, true},
                         {(cause.isEmpty() ? cause : cause + QObject::tr(", on "))
                              + oneLine(routes.size() == 1 ? routes.front() : counted(std::ssize(routes), "route")),
                          {},
                          tone},
                         amountCell(each.at("count").get<double>())}});
    }
    return rows;
}

QList<Paragraph> figuresOf(const Json& campaign)
{
    QList<Paragraph> figures;
    for (const std::string& doubt : campaign.at("doubts").get<Lines>())
        figures.append({oneLine(doubt), Style::Prose, Tone::Warning});
    figures.append({QObject::tr("%1 a second; p50 %2, p90 %3, p99 %4, max %5")
                        .arg(Scale().textOf(campaign.at("requestsPerSecond")), latencyCell(campaign, "p50").text,
                             latencyCell(campaign, "p90").text, latencyCell(campaign, "p99").text,
                             latencyCell(campaign, "max").text),
                    Style::Prose, Tone::Muted, QObject::tr("Requests")});
    for (const Json& driver : campaign.at("drivers"))
        figures.append({QObject::tr("%1, %2 requests to %3")
                            .arg(textAt(driver, "state"), numberText(driver.at("requests")), textAt(driver, "target")),
                        Style::Prose, Tone::Muted,
                        driver.at("shard").is_null() ? QObject::tr("Driver")
                                                     : QObject::tr("Shard %1").arg(driver.at("shard").get<int>())});
    return figures;
}

QList<Paragraph> accountOf(const Json& campaign, const std::string& findingId)
{
    const Json& findings = campaign.at("findings");
    const auto finding =
        std::find_if(findings.begin(), findings.end(), [&](const Json& each) { return each.at("id") == findingId; });
    if (finding == findings.end())
        return {};
    QList<Paragraph> account{{textAt(*finding, "summary")}};
    for (const auto& [label, fact] : finding->at("facts").get<std::map<std::string, std::string>>())
        account.append({oneLine(fact), Style::Prose, Tone::Muted, oneLine(label)});
    for (const auto& [title, key] : {std::pair(QObject::tr("Recipe"), "recipe"), {QObject::tr("Stack"), "stack"}}) {
        if (!finding->at(key).empty())
            account.append({title, Style::Heading});
        for (const std::string& line : finding->at(key).get<Lines>())
            for (const auto part : split(line, '\n'))
                account.append({oneLine(part), Style::Code});
    }
    account.append({QObject::tr("Routes"), Style::Heading});
    for (const Json& each : findings) {
        if (each.at("fault") == finding->at("fault"))
            account.append({textAt(each, "route"), Style::Code});
    }
    return account;
}

} // namespace basquin::ui
