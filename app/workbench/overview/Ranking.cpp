#include "overview/Ranking.h"

#include "widgets/Readout.h"
#include "widgets/Table.h"

namespace basquin::ui {

Ranking::Ranking(const QString& title, const QString& measure, int digits, const Open& open)
    : Ranking(title, {{title}, {measure, {}, digits, true}}, open)
{
    auto* legend = new Readout;
    legend->setEntries({{measure}});
    addBesideTitle(legend);
}

Ranking::Ranking(const QString& title, const QList<Column>& columns, const Open& open)
    : Ranking(new RowsModel(columns), title)
{
    m_table->makeLinks();
    connect(m_table, &Table::opened, this, [this, open](const QModelIndex& index) { open(m_model->keyAt(index)); });
}

Ranking::Ranking(RowsModel* model, const QString& title)
    : Ranking(model, new Table(title, model, model->columnCount() - 1, Qt::DescendingOrder))
{
}

Ranking::Ranking(RowsModel* model, Table* table)
    : Panel(table->accessibleName(), table)
    , m_model(model)
    , m_table(table)
{
}

void Ranking::display(std::vector<Row> rows, const QString& whyNone)
{
    std::ranges::stable_sort(rows, std::greater(), [](const Row& row) { return row.cells.last().value; });
    rows.resize(std::min(rows.size(), maxRows));
    showInstead(rows.empty() ? whyNone : QString());
    m_model->setRows(std::move(rows));
}

void Ranking::forget()
{
    m_model->clear();
}

} // namespace basquin::ui
