#include "routes/RoutesPage.h"

#include "model/SummaryDigest.h"
#include "results/Cells.h"
#include "results/DetailParts.h"
#include "results/Notices.h"
#include "routes/RouteDetail.h"
#include "widgets/EmptyState.h"
#include "widgets/PlainText.h"
#include "widgets/RowsModel.h"
#include "widgets/Splitter.h"
#include "widgets/Table.h"

#include <QVBoxLayout>

namespace basquin::ui {
namespace {

enum RouteColumn {
    Route,
    Requests,
    Median,
    P99,
    Slowest,
    FirstMetric,
    Errors = FirstMetric + metricTable.size(),
    Refused,
    Findings
};

QList<Column> routeColumns()
{
    const auto number = [](const QString& title, const QString& meaning, int digits) {
        return Column{title, meaning, digits, true};
    };
    QList<Column> columns{
        {RoutesPage::tr("Route"), RoutesPage::tr("A request of the grammar.")},
        number(RoutesPage::tr("Requests"), RoutesPage::tr("With every redirect hop."), 9),
        number("p50", RoutesPage::tr("Half of its requests were quicker than this."), 8),
        number("p99", RoutesPage::tr("99 in 100 of its requests were quicker than this."), 8),
        number(RoutesPage::tr("Slowest"), RoutesPage::tr("Its slowest request."), 8),
        number(RoutesPage::tr("Errors"), RoutesPage::tr("5xx responses, and requests with no whole response."), 7),
        number(RoutesPage::tr("Refused"), RoutesPage::tr("Writes that were refused without an error status."), 8),
        number(RoutesPage::tr("Findings"), RoutesPage::tr("Findings on this route."), 8)};
    for (size_t i = 0; i < metricTable.size(); ++i)
        columns.insert(FirstMetric + static_cast<int>(i),
                       number(qt(metricTable.at(i).title),
                              RoutesPage::tr("The most of any one request. Load does not measure it."),
                              std::max(7, static_cast<int>(metricTable.at(i).title.size()) + 1)));
    return columns;
}

Row rowOf(const ShownCampaign& campaign, const RouteSummary& route, int findings)
{
    const auto latency = [&](double Percentiles::*which) {
        return amountCell(route.latencyMs ? std::optional(*route.latencyMs.*which) : std::nullopt,
                          Scale::Unit::Milliseconds);
    };
    const bool judged = route.writes && route.writes->accepted + route.writes->refused > 0;
    Cell refused = judged
        ? alarmCell(route.writes->refused, refusalFindingOf(campaign, route.route) ? Tone::Error : Tone::Normal)
        : route.writes ? amountCell({})
                       : Cell();
    if (const QString why = whyRefusalsDiffer(campaign, route); !why.isEmpty())
        refused.tip = why;
    Row row{route.route,
            {textCell(route.route), amountCell(route.requests), latency(&Percentiles::p50), latency(&Percentiles::p99),
             latency(&Percentiles::max), alarmCell(errorsIn(route.statuses, route.failures), Tone::Error), refused,
             alarmCell(findings, Tone::Error)}};
    for (size_t i = 0; i < metricTable.size(); ++i)
        row.cells.insert(FirstMetric + static_cast<int>(i),
                         amountCell(route.peakOf(i), scaleOf(metricTable.at(i).unit)));
    return row;
}

int findingsOn(const ShownCampaign& campaign, const std::string& route)
{
    const auto known = campaign.findingsByRoute().find(route);
    return known == campaign.findingsByRoute().end() ? 0 : known->second;
}

} // namespace

RoutesPage::RoutesPage(const ShownCampaign& campaign)
    : ResultSection(campaign)
    , m_model(new RowsModel(routeColumns()))
    , m_table(new Table(tr("Routes"), m_model, Slowest, Qt::DescendingOrder))
    , m_detail(new RouteDetail)
    , m_content(new Splitter("routes", Qt::Vertical, makeCard(m_table), m_detail, 58))
    , m_empty(new EmptyState)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_content);
    layout->addWidget(m_empty);
    setFocusProxy(m_table);
    m_table->keepFirstColumnReadable();
    connect(m_table, &Table::selectedChanged, this, &RoutesPage::refreshDetail);
    connect(m_detail, &RouteDetail::lineWanted, this, &RoutesPage::lineWanted);
    connect(m_detail, &RouteDetail::redirectsWanted, this, [this] { emit redirectsWanted(selected()); });
    connect(m_detail, &RouteDetail::findingsWanted, this, &RoutesPage::openGravestFinding);
}

void RoutesPage::refresh()
{
    std::vector<Row> rows;
    for (const RouteSummary& route : m_campaign.summary.routes)
        rows.push_back(rowOf(m_campaign, route, findingsOn(m_campaign, route.route)));
    for (int column = Requests; column < Errors; ++column)
        addBars(rows, column);
    m_content->setHidden(rows.empty());
    m_empty->setHidden(!rows.empty());
    if (isUnderWay(m_campaign.summary))
        m_empty->setMessage(tr("No routes yet"), tr("They appear here with the first requests."));
    else
        m_empty->setMessage(tr("No routes"), tr("This campaign sent no request."));
    m_model->setRows(std::move(rows));
    showMetricColumns(*m_table, FirstMetric, metricColumns(m_campaign.summary.routes));
    m_table->keepOneSelected();
    refreshDetail();
}

void RoutesPage::forget()
{
    m_model->clear();
}

void RoutesPage::select(const std::string& route)
{
    refresh();
    if (const QModelIndex index = m_model->find(route); index.isValid())
        m_table->setCurrentIndex(index);
}

std::string RoutesPage::selected() const
{
    return m_model->keyAt(m_table->currentIndex());
}

void RoutesPage::refreshDetail()
{
    if (const RouteSummary* route = m_campaign.routeNamed(selected()))
        m_detail->display(*route, m_campaign, findingsOn(m_campaign, route->route));
}

void RoutesPage::openGravestFinding()
{
    const std::string route = selected();
    const Finding* gravest = nullptr;
    for (const Finding& finding : m_campaign.findings()) {
        if (finding.route == route && (!gravest || isGraver(finding, *gravest)))
            gravest = &finding;
    }
    if (gravest)
        emit findingWanted(std::string(gravest->id));
}

} // namespace basquin::ui
