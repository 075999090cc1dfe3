#include "history/CampaignTable.h"

#include "results/Cells.h"
#include "store/CampaignList.h"
#include "widgets/Card.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"
#include "widgets/RowsModel.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPushButton>
#include <QVBoxLayout>

namespace basquin::ui {
namespace {

QList<Column> campaignColumns()
{
    return {{CampaignTable::tr("Started"), CampaignTable::tr("In local time. The one on show is bold."), 21},
            {CampaignTable::tr("Name"), CampaignTable::tr("Its folder’s.")},
            {CampaignTable::tr("Mode"), CampaignTable::tr("Explore, load or in-process."), 9},
            {CampaignTable::tr("Target"), CampaignTable::tr("The application or the server.")},
            {CampaignTable::tr("State"), CampaignTable::tr("How it ended."), 10},
            {CampaignTable::tr("Length"), CampaignTable::tr("Without start-up and triage."), 8, true},
            {CampaignTable::tr("Requests"), CampaignTable::tr("With every redirect hop."), 10, true},
            {CampaignTable::tr("Coverage"), CampaignTable::tr("Of the application’s instructions."), 10, true},
            {CampaignTable::tr("Findings"), CampaignTable::tr("Whether or not they fail the run."), 9, true}};
}

Row rowOf(const CampaignBrief& brief, bool onShow)
{
    if (!brief.summary)
        return {brief.folder,
                QList<Cell>{{},
                            {QFileInfo(qt(brief.folder)).fileName()},
                            {},
                            {},
                            {CampaignTable::tr("unreadable"), {}, Tone::Warning}}
                    + QList<Cell>(4, amountCell({}))};
    const Summary& summary = *brief.summary;
    const bool covered = summary.coverage && summary.coverage->total > 0;
    return {brief.folder,
            {{.text = localTimeText(summary.startedAt), .bold = onShow, .tip = qt(brief.folder)},
             {.text = QFileInfo(qt(brief.folder)).fileName(), .bold = onShow},
             textCell(nameOf(summary.mode)),
             {summary.target.application.empty() ? qt(summary.target.url)
                                                 : QFileInfo(qt(summary.target.application)).fileName()},
             {summary.exitCode ? qt(nameOf(summary.state)) : CampaignTable::tr("not ended")},
             amountCell(summary.elapsedSeconds, Scale::Unit::Clock),
             amountCell(summary.requests),
             amountCell(covered ? std::optional(summary.coverage->percent()) : std::nullopt, Scale::Unit::Percent),
             amountCell(brief.findings)}};
}

} // namespace

CampaignTable::CampaignTable()
    : Table(tr("Campaigns"), new RowsModel(campaignColumns()), 0, Qt::DescendingOrder)
{
    connect(this, &Table::doubleClicked, this, &Table::opened);
}

void CampaignTable::list(const QString& parent, const QString& onShow, bool markIt)
{
    if (m_reader.isBusy()) {
        m_again = [=, this] { list(parent, onShow, markIt); };
        return;
    }
    m_reader.run([=, this] {
        return [=, this, briefs = listCampaigns(parent.toStdString())] {
            std::vector<Row> rows;
            m_modes.clear();
            for (const CampaignBrief& brief : briefs) {
                if (brief.summary)
                    m_modes[qt(brief.folder)] = brief.summary->mode;
                if (const bool shown = qt(brief.folder) == onShow; markIt || !shown)
                    rows.push_back(rowOf(brief, shown));
            }
            static_cast<RowsModel*>(model())->setRows(std::move(rows));
            keepOneSelected();
            emit listed();
            if (const auto again = std::exchange(m_again, {}))
                again();
        };
    });
}

QString CampaignTable::selectedFolder() const
{
    return qt(static_cast<RowsModel*>(model())->keyAt(currentIndex()));
}

std::optional<CampaignMode> CampaignTable::selectedMode() const
{
    const auto found = m_modes.find(selectedFolder());
    return found == m_modes.end() ? std::nullopt : std::optional(found->second);
}

QString chooseOtherCampaign(QWidget* window, const QString& parent, const QString& onShow)
{
    QDialog dialog(window);
    dialog.setWindowTitle(QObject::tr("Compare"));
    dialog.resize(900, 400);
    auto* table = new CampaignTable;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* compare = buttons->addButton(QObject::tr("Compare"), QDialogButtonBox::AcceptRole);
    QPushButton* browse = buttons->addButton(QObject::tr("Another Folder…"), QDialogButtonBox::ResetRole);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(makeHint(QObject::tr("Choose the campaign to count as “before”.")));
    column->addWidget(makeCard(table));
    column->addWidget(buttons);

    QString browsed;
    compare->setEnabled(false);
    QObject::connect(table, &CampaignTable::listed, compare,
                     [=] { compare->setEnabled(table->currentIndex().isValid()); });
    QObject::connect(table, &Table::opened, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(browse, &QPushButton::clicked, &dialog, [&] {
        browsed = QFileDialog::getExistingDirectory(&dialog, dialog.windowTitle());
        if (!browsed.isEmpty())
            dialog.accept();
    });
    table->list(parent, onShow, false);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    return browsed.isEmpty() ? table->selectedFolder() : browsed;
}

} // namespace basquin::ui
