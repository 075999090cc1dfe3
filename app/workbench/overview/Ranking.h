#pragma once

#include "widgets/Panel.h"
#include "widgets/RowsModel.h"

namespace basquin::ui {

class Table;

// The first few of something, as names and amounts. Each row leads to its evidence.
class Ranking : public Panel {
public:
    static constexpr size_t maxRows = 12;
    using Open = std::function<void(const std::string& key)>;

    Ranking(const QString& title, const QString& measure, int digits, const Open& open);
    Ranking(const QString& title, const QList<Column>& columns, const Open& open);

    // The rows with the largest value in their last cell come first.
    void display(std::vector<Row> rows, const QString& whyNone);
    void forget();

private:
    Ranking(RowsModel* model, const QString& title);
    Ranking(RowsModel* model, Table* table);

    RowsModel* m_model;
    Table* m_table;
};

} // namespace basquin::ui
