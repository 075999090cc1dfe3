#include "widgets/RowsModel.h"

namespace basquin::ui {

void RowsModel::setRows(std::vector<Row> rows)
{
    bool changed = std::ssize(rows) != rowCount();
    std::vector<int> items;
    for (Row& row : rows) {
        const auto [known, isNew] = m_itemOf.try_emplace(row.key, static_cast<int>(m_rows.size()));
        if (isNew)
            m_rows.emplace_back();
        Row& kept = m_rows[static_cast<size_t>(known->second)];
        changed = changed || kept != row || !indexOf(known->second).isValid();
        kept = std::move(row);
        items.push_back(known->second);
    }
    if (changed)
        showItems(items);
}

std::string RowsModel::keyAt(const QModelIndex& index) const
{
    return index.isValid() ? m_rows[static_cast<size_t>(itemAt(index.row()))].key : std::string();
}

QModelIndex RowsModel::find(const std::string& key) const
{
    const auto known = m_itemOf.find(key);
    return known == m_itemOf.end() ? QModelIndex() : indexOf(known->second);
}

void RowsModel::clear()
{
    OrderedModel::clear();
    m_rows.clear();
    m_itemOf.clear();
}

Cell RowsModel::cellOf(int item, int column) const
{
    return m_rows[static_cast<size_t>(item)].cells[column];
}

bool RowsModel::precedes(int item, int other, int column) const
{
    const Cell& left = m_rows[static_cast<size_t>(item)].cells[column];
    const Cell& right = m_rows[static_cast<size_t>(other)].cells[column];
    return left.value || right.value ? left.value < right.value : left.text < right.text;
}

void addBars(std::vector<Row>& rows, int column)
{
    double largest = 0;
    for (const Row& row : rows)
        largest = std::max(largest, row.cells[column].value.value_or(0));
    for (Row& row : rows)
        row.cells[column].share = largest > 0 ? row.cells[column].value.value_or(0) / largest : 0;
}

} // namespace basquin::ui
