#pragma once

#include "findings/FindingsModel.h"

#include <QTreeView>

class QSortFilterProxyModel;

namespace basquin::ui {

// Sortable findings, the gravest first to begin with. While there is a row, one is selected.
class FindingsTable : public QTreeView {
    Q_OBJECT

public:
    FindingsTable();
    ~FindingsTable() override;

    FindingsModel& findings() const { return *m_findings; }
    // Valid until the model next changes.
    const Finding* selected() const;
    void keepOneSelected();

signals:
    void selectedChanged();

private:
    FindingsModel* m_findings = new FindingsModel(this);
    QSortFilterProxyModel* m_sorted;
};

} // namespace basquin::ui
