#include "widgets/OrderedModel.h"

#include "widgets/PlainText.h"

#include <unordered_set>

namespace basquin::ui {
namespace {

QVariant alignmentOf(const Column& column)
{
    return (Qt::AlignVCenter | (column.isNumber ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

} // namespace

OrderedModel::OrderedModel(QList<Column> columns)
    : m_columns(std::move(columns))
{
}

QModelIndex OrderedModel::indexOf(int item) const
{
    return index(static_cast<int>(std::ranges::find(m_items, item) - m_items.begin()), 0);
}

void OrderedModel::clear()
{
    beginResetModel();
    m_items.clear();
    endResetModel();
}

int OrderedModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_items.size());
}

int OrderedModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant OrderedModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(m_columns[index.column()]);
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    const Cell cell = cellAt(index);
    if (role == Qt::ToolTipRole)
        return plainToolTip(cell.tip.isEmpty() ? cell.text : cell.tip);
    return cell.text;
}

QVariant OrderedModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= m_columns.size())
        return {};
    const Column& column = m_columns[section];
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(column);
    return role == Qt::DisplayRole ? column.title : role == Qt::ToolTipRole ? column.meaning : QVariant();
}

void OrderedModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = std::clamp(column, 0, columnCount() - 1);
    m_sortOrder = order;
    std::vector<int> sorted = m_items;
    std::ranges::stable_sort(sorted, [&](int one, int other) {
        return order == Qt::AscendingOrder ? precedes(one, other, m_sortColumn) : precedes(other, one, m_sortColumn);
    });
    rearrange(std::move(sorted));
}

void OrderedModel::showItems(const std::vector<int>& items)
{
    std::unordered_set<int> missing(items.begin(), items.end());
    std::vector<int> staying;
    std::vector<int> leaving;
    for (const int item : m_items)
        (missing.erase(item) > 0 ? staying : leaving).push_back(item);

    if (!leaving.empty()) { // they move to the end, and go as one range
        const size_t kept = staying.size();
        staying.insert(staying.end(), leaving.begin(), leaving.end());
        rearrange(std::move(staying));
        beginRemoveRows({}, static_cast<int>(kept), rowCount() - 1);
        m_items.resize(kept);
        endRemoveRows();
    }
    if (!missing.empty()) {
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(missing.size()) - 1);
        std::ranges::copy_if(items, std::back_inserter(m_items), [&](int item) { return missing.erase(item) > 0; });
        endInsertRows();
    }
    sort(m_sortColumn, m_sortOrder);
    if (!m_items.empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

void OrderedModel::rearrange(std::vector<int> items)
{
    if (items == m_items)
        return;
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    const std::vector<int> before = std::exchange(m_items, std::move(items));
    const QModelIndexList from = persistentIndexList();
    QModelIndexList to;
    for (const QModelIndex& old : from)
        to << indexOf(before[static_cast<size_t>(old.row())]).siblingAtColumn(old.column());
    changePersistentIndexList(from, to);
    emit layoutChanged({}, VerticalSortHint);
}

} // namespace basquin::ui
