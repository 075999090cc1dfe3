#include "tryit/TrialPane.h"

#include "results/Cells.h"
#include "tryit/ExchangeView.h"
#include "tryit/TrialWords.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"
#include "widgets/RowsModel.h"
#include "widgets/Splitter.h"
#include "widgets/Table.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QPushButton>

namespace basquin::ui {
namespace {

QList<Column> stepColumns()
{
    return {{TrialPane::tr("Request"), TrialPane::tr("The login’s steps are paler, and redirect hops are indented.")},
            {TrialPane::tr("Status"), TrialPane::tr("The response’s."), 5, true},
            {TrialPane::tr("Time"), TrialPane::tr("Inside the server; with no valve, there and back."), 7, true},
            {TrialPane::tr("Heap"), TrialPane::tr("What the request’s thread allocated."), 7, true},
            {TrialPane::tr("New"), TrialPane::tr("Pieces of code that no earlier trial had reached."), 4, true},
            {TrialPane::tr("Outcome"), TrialPane::tr("What came of it.")}};
}

Row rowOf(const TrialRow& row, size_t place)
{
    using Amount = std::optional<double>;
    const auto& exchange = row.exchange;
    const auto cost = exchange ? exchange->cost : std::nullopt;
    const std::string request = exchange ? exchange->request.method + " " + exchange->request.target : row.step->route;
    // The query may hold a secret, and is on the next tab.
    const QString path = oneLine(splitOnce(splitOnce(request, '?').first, ';').first);
    const Remark remark = remarkOn(row);
    return {std::to_string(place),
            {{.text = (exchange && exchange->hop > 0 ? "  ↳ " : "") + path,
              .value = place,
              .tone = exchange && exchange->inLogin ? Tone::Muted : Tone::Normal,
              .tip = TrialPane::tr("Line %1: %2").arg(row.step->line).arg(qt(row.step->route))},
             {exchange && exchange->response.status != 0 ? QString::number(exchange->response.status) : "–"},
             amountCell(exchange ? Amount(cost ? cost->latencyMs() : millisecondsOf(exchange->roundTrip)) : Amount(),
                        Scale::Unit::Milliseconds),
             amountCell(cost ? Amount(cost->bytes()) : Amount(), Scale::Unit::Bytes),
             amountCell(cost ? Amount(cost->newProbes) : Amount()),
             {.text = remark.text, .tone = remark.tone}}};
}

} // namespace

TrialPane::TrialPane()
    : m_verdict(makeHeading({}))
    , m_keepValues(new QCheckBox(tr("Same values")))
    , m_repeat(new QPushButton(tr("Try Again")))
    , m_success(new QPushButton(tr("This Means Success")))
    , m_login(new QPushButton(tr("Make This the Login")))
    , m_model(new RowsModel(stepColumns()))
    , m_rows(new Table(tr("Steps"), m_model, 0, Qt::AscendingOrder))
    , m_detail(new ExchangeView)
    , m_body(new Splitter("steps", Qt::Horizontal, m_rows, m_detail, 54))
{
    m_rows->fixOrder();
    m_verdict->setAccessibleName(tr("Trial"));
    m_verdict->setWordWrap(true);
    m_verdict->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_keepValues->setToolTip(tr("Each trial draws new values, unless this is ticked."));
    auto* close = new QPushButton(tr("Close"));
    auto* header = new QHBoxLayout;
    header->addWidget(m_verdict, 1);
    m_success->setToolTip(tr("Add an @accept for this write: the text that is selected in its response,\nor else its "
                             "redirect, or else its status."));
    m_login->setToolTip(tr("Run these steps first in every session, and again when it is logged out."));
    for (QWidget* widget : QList<QWidget*>{m_success, m_login, m_keepValues, m_repeat, close})
        header->addWidget(widget);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 8, 10, 8);
    column->addLayout(header);
    column->addWidget(m_body, 1);
    QSizePolicy keepsItsRoom = m_body->sizePolicy();
    keepsItsRoom.setRetainSizeWhenHidden(true);
    m_body->setSizePolicy(keepsItsRoom);

    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_repeat, &QPushButton::clicked, this, &TrialPane::repeatWanted);
    connect(m_detail, &ExchangeView::captureChosen, this, &TrialPane::captureChosen);
    connect(m_detail, &ExchangeView::nextStepChosen, this, &TrialPane::nextStepChosen);
    connect(m_rows, &Table::selectedChanged, this, &TrialPane::showRow);
    connect(m_login, &QPushButton::clicked, this, [this] { emit loginChosen(*m_trial->recipe.steps.front()); });
    connect(m_success, &QPushButton::clicked, this, [this] {
        const auto row = static_cast<size_t>(m_rows->currentIndex().row());
        emit successChosen(*m_trial->rows.at(row).step, successOf(*m_trial, row, m_detail->selectedText()));
    });
}

void TrialPane::showRow()
{
    if (!m_trial || !m_rows->currentIndex().isValid())
        return;
    const auto place = static_cast<size_t>(m_rows->currentIndex().row());
    const TrialRow& row = m_trial->rows.at(place);
    m_detail->display(m_trial, place, m_secrets);
    m_success->setVisible(row.exchange && row.exchange->response.status != 0 && row.step->isWrite());
    m_login->setVisible(!m_trial->recipe.login && std::ranges::any_of(m_trial->recipe.steps, &Step::isWrite));
}

void TrialPane::say(const QString& text, Tone tone)
{
    m_verdict->setText(text);
    m_verdict->setTone(tone);
    show();
}

void TrialPane::clear()
{
    m_trial.reset();
    m_model->clear();
    for (QWidget* widget : QList<QWidget*>{m_body, m_success, m_login})
        widget->hide();
}

void TrialPane::display(std::shared_ptr<const Trial> trial, const Environment& secrets)
{
    clear();
    m_trial = std::move(trial);
    m_secrets = secrets;
    std::vector<Row> rows;
    for (const TrialRow& row : m_trial->rows)
        rows.push_back(rowOf(row, rows.size()));
    m_model->setRows(std::move(rows));
    const Remark verdict = verdictOn(*m_trial);
    say(verdict.text, verdict.tone);
    m_body->show();
    m_rows->setCurrentIndex(m_model->index(static_cast<int>(mostTellingRow(*m_trial)), 0));
}

void TrialPane::setRepeatAllowed(bool allowed)
{
    m_repeat->setEnabled(allowed);
}

bool TrialPane::keepsValues() const
{
    return m_keepValues->isChecked();
}

} // namespace basquin::ui
