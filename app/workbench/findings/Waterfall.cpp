#include "findings/Waterfall.h"

#include "results/Cells.h"
#include "widgets/PlainText.h"
#include "widgets/RowsModel.h"

namespace basquin::ui {

namespace {

QList<Column> waterfallColumns()
{
    return {{Waterfall::tr("What"), Waterfall::tr("Double-click a row for the line that did it."), 10},
            {Waterfall::tr("Detail"),
             Waterfall::tr("A statement without its values, a destination, or what it waited for.")},
            {Waterfall::tr("When"), Waterfall::tr("From the request’s start to the end of the last of these.")},
            {Waterfall::tr("Cost"), Waterfall::tr("Of all in the row together."), 15, true}};
}

} // namespace

Waterfall::Waterfall()
    : Table(tr("Timeline"), new RowsModel(waterfallColumns()), 0, Qt::AscendingOrder)
{
    fixOrder();
    connect(this, &Table::doubleClicked, this, &Table::opened);
    connect(this, &Table::opened, this,
            [this](const QModelIndex& index) { emit frameChosen(m_frames.value(index.row())); });
}

void Waterfall::display(const RequestTimeline& timeline)
{
    std::vector<Row> rows;
    m_frames.clear();
    for (const TimelineLine& line : linesOf(timeline)) {
        const Tone tone = line.what.starts_with("query") || line.what.starts_with("batch") ? Tone::Accent
            : line.what.starts_with("call")                                                ? Tone::Good
            : line.what.starts_with("log")                                                 ? Tone::Muted
                                                                                           : Tone::Warning;
        const QString tip = oneLine(line.text)
            + (line.frame.empty() ? QString() : tr("\nFrom %1, at %2").arg(qt(line.start), oneLine(line.frame)));
        rows.push_back({std::to_string(rows.size()),
                        {{.text = qt(line.what), .value = rows.size(), .tone = tone, .bold = true},
                         {.text = oneLine(line.text), .tip = tip},
                         {.tone = tone, .tip = tip, .spans = line.spans},
                         textCell(line.figures)}});
        m_frames << qt(line.frame);
    }
    static_cast<RowsModel*>(model())->setRows(std::move(rows));
}

} // namespace basquin::ui
