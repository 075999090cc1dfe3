#include "compare/ComparePage.h"

#include "report/Comparison.h"
#include "results/Cells.h"
#include "results/DetailParts.h"
#include "widgets/Banner.h"
#include "widgets/EmptyState.h"
#include "widgets/Panel.h"
#include "widgets/PlainText.h"
#include "widgets/RowsModel.h"
#include "widgets/Splitter.h"
#include "widgets/Table.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace basquin::ui {
namespace {

QList<Column> comparedFindingColumns()
{
    return {
        {ComparePage::tr("Change"), ComparePage::tr("A fault is only gone if this campaign could have found it."), 14},
        {ComparePage::tr("Kind"), ComparePage::tr("The sort of fault."), 15},
        {ComparePage::tr("Cause"), ComparePage::tr("What its findings have in common, on every route."), 26},
        {ComparePage::tr("Route"), ComparePage::tr("The grammar’s request that is at fault."), 26},
        {ComparePage::tr("Detail"), ComparePage::tr("What happened, or what differs.")}};
}

QList<Column> comparedRouteColumns()
{
    const QString sorted = ComparePage::tr("Before and after. It sorts by their ratio.");
    QList<Column> columns{{ComparePage::tr("Route"), ComparePage::tr("A request of either grammar.")},
                          {ComparePage::tr("Requests"), sorted, 19, true},
                          {"p50", sorted, 19, true},
                          {"p99", sorted, 19, true}};
    for (const MetricInfo& metric : metricTable)
        columns.append({qt(metric.title), sorted, metric.unit == Unit::Count ? 11 : 18, true});
    return columns;
}

std::vector<Row> findingRows(const Comparison& comparison)
{
    const std::array<std::pair<QString, Tone>, 5> states{{{ComparePage::tr("New"), Tone::Error},
                                                          {ComparePage::tr("Changed"), Tone::Warning},
                                                          {ComparePage::tr("Gone"), Tone::Good},
                                                          {ComparePage::tr("Not retested"), Tone::Accent},
                                                          {ComparePage::tr("Unchanged"), Tone::Muted}}};
    std::vector<Row> rows;
    for (const Comparison::FaultChange& change : comparison.faults) {
        const auto& [state, tone] = states.at(static_cast<size_t>(change.state));
        const Fault fault = change.fault();
        Cell routes = textCell(routesText(fault));
        for (const Finding& finding : change.findings)
            routes.tip += (routes.tip.isEmpty() ? "" : "\n") + oneLine(finding.route);
        rows.push_back({fault.lead().id,
                        {{state, rows.size(), tone, true},
                         textCell(nameOf(fault.lead().kind)),
                         {causeForColumn(fault.lead())},
                         routes,
                         {asSentence(printable(change.detail))}}});
    }
    return rows;
}

Row routeRow(const Comparison::Route& route)
{
    using Amount = std::optional<double>;
    const auto change = [&](Scale::Unit unit, const std::function<Amount(const Comparison::Cost&)>& amountOf,
                            bool isCost = true) {
        const Amount before = route.before ? amountOf(*route.before) : std::nullopt;
        const Amount after = route.after ? amountOf(*route.after) : std::nullopt;
        const Amount ratio = before > 0 && after ? Amount(*after / *before) : std::nullopt;
        const Tone tone = !ratio ? Tone::Muted
            : !isCost            ? Tone::Normal
            : *ratio >= 2        ? Tone::Warning
            : *ratio <= 0.5      ? Tone::Good
                                 : Tone::Normal;
        return Cell{amountCell(before, unit).text + " → " + amountCell(after, unit).text, ratio, tone};
    };
    const auto latency = [&](double Percentiles::*which) {
        return change(Scale::Unit::Milliseconds, [which](const auto& cost) {
            return cost.latencyMs ? Amount(*cost.latencyMs.*which) : std::nullopt;
        });
    };
    Row row{route.route,
            {textCell(route.route),
             change(
                 Scale::Unit::Count, [](const auto& cost) { return Amount(cost.requests); }, false),
             latency(&Percentiles::p50), latency(&Percentiles::p99)}};
    for (size_t i = 0; i < metricTable.size(); ++i)
        row.cells.push_back(
            change(scaleOf(metricTable.at(i).unit), [i](const auto& cost) { return cost.peaks.at(i); }));
    return row;
}

QString figuresOf(const Comparison& comparison)
{
    const auto percent = [](const std::optional<CoverageSummary>& coverage) {
        return coverage ? shareText(coverage->covered, coverage->total) : ComparePage::tr("not measured");
    };
    using enum Comparison::FaultChange::State;
    const auto size = [&](auto state) { return numberText(comparison.count(state)); };
    return ComparePage::tr("%1 new · %2 changed · %3 gone · %4 not retested · %5 unchanged · coverage %6 → %7")
        .arg(size(New), size(Changed), size(Gone), size(NotRetested), size(Unchanged),
             percent(comparison.coverageBefore), percent(comparison.coverageAfter));
}

} // namespace

