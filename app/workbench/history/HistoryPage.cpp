#include "history/HistoryPage.h"

#include "history/CampaignTable.h"
#include "store/CampaignList.h"
#include "widgets/EmptyState.h"
#include "widgets/PlainText.h"

#include <QHBoxLayout>
#include <QInputDialog>
#include <QPushButton>

namespace basquin::ui {

HistoryPage::HistoryPage()
    : m_table(new CampaignTable)
    , m_place(new Label({}, Tone::Muted))
    , m_retest(new QPushButton(tr("Retest")))
    , m_rename(new QPushButton(tr("Rename…")))
    , m_delete(new QPushButton(tr("Delete…")))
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
    for (QPushButton* button : {m_rename, m_delete, m_retest})
        footer->addWidget(button);
    m_rename->setShortcut(Qt::Key_F2);
    m_delete->setShortcut(QKeySequence::Delete);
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
    connect(m_rename, &QPushButton::clicked, this, &HistoryPage::renameSelected);
    connect(m_delete, &QPushButton::clicked, this, &HistoryPage::deleteSelected);
    connect(m_table, &Table::opened, this, openSelected);
    connect(m_table, &CampaignTable::listed, this,
            [this] { setCurrentIndex(m_table->currentIndex().isValid() ? 0 : 1); });
}

void HistoryPage::list(const QString& parent, const QString& onShow)
{
    m_place->setText(tr("In %1").arg(shortPath(parent)));
    m_table->list(parent, onShow, true);
}

void HistoryPage::setIdle(bool idle)
{
    for (QPushButton* button : {m_rename, m_delete, m_retest})
        button->setEnabled(idle);
}

void HistoryPage::renameSelected()
{
    const QString folder = m_table->selectedFolder();
    const QString name =
        QInputDialog::getText(this, tr("Rename Campaign"), tr("Name:"), QLineEdit::Normal, QFileInfo(folder).fileName())
            .trimmed();
    if (name.isEmpty())
        return;
    const auto renamed = renameCampaign(folder.toStdString(), name.toStdString());
    if (!renamed)
        return showProblem(this, tr("Rename Campaign"), renamed.problem().message);
    emit moved(folder, qt(*renamed));
}

void HistoryPage::deleteSelected()
{
    const QString folder = m_table->selectedFolder();
    if (ask(this, tr("Delete Campaign"),
            tr("Delete the folder “%1” and all that is in it? States and notes stay with the project.")
                .arg(QFileInfo(folder).fileName()),
            {QMessageBox::Yes, QMessageBox::Cancel}, tr("Delete"))
        != QMessageBox::Yes)
        return;
    if (const auto problem = deleteCampaign(folder.toStdString()))
        return showProblem(this, tr("Delete Campaign"), problem->message);
    emit moved(folder, {});
}

} // namespace basquin::ui
