#pragma once

#include "findings/FindingsModel.h"
#include "widgets/Table.h"

#include <QKeyEvent>

namespace basquin::ui {

// Sortable faults, the most dangerous first to begin with. A click, Enter and the arrows fold and unfold them.
class FindingsTable : public Table {
    Q_OBJECT

public:
    explicit FindingsTable(const ShownCampaign& campaign)
        : Table(tr("Findings"), new FindingsModel(campaign), FindingsModel::GravityColumn, Qt::AscendingOrder)
    {
        const auto toggle = [this](const QModelIndex& index) {
            findings().setFolded(index.row(), !findings().isFolded(index.row()));
        };
        connect(this, &Table::opened, this, toggle);
        connect(this, &Table::clicked, this, toggle);
    }

    FindingsModel& findings() const { return *static_cast<FindingsModel*>(model()); }
    // Valid until the campaign next changes.
    const Finding* selected() const
    {
        return currentIndex().isValid() ? &findings().at(currentIndex().row()) : nullptr;
    }

protected:
    // In little room, as on a projector, the figures give way to the cause and the route. The detail has them too.
    void updateGeometries() override
    {
        const int digits = width() / fontMetrics().horizontalAdvance('0');
        for (const auto& [column, leastDigits] : {std::pair(FindingsModel::BudgetColumn, 150),
                                                  {FindingsModel::CountColumn, 125},
                                                  {FindingsModel::WorstColumn, 115}}) {
            if (const bool hidden = digits < leastDigits; isVisible() && isColumnHidden(column) != hidden)
                setColumnHidden(column, hidden);
        }
        Table::updateGeometries();
    }
    void keyPressEvent(QKeyEvent* event) override
    {
        if ((event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) && currentIndex().isValid())
            findings().setFolded(currentIndex().row(), event->key() == Qt::Key_Left);
        else
            Table::keyPressEvent(event);
    }
};

} // namespace basquin::ui