ComparePage::ComparePage(const ShownCampaign& campaign)
    : ResultSection(campaign)
    , m_findings(new RowsModel(comparedFindingColumns()))
    , m_routes(new RowsModel(comparedRouteColumns()))
    , m_title(makeHeading({}))
    , m_figures(makeHint())
    , m_doubts(new Banner)
    , m_empty(new EmptyState)
{
    auto* choose = new QAction(tr("Compare With…"), this);
    connect(choose, &QAction::triggered, this, &ComparePage::comparisonWanted);
    m_empty->setMessage(tr("Nothing compared yet"),
                        tr("Choose an earlier campaign, to see which faults are new, gone or changed, and what each "
                           "route costs now."));
    m_empty->addButton(choose->text(), choose);
    auto* another = new QPushButton(tr("Choose Another…"));
    connect(another, &QPushButton::clicked, choose, &QAction::trigger);

    auto* findings = new Table(tr("Compared findings"), m_findings, 0, Qt::AscendingOrder);
    m_routesTable = new Table(tr("Compared routes"), m_routes, 3, Qt::DescendingOrder);
    m_routesTable->keepFirstColumnReadable();
    const auto openFinding = [this](const QModelIndex& index) {
        if (const std::string id = m_findings->keyAt(index); m_campaign.placeOf(id) >= 0)
            emit findingWanted(id);
    };
    connect(findings, &Table::opened, this, openFinding);
    connect(findings, &Table::doubleClicked, this, openFinding);
    m_findingsPanel = new Panel(tr("Faults"), findings);
    setFocusProxy(findings);

    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_figures->setAccessibleName(tr("Comparison"));
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(m_title);
    words->addWidget(m_figures);
    auto* head = new QHBoxLayout;
    head->addLayout(words, 1);
    head->addWidget(another);
    auto* content = new QVBoxLayout(m_content);
    content->setContentsMargins(0, 0, 0, 0);
    content->setSpacing(10);
    content->addLayout(head);
    content->addWidget(m_doubts);
    content->addWidget(
        new Splitter("compare", Qt::Vertical, m_findingsPanel, new Panel(tr("Routes"), m_routesTable), 50), 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_content);
    layout->addWidget(m_empty);
    m_content->hide();
}

void ComparePage::display(const QString& otherName, const Comparison& comparison)
{
    forget();
    m_title->setText(tr("Since %1").arg(otherName));
    m_figures->setText(figuresOf(comparison));
    QList<Paragraph> doubts;
    for (const std::string& doubt : comparison.doubts)
        doubts.append({asSentence(doubt), Paragraph::Style::Prose, Tone::Warning});
    m_doubts->setNotices(doubts);
    m_findings->setRows(findingRows(comparison));
    m_findingsPanel->showInstead(m_findings->rowCount() > 0 ? QString() : tr("Neither campaign has any."));
    std::vector<Row> rows;
    std::ranges::transform(comparison.routes, std::back_inserter(rows), routeRow);
    m_routes->setRows(std::move(rows));
    showMetricColumns(*m_routesTable, m_routes->columnCount() - static_cast<int>(metricTable.size()),
                      comparison.metricColumns);
    m_empty->hide();
    m_content->show();
}

void ComparePage::forget()
{
    m_findings->clear();
    m_routes->clear();
    m_content->hide();
    m_empty->show();
}

} // namespace basquin::ui
