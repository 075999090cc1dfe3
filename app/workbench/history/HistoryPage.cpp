#include "history/HistoryPage.h"

#include "history/CampaignTable.h"
#include "widgets/EmptyState.h"
#include "widgets/PlainText.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace basquin::ui {

HistoryPage::HistoryPage()
    : m_table(new CampaignTable)
    , m_place(new Label({}, Tone::Muted))
    , m_retest(new QPushButton(tr("Retest")))
{
    auto* empty = new EmptyState;
    empty->setMessage(tr("No campaigns yet"), tr("Each campaign of this project is kept, and listed here."));
    m_place->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* open = new QPushButton(tr("Open Campaign"));
    m_retest->setToolTip(tr("Start the present set-up with the inputs of this campaign’s findings,\n"
                            "so that Compare can say which are gone."));
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_place, 1);
    footer->addWidget(m_retest);
    footer->addWidget(open);
    auto* listing = new QWidget;
    auto* column = new QVBoxLayout(listing);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(makeCard(m_table), 1);
    column->addLayout(footer);
    addWidget(listing);
    addWidget(empty);

    const auto openSelected = [this] {
        if (m_table->currentIndex().isValid())
            emit openWanted(m_table->selectedFolder());
    };
    connect(open, &QPushButton::clicked, this, openSelected);
    connect(m_retest, &QPushButton::clicked, this, [this] {
        if (m_table->currentIndex().isValid()) // the engine says why one cannot be read
            emit retestWanted(m_table->selectedFolder(), m_table->selectedMode().value_or(CampaignMode::Explore));
    });
    connect(m_table, &Table::opened, this, openSelected);
    connect(m_table, &CampaignTable::listed, this,
            [this] { setCurrentIndex(m_table->currentIndex().isValid() ? 0 : 1); });
}

void HistoryPage::list(const QString& parent, const QString& onShow)
{
    m_place->setText(tr("In %1").arg(shortPath(parent)));
    m_table->list(parent, onShow, true);
}

void HistoryPage::setRetestAllowed(bool allowed)
{
    m_retest->setEnabled(allowed);
}

} // namespace basquin::ui
