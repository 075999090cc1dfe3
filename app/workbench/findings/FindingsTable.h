#pragma once

#include "findings/FindingsModel.h"
#include "widgets/Table.h"

namespace basquin::ui {

// Sortable findings, the gravest first to begin with.
class FindingsTable : public Table {
    Q_OBJECT

public:
    explicit FindingsTable(const ShownCampaign& campaign)
        : Table(tr("Findings"), new FindingsModel(campaign), FindingsModel::KindColumn, Qt::AscendingOrder)
    {
    }

    FindingsModel& findings() const { return *static_cast<FindingsModel*>(model()); }
    // Valid until the campaign next changes.
    const Finding* selected() const
    {
        return currentIndex().isValid() ? &findings().at(currentIndex().row()) : nullptr;
    }
};

} // namespace basquin::ui
