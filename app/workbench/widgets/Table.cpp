#include "widgets/Table.h"

#include "widgets/Ink.h"
#include "widgets/Zoom.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QSettings>

namespace basquin::ui {
namespace {

constexpr int padding = 9;
constexpr qsizetype maxCellCharacters = 400; // no cell has room for more, and measuring them is slow

class CellDelegate : public QAbstractItemDelegate {
public:
    explicit CellDelegate(Table* table)
        : QAbstractItemDelegate(table)
        , m_table(table)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return {option.fontMetrics.horizontalAdvance(index.data().toString().left(maxCellCharacters)) + 4 * padding,
                option.fontMetrics.height() + 10};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        if (m_table->cutsOff(option.rect))
            return;
        const Cell cell = static_cast<const OrderedModel*>(index.model())->cellAt(index);
        const QPalette& palette = option.palette;
        const QColor accent = palette.color(QPalette::Active, QPalette::Highlight);
        // A tint, not the solid highlight, so that tones and bars can still be read.
        const bool focused = m_table->hasFocus() && index.row() == m_table->currentIndex().row();
        const bool marked = focused || option.state & QStyle::State_Selected;
        const float tint = focused ? 0.26F : marked ? 0.16F : option.state & QStyle::State_MouseOver ? 0.06F : 0;
        painter->fillRect(option.rect, tintOf(accent, tint, palette));
        if (marked && index.column() == 0)
            painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), accent);

        const QRectF inner = option.rect.adjusted(padding, 0, -padding, 0);
        if (!cell.segments.isEmpty())
            return paintSegments(*painter, inner.adjusted(0, 6, 0, -6), cell, palette);
        for (const auto& [start, length] : cell.spans)
            painter->fillRect(QRectF(inner.left() + start * inner.width(), inner.top() + 6,
                                     std::max(2.0, length * inner.width()), inner.height() - 12),
                              fillOf(cell.tone, palette));
        // Under the digits, which its edge would otherwise cut through.
        if (const double length = inner.width() * cell.share; length >= 1)
            painter->fillRect(QRectF(inner.right() - length, inner.bottom() - 4, length, 3),
                              tintOf(fillOf(Tone::Accent, palette), 0.6F, palette));

        QFont font = option.font;
        font.setBold(cell.bold);
        painter->setFont(font);
        painter->setPen(colourOf(cell.tone, palette));
        painter->drawText(inner, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                          painter->fontMetrics().elidedText(cell.text.left(maxCellCharacters), Qt::ElideRight,
                                                            qRound(inner.width())));
    }

private:
    static void paintSegments(QPainter& painter, const QRectF& area, const Cell& cell, const QPalette& palette)
    {
        double left = area.left();
        for (const auto& [share, tone] : cell.segments) {
            if (share <= 0)
                continue;
            const double width = std::max(2.0, share * (area.width() - 6)); // a rare one still shows
            painter.fillRect(QRectF(left, area.top(), width, area.height()), fillOf(tone, palette));
            left += width + 1;
        }
    }

    Table* m_table;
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
        painter->fillRect(rect, palette().base());
        painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), ruleColour(palette()));
        painter->setPen(colourOf(sorted ? Tone::Normal : Tone::Muted, palette()));
        painter->drawText(rect.adjusted(padding, 0, -padding, 0),
                          model()->headerData(section, Qt::Horizontal, Qt::TextAlignmentRole).toInt(),
                          model()->headerData(section, Qt::Horizontal).toString() + (sorted ? arrow : ""));
    }
};

} // namespace

Table::Table(const QString& name, OrderedModel* model, int sortColumn, Qt::SortOrder order)
{
    model->setParent(this);
    setAccessibleName(name);
    setHeader(new Header);
    setModel(model);
    setItemDelegate(new CellDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSortingEnabled(true);
    sortByColumn(sortColumn, order);
    viewport()->setAttribute(Qt::WA_Hover);

    header()->setStretchLastSection(false);
    int section = 0;
    for (const Column& column : model->columns()) {
        header()->resizeSection(section, column.digits * fontMetrics().horizontalAdvance('0') + 2 * padding);
        header()->setSectionResizeMode(section++, column.digits > 0 ? QHeaderView::Interactive : QHeaderView::Stretch);
    }
    header()->restoreState(QSettings().value(settingsKey()).toByteArray());
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, &Table::selectedChanged);
}

Table::~Table()
{
    if (isSortingEnabled() && !isHeaderHidden() && zoom() == 0)
        QSettings().setValue(settingsKey(), header()->saveState());
}

void Table::keepOneSelected()
{
    if (!selectionModel()->hasSelection())
        setCurrentIndex(currentIndex().isValid() ? currentIndex() : model()->index(0, 0));
}

void Table::fixOrder()
{
    setSortingEnabled(false);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
}

void Table::makeLinks()
{
    setHeaderHidden(true);
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setCursor(Qt::PointingHandCursor);
    connect(this, &Table::clicked, this, &Table::opened);
}

void Table::keepFirstColumnReadable()
{
    header()->setSectionResizeMode(0, QHeaderView::Fixed);
}

void Table::updateGeometries()
{
    constexpr int leastLetters = 36;
    if (header()->count() > 0 && header()->sectionResizeMode(0) == QHeaderView::Fixed) {
        const int left = viewport()->width() - (header()->length() - header()->sectionSize(0));
        header()->resizeSection(0, std::max(left, leastLetters * fontMetrics().horizontalAdvance('0')));
    }
    QTreeView::updateGeometries();
}

void Table::keyPressEvent(QKeyEvent* event)
{
    const int column = event->key() - Qt::Key_1;
    if (column >= 0 && column < std::min(9, model()->columnCount()) && isSortingEnabled() && !isHeaderHidden()) {
        const bool wasAscending = header()->sortIndicatorOrder() == Qt::AscendingOrder;
        const bool descending = column == header()->sortIndicatorSection()
            ? wasAscending
            : static_cast<OrderedModel*>(model())->columns()[column].isNumber;
        sortByColumn(column, descending ? Qt::DescendingOrder : Qt::AscendingOrder);
        scrollTo(currentIndex());
    } else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid()) {
        emit opened(currentIndex());
    } else {
        QTreeView::keyPressEvent(event);
    }
}

void Table::rowsAboutToBeRemoved(const QModelIndex& parent, int first, int last)
{
    if (currentIndex().row() >= first) // rows leave from the end, so a neighbour would be arbitrary
        setCurrentIndex(first > 0 ? model()->index(0, 0) : QModelIndex());
    QTreeView::rowsAboutToBeRemoved(parent, first, last);
}

} // namespace basquin::ui
