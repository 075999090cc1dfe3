#pragma once

#include "widgets/Theme.h"

#include <QAbstractTableModel>

#include <optional>

namespace basquin::ui {

struct Column {
    QString title;
    QString meaning;
    int digits = 0; // its width; the one with none takes what is left
    bool isNumber = false;
};

// Its text is always shown as plain text.
struct Cell {
    QString text;
    std::optional<double> value; // what it sorts by, instead of the text
    Tone tone = Tone::Normal;
    bool bold = false;
    double share = 0; // of a translucent bar behind the text
    QList<std::pair<double, Tone>> segments; // the shares of a solid bar, which stands for the text
    QString tip; // instead of the text
    std::vector<std::pair<double, double>> spans; // the start and length of bars that stand for the text, as shares

    bool operator==(const Cell&) const = default;
};

// A sorted choice of numbered items. However many come, go or move, a view hears of it in a few signals and keeps its
// selection. A proxy model would remap every row for each one of them, which stalls on ten thousand.
class OrderedModel : public QAbstractTableModel {
public:
    explicit OrderedModel(QList<Column> columns);

    const QList<Column>& columns() const { return m_columns; }
    Cell cellAt(const QModelIndex& index) const { return cellOf(itemAt(index.row()), index.column()); }
    int itemAt(int row) const { return m_items.at(static_cast<size_t>(row)); }
    // Invalid if it is not shown.
    QModelIndex indexOf(int item) const;
    virtual void clear();

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

protected:
    // Any of them may have changed.
    void showItems(const std::vector<int>& items);
    bool isDescending() const { return m_sortOrder == Qt::DescendingOrder; }
    virtual Cell cellOf(int item, int column) const = 0;
    virtual bool precedes(int item, int other, int column) const = 0;

private:
    void rearrange(std::vector<int> items);

    QList<Column> m_columns;
    std::vector<int> m_items;
    int m_sortColumn = 0;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace basquin::ui
