#include "findings/FindingsTable.h"

#include "widgets/Theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QSettings>
#include <QSortFilterProxyModel>
#include <QStyledItemDelegate>

namespace basquin::ui {
namespace {

constexpr auto columnsKey = "columns/findings";
constexpr int padding = 6;

class GravestFirst : public QSortFilterProxyModel {
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

protected:
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override
    {
        if (left.column() != FindingsModel::KindColumn)
            return QSortFilterProxyModel::lessThan(left, right);
        const auto* findings = static_cast<const FindingsModel*>(sourceModel());
        return isGraver(findings->at(left.row()), findings->at(right.row()));
    }
};

// Roomier rows, and a translucent bar with each number that has a share.
class BarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(0, 10);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyleOptionViewItem cell = option;
        cell.state &= ~QStyle::State_HasFocus;
        if (option.state & QStyle::State_Selected) // the padding would leave gaps in it
            painter->fillRect(option.rect, option.palette.highlight());
        cell.rect.adjust(padding, 0, -padding, 0);
        QStyledItemDelegate::paint(painter, cell, index);
        QRectF bar = cell.rect.adjusted(0, 4, 0, -4);
        bar.setLeft(bar.right() - bar.width() * index.data(FindingsModel::BarRole).toDouble());
        QColor colour = option.palette.color(option.state & QStyle::State_Selected ? QPalette::HighlightedText
                                                                                   : QPalette::Highlight);
        colour.setAlphaF(0.22F);
        painter->fillRect(bar, colour);
    }
};

// Flat, with its titles in line with the padded cells.
class Header : public QHeaderView {
public:
    Header()
        : QHeaderView(Qt::Horizontal)
    {
        setMinimumHeight(fontMetrics().height() + 12);
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override
    {
        const bool sorted = section == sortIndicatorSection();
        const QString arrow = sortIndicatorOrder() == Qt::AscendingOrder ? " ▴" : " ▾";
        const int inset = padding + style()->pixelMetric(QStyle::PM_FocusFrameHMargin) + 1;
        painter->fillRect(rect, palette().base());
        painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), ruleColour(palette()));
        painter->setPen(colourOf(sorted ? Tone::Normal : Tone::Muted, palette()));
        painter->drawText(rect.adjusted(inset, 0, -inset, 0),
                          model()->headerData(section, Qt::Horizontal, Qt::TextAlignmentRole).toInt(),
                          model()->headerData(section, Qt::Horizontal).toString() + (sorted ? arrow : ""));
    }
};

} // namespace

FindingsTable::FindingsTable()
    : m_sorted(new GravestFirst(this))
{
    m_sorted->setSourceModel(m_findings);
    m_sorted->setSortRole(FindingsModel::SortRole);
    setHeader(new Header);
    setModel(m_sorted);
    setAccessibleName(tr("Findings"));
    setItemDelegate(new BarDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setSortingEnabled(true);
    sortByColumn(FindingsModel::KindColumn, Qt::AscendingOrder);

    int column = 0;
    for (const int digits : {17, 30, 10, 10, 10, 23})
        header()->resizeSection(column++, digits * fontMetrics().horizontalAdvance('0'));
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(FindingsModel::RouteColumn, QHeaderView::Stretch);
    header()->restoreState(QSettings().value(columnsKey).toByteArray());
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, &FindingsTable::selectedChanged);
}

FindingsTable::~FindingsTable()
{
    QSettings().setValue(columnsKey, header()->saveState());
}

const Finding* FindingsTable::selected() const
{
    return currentIndex().isValid() ? &m_findings->at(m_sorted->mapToSource(currentIndex()).row()) : nullptr;
}

void FindingsTable::keepOneSelected()
{
    if (!currentIndex().isValid())
        setCurrentIndex(m_sorted->index(0, 0));
}

} // namespace basquin::ui
