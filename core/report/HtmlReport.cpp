#include "report/HtmlSections.h"
#include "report/Reports.h"
#include "report/Wording.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QLocale>

#include <algorithm>

namespace basquin {
namespace {

// Should escaping ever fail, nothing runs, loads or restyles the page all the same.
Markup head(const std::string& title)
{
    const std::string style = reportResource("report.css");
    const QByteArray hash = QCryptographicHash::hash(QByteArray::fromStdString(style), QCryptographicHash::Sha256);
    const std::string policy = "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-"
        + hash.toBase64().toStdString() + "'";
    return tag("head",
               tagWith("meta", {{"charset", "utf-8"}})
                   + tagWith("meta", {{"http-equiv", "Content-Security-Policy"}, {"content", policy}})
                   + tagWith("meta", {{"name", "viewport"}, {"content", "width=device-width, initial-scale=1"}})
                   + tag("title", title) + tag("style", Markup::trusted(style)));
}

Markup verdict(const StoredCampaign& campaign)
{
    const auto failing = std::ranges::count_if(faultsOf(campaign.findings), &Fault::failsRun);
    if (failing > 0)
        return tag("p.verdict.bad", counted(failing, "fault") + (failing == 1 ? " fails" : " fail") + " the run");
    if (untrustedBecause(campaign.summary))
        return tag("p.verdict.doubtful", "No trustworthy result");
    return tag("p.verdict.good", campaign.findings.empty() ? "Nothing was found" : "No fault fails the run");
}

Markup header(const StoredCampaign& campaign, const std::string& name)
{
    const Summary& summary = campaign.summary;
    const TargetSummary& target = summary.target;
    const auto started = QDateTime::fromString(QString::fromStdString(summary.startedAt), Qt::ISODate);
    std::vector<std::string> facts{QLocale::c().toString(started, "d MMM yyyy, HH:mm 'UTC'").toStdString(),
                                   nameOf(summary.state) + " after " + fixed(summary.elapsedSeconds, 1) + " s",
                                   "seed " + std::to_string(summary.seed)};
    if (!target.server.empty())
        facts.push_back(target.server + ", Java " + target.java);
    if (target.restarts > 0)
        facts.push_back(counted(target.restarts, "restart"));
    const auto isOn = [&](Kind kind) { return checkOf(summary.checks, kind).state != Check::State::Off; };
    if (isOn(Kind::Latency))
        facts.push_back("latency budget " + millisecondsText(campaign.setup.policy.latencyBudgetMs()));
    if (isOn(Kind::Heap))
        facts.push_back("heap budget " + bytesText(campaign.setup.policy.heapBudgetKb() * 1024));
    if (summary.login && summary.login->state == LoginProof::State::Proved)
        facts.emplace_back("login proved");
    return tag("header",
               tag("div",
                   tag("p.brand", "Basquin · " + nameOf(summary.mode)) + tag("h1", name)
                       + tag("p.muted", joined(facts, " · ")))
                   + verdict(campaign));
}

Markup doubtList(const Summary& summary)
{
    Markup items;
    const auto add = [&items](const std::string& label, const std::string& text) {
        items += tag("li", tag("b", label) + " " + text);
    };
    if (const auto why = untrustedBecause(summary))
        add("No trustworthy result:", *why + ".");
    if (summary.measurements && summary.measurements->missed > 0)
        add("Missed:", counted(summary.measurements->missed, "measurement") + ", which the figures leave out.");
    for (const auto& [label, routes] : unreachedRoutes(summary))
        add(label + ":", joined(routes, ", "));
    for (const Unchecked& unchecked : uncheckedIn(summary))
        add(uncheckedLabel(unchecked.check) + ":", uncheckedText(unchecked));
    for (const std::string& warning : summary.warnings)
        add("Warning:", warning);
    if (summary.earlier)
        add("Resumed:", "the figures leave out " + counted(summary.earlier->requests, "earlier request") + ".");
    return items.empty() ? items : tag("ul.doubts", items);
}

Markup section(const char* title, const Markup& content)
{
    return content.empty() ? content : tag("section", tag("h2", title) + content);
}

} // namespace

std::string htmlReport(const StoredCampaign& campaign)
{
    const Summary& summary = campaign.summary;
    std::string name = targetText(summary);
    if (!summary.target.application.empty()) {
        name.erase(name.find_last_not_of('/') + 1);
        name.erase(0, name.rfind('/') + 1);
    }
    Markup articles;
    const auto faults = faultsOf(campaign.findings);
    for (const Fault& fault : faults)
        articles += faultArticle(fault);
    const Markup body = header(campaign, name) + doubtList(summary) + metricCards(summary) + coveragePanel(summary)
        + section("The limit", limitFigures(summary)) + section("Faults", faultsTable(faults))
        + section("Over time", timelineCharts(summary)) + section("Where the time went", flameGraph(summary))
        + section("Routes", routeTable(summary)) + section("Redirect destinations", destinationPanels(summary))
        + section("Evidence", articles)
        + tag("footer.muted",
              "Basquin Workbench " BASQUIN_VERSION ". Latency was measured "
                  + std::string(summary.mode == CampaignMode::Load ? "at the driver." : "inside the JVM."));
    return "<!DOCTYPE html>\n"
        + tagWith("html", {{"lang", "en"}}, head(name + " · Basquin " + nameOf(summary.mode)) + tag("body", body))
              .source()
        + "\n";
}

} // namespace basquin
