#include "findings/FindingsPage.h"

#include "findings/FilterBar.h"
#include "findings/FindingDetail.h"
#include "findings/FindingsTable.h"
#include "results/Notices.h"
#include "widgets/EmptyState.h"
#include "widgets/Splitter.h"

#include <QMenu>
#include <QShortcut>
#include <QVBoxLayout>

namespace basquin::ui {

FindingsPage::FindingsPage(const ShownCampaign& campaign)
    : ResultSection(campaign)
    , m_filters(new FilterBar)
    , m_table(new FindingsTable(campaign))
    , m_detail(new FindingDetail(campaign))
    , m_content(new Splitter("findings", Qt::Vertical, makeCard(m_table), m_detail, 38))
    , m_empty(new EmptyState)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(10);
    layout->addWidget(m_filters);
    layout->addWidget(m_content, 1);
    layout->addWidget(m_empty, 1);
    setFocusProxy(m_table);
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    new QShortcut(QKeySequence::Find, this, m_filters, &FilterBar::focusSearch);
    connect(m_filters, &FilterBar::changed, this, &FindingsPage::refresh);
    connect(m_filters, &FilterBar::searched, m_table, qOverload<>(&QWidget::setFocus));
    connect(m_table, &Table::selectedChanged, this, &FindingsPage::refreshDetail);
    connect(m_detail, &FindingDetail::resendWanted, this, &FindingsPage::resendWanted);
    connect(m_detail, &FindingDetail::sourceFolderWanted, this, &FindingsPage::sourceFolderWanted);
    connect(m_detail, &FindingDetail::enlarged, this, [this](bool fills) {
        m_enlarged = fills;
        m_table->parentWidget()->setHidden(fills);
        refresh();
    });
    connect(m_table, &Table::customContextMenuRequested, this, &FindingsPage::showMenu);
}

void FindingsPage::refresh()
{
    FindingsModel& model = m_table->findings();
    model.refresh(m_filters->filter());
    const int all = static_cast<int>(m_campaign.faults().size());
    const Explanation why = all == 0
        ? whyNoFindings(m_campaign.summary)
        : Explanation{tr("No fault matches"), tr("The filters hide them all. Change or reset them above.")};
    m_empty->setMessage(why.title, why.text);
    m_filters->showCount(model.faultsShown(), all);
    m_filters->setHidden(all == 0 || m_enlarged);
    m_content->setHidden(model.rowCount() == 0);
    m_empty->setHidden(model.rowCount() > 0);
    if (!m_toSelect.empty())
        m_table->setCurrentIndex(model.reveal(m_campaign.placeOf(std::exchange(m_toSelect, {}))));
    m_table->keepOneSelected();
    refreshDetail();
}

void FindingsPage::forget()
{
    m_filters->reset();
    m_table->findings().clear();
    m_toSelect.clear();
}

void FindingsPage::select(const std::string& id)
{
    const int place = m_campaign.placeOf(id);
    if (place < 0)
        return;
    const Finding& finding = m_campaign.findings()[static_cast<size_t>(place)];
    if (!m_filters->filter().admits(finding, m_campaign.reviewOf(finding)))
        m_filters->reset();
    m_toSelect = id;
    refresh();
}

void FindingsPage::releaseFindings()
{
    if (const Finding* finding = m_table->selected())
        m_toSelect = finding->id;
    m_table->findings().clear();
}

void FindingsPage::refreshDetail()
{
    if (const Finding* finding = m_table->selected())
        m_detail->display(*finding);
}

void FindingsPage::showMenu(const QPoint& point)
{
    using Field = FindingFilter::Rule::Field;
    const Finding* finding = m_table->selected();
    if (!finding)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    m_detail->addActionsTo(*menu);
    menu->addSeparator();
    const auto offer = [&](const QString& text, const FindingFilter::Rule& rule) {
        menu->addAction(text, m_filters, [this, rule] { m_filters->addRule(rule); });
    };
    const std::string kind(nameOf(finding->kind));
    offer(tr("Only This Kind"), {Field::Kind, kind, false});
    offer(tr("Hide This Kind"), {Field::Kind, kind, true});
    offer(tr("Only This Route"), {Field::Route, finding->route, false});
    offer(tr("Hide This Route"), {Field::Route, finding->route, true});
    menu->addAction(tr("Reset Filters"), m_filters, &FilterBar::reset)
        ->setEnabled(m_filters->filter() != FindingFilter());
    menu->popup(m_table->viewport()->mapToGlobal(point));
}

} // namespace basquin::ui
