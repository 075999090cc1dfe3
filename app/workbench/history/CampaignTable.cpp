#include "history/CampaignTable.h"

#include "common/Text.h"
#include "results/Notices.h"
#include "store/CampaignList.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"

#include <QDateTime>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QPushButton>
#include <QVBoxLayout>

namespace basquin::ui {
namespace {

enum Column { StartColumn, ModeColumn, TargetColumn, StateColumn, FirstNumberColumn, ColumnCount = 8 };

QStringList cellsOf(const CampaignBrief& brief)
{
    if (!brief.summary)
        return {QFileInfo(qt(brief.folder)).fileName(), {}, {}, QObject::tr("unreadable")};
    const Summary& summary = *brief.summary;
    const bool unended = !summary.exitCode;
    return {QDateTime::fromString(qt(summary.startedAt), Qt::ISODate).toLocalTime().toString("yyyy-MM-dd HH:mm:ss"),
            qt(summary.mode),
            summary.target.application.empty() ? qt(summary.target.url)
                                               : QFileInfo(qt(summary.target.application)).fileName(),
            unended ? QObject::tr("not ended") : qt(summary.state),
            clockText(summary.elapsedSeconds),
            qt(withThousands(summary.requests)),
            summary.coverage && summary.coverage->total > 0 ? qt(fixed(summary.coverage->percent(), 1)) + '%' : "–",
            qt(withThousands(brief.findings))};
}

void alignNumbers(QTreeWidgetItem* item)
{
    for (int column = FirstNumberColumn; column < ColumnCount; ++column)
        item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

} // namespace

CampaignTable::CampaignTable()
{
    setAccessibleName(tr("Campaigns"));
    setHeaderLabels({tr("Started"), tr("Mode"), tr("Target"), tr("State"), tr("Length"), tr("Requests"), tr("Coverage"),
                     tr("Findings")});
    alignNumbers(headerItem());
    setRootIsDecorated(false);
    setAlternatingRowColors(true);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(12 * fontMetrics().horizontalAdvance('0'));
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(TargetColumn, QHeaderView::Stretch);
}

void CampaignTable::list(const QString& parent, const QString& onShow, bool markIt)
{
    if (m_reader.isBusy()) {
        m_again = [=, this] { list(parent, onShow, markIt); };
        return;
    }
    m_reader.run([=, this] {
        return [=, this, briefs = listCampaigns(parent.toStdString())] {
            clear();
            for (const CampaignBrief& brief : briefs) {
                const bool shown = qt(brief.folder) == onShow;
                if (shown && !markIt)
                    continue;
                auto* item = new QTreeWidgetItem(this, cellsOf(brief));
                item->setData(StartColumn, Qt::UserRole, qt(brief.folder));
                item->setToolTip(StartColumn, plainToolTip(qt(brief.folder)));
                item->setSizeHint(TargetColumn, {0, fontMetrics().height() + 10});
                item->setFont(StartColumn, scaledFont(1, shown ? QFont::Bold : QFont::Normal));
                alignNumbers(item);
            }
            setCurrentItem(topLevelItem(0));
            emit listed();
            if (const auto again = std::exchange(m_again, {}))
                again();
        };
    });
}

QString CampaignTable::selectedFolder() const
{
    return currentItem() ? currentItem()->data(StartColumn, Qt::UserRole).toString() : QString();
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
    column->addWidget(table);
    column->addWidget(buttons);

    QString browsed;
    compare->setEnabled(false);
    QObject::connect(table, &CampaignTable::listed, compare, [=] { compare->setEnabled(table->currentItem()); });
    QObject::connect(table, &QTreeWidget::itemActivated, &dialog, &QDialog::accept);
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
