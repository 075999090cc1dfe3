#include "findings/FindingsModel.h"

#include "widgets/PlainText.h"
#include "widgets/Theme.h"

#include <QGuiApplication>

namespace basquin::ui {
namespace {

using Model = FindingsModel;

QString textOf(const Finding& finding, int column)
{
    switch (column) {
    case Model::KindColumn:
        return qt(nameOf(finding.kind));
    case Model::RouteColumn:
        return qt(printable(finding.route));
    case Model::WorstColumn:
        return qt(amountText(finding.worst, finding.unit));
    case Model::BudgetColumn:
        return qt(amountText(finding.budget, finding.unit));
    case Model::CountColumn:
        return qt(withThousands(finding.count));
    default:
        return qt(proofText(finding));
    }
}

QVariant sortValueOf(const Finding& finding, int column)
{
    switch (column) {
    case Model::KindColumn:
        return static_cast<int>(finding.kind);
    case Model::WorstColumn:
        return finding.worst.value_or(-1);
    case Model::BudgetColumn:
        return finding.budget.value_or(-1);
    case Model::CountColumn:
        return static_cast<qlonglong>(finding.count);
    default:
        return textOf(finding, column);
    }
}

QVariant alignmentOf(int column)
{
    const bool isNumber = column >= Model::WorstColumn && column <= Model::CountColumn;
    return (Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

} // namespace

void FindingsModel::apply(const std::vector<Finding>& changed)
{
    const int64_t oldMaxCount = m_maxCount;
    for (const Finding& finding : changed) {
        m_maxCount = std::max(m_maxCount, finding.count);
        const auto [known, isNew] = m_rowOf.try_emplace(finding.id, rowCount());
        const int row = known->second;
        if (isNew) {
            beginInsertRows({}, row, row);
            m_findings.push_back(finding);
            endInsertRows();
        } else {
            m_findings[static_cast<size_t>(row)] = finding;
            emit dataChanged(index(row, 0), index(row, ColumnCount - 1));
        }
    }
    if (m_maxCount != oldMaxCount)
        emit dataChanged(index(0, CountColumn), index(rowCount() - 1, CountColumn), {BarRole});
}

void FindingsModel::replaceWith(const std::vector<Finding>& all)
{
    if (m_findings.empty() || all.empty()) { // there is no selection to keep, and a reset sorts only once
        beginResetModel();
        m_findings = all;
        endResetModel();
    }
    std::set<std::string_view> kept;
    m_maxCount = 1;
    for (const Finding& finding : all) {
        kept.insert(finding.id);
        m_maxCount = std::max(m_maxCount, finding.count);
    }
    for (int row = rowCount() - 1; row >= 0; --row) {
        if (!kept.contains(at(row).id)) {
            beginRemoveRows({}, row, row);
            m_findings.erase(m_findings.begin() + row);
            endRemoveRows();
        }
    }
    m_rowOf.clear();
    for (int row = 0; row < rowCount(); ++row)
        m_rowOf[at(row).id] = row;
    apply(all);
}

int FindingsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_findings.size());
}

int FindingsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant FindingsModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Finding& finding = at(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return textOf(finding, index.column());
    case Qt::ToolTipRole:
        return plainToolTip(index.column() == RouteColumn ? textOf(finding, RouteColumn) : qt(finding.summary));
    case Qt::TextAlignmentRole:
        return alignmentOf(index.column());
    case Qt::ForegroundRole:
        return finding.failsRun() && index.column() != BudgetColumn ? QVariant()
                                                                    : colourOf(Tone::Muted, QGuiApplication::palette());
    case Qt::FontRole:
        return index.column() == KindColumn ? scaledFont(1, QFont::Bold) : QVariant();
    case IdRole:
        return qt(finding.id);
    case SortRole:
        return sortValueOf(finding, index.column());
    case BarRole:
        return index.column() == CountColumn ? static_cast<double>(finding.count) / static_cast<double>(m_maxCount)
                                             : QVariant();
    default:
        return {};
    }
}

QVariant FindingsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    static const QList<std::pair<QString, QString>> columns{
        {tr("Kind"), tr("The sort of fault. Sorting by it puts the gravest first.")},
        {tr("Route"), tr("The grammar’s request that is at fault.")},
        {tr("Worst"), tr("The largest value that was measured.")},
        {tr("Budget"), tr("What was allowed.")},
        {tr("Count"), tr("How many times it happened.")},
        {tr("Proof"), tr("Whether replaying the recipe showed it again.")}};
    if (orientation != Qt::Horizontal || section < 0 || section >= ColumnCount)
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(section);
    return role == Qt::DisplayRole ? columns[section].first
        : role == Qt::ToolTipRole  ? columns[section].second
                                   : QVariant();
}

} // namespace basquin::ui
