#pragma once

#include "widgets/OrderedModel.h"

#include <map>

namespace basquin::ui {

struct Row {
    std::string key; // tells which row it was before
    QList<Cell> cells;

    bool operator==(const Row&) const = default;
};

// A table that is given all of its rows again whenever any may have changed.
class RowsModel : public OrderedModel {
public:
    using OrderedModel::OrderedModel;

    void setRows(std::vector<Row> rows);
    // Empty for an invalid index.
    std::string keyAt(const QModelIndex& index) const;
    QModelIndex find(const std::string& key) const;
    void clear() override;

protected:
    Cell cellOf(int item, int column) const override;
    bool precedes(int item, int other, int column) const override;

private:
    std::vector<Row> m_rows;
    std::map<std::string, int> m_itemOf;
};

// Gives each cell of the column a bar, in proportion to the largest value.
void addBars(std::vector<Row>& rows, int column);

} // namespace basquin::ui
