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
        : Table(tr("Findings"), new FindingsModel(campaign), FindingsModel::KindColumn, Qt::AscendingOrder)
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
    void keyPressEvent(QKeyEvent* event) override
    {
        if ((event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) && currentIndex().isValid())
            findings().setFolded(currentIndex().row(), event->key() == Qt::Key_Left);
        else
            Table::keyPressEvent(event);
    }
};

} // namespace basquin::ui
