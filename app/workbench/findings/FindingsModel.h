#pragma once

#include "triage/Finding.h"

#include <QAbstractTableModel>

#include <unordered_map>

namespace basquin::ui {

// Findings in the order that they arrived. Rows are inserted and updated, since a reset would lose the selection.
class FindingsModel : public QAbstractTableModel {
public:
    enum Column { KindColumn, RouteColumn, WorstColumn, BudgetColumn, CountColumn, ProofColumn, ColumnCount };
    enum Role { SortRole = Qt::UserRole, BarRole, IdRole }; // a raw value; a share from 0 to 1

    using QAbstractTableModel::QAbstractTableModel;

    void apply(const std::vector<Finding>& changed);
    // Also removes those that are not among them.
    void replaceWith(const std::vector<Finding>& all);
    const std::vector<Finding>& all() const { return m_findings; }
    const Finding& at(int row) const { return m_findings.at(static_cast<size_t>(row)); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<Finding> m_findings;
    std::unordered_map<std::string, int> m_rowOf;
    int64_t m_maxCount = 1;
};

} // namespace basquin::ui
