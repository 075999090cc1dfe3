#include "trial/TrialPane.h"

#include "trial/ExchangeView.h"
#include "trial/TrialWords.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"
#include "widgets/Splitter.h"

#include <QCheckBox>
#include <QEvent>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

namespace basquin::ui {
namespace {

enum Column { RequestColumn, StatusColumn, TimeColumn, BytesColumn, ProbesColumn, RemarkColumn };

QTreeWidgetItem* itemFor(const TrialRow& row)
{
    const QString unmeasured = "–";
    const auto& exchange = row.exchange;
    const auto cost = exchange ? exchange->cost : std::nullopt;
    const std::string request = exchange ? exchange->request.method + " " + exchange->request.target : row.step->route;
    // The query may hold a secret, and is on the next tab.
    const QString path = qt(printable(splitOnce(splitOnce(request, '?').first, ';').first));
    auto* item = new QTreeWidgetItem(
        {(exchange && exchange->hop > 0 ? "  ↳ " : "") + path,
         exchange && exchange->response.status != 0 ? QString::number(exchange->response.status) : unmeasured,
         exchange ? qt(millisecondsText(cost ? cost->latencyMs() : millisecondsOf(exchange->roundTrip))) : unmeasured,
         cost && cost->bytes ? qt(bytesText(static_cast<double>(*cost->bytes))) : unmeasured,
         cost && cost->newProbes ? qt(withThousands(*cost->newProbes)) : unmeasured, remarkOn(row).text});
    item->setToolTip(RequestColumn,
                     plainToolTip(QObject::tr("Line %1: %2").arg(row.step->line).arg(qt(row.step->route))));
    item->setToolTip(RemarkColumn, plainToolTip(item->text(RemarkColumn)));
    for (const int column : {StatusColumn, TimeColumn, BytesColumn, ProbesColumn})
        item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    if (exchange && exchange->inLogin) {
        QFont slanted;
        slanted.setItalic(true);
        item->setFont(RequestColumn, slanted);
    }
    return item;
}

QTreeWidget* makeRows()
{
    auto* rows = new QTreeWidget;
    rows->setAccessibleName(QObject::tr("Steps"));
    rows->setRootIsDecorated(false);
    rows->setFrameShape(QFrame::NoFrame);
    rows->setHeaderLabels({QObject::tr("Request"), QObject::tr("Status"), QObject::tr("Time"), QObject::tr("Heap"),
                           QObject::tr("New"), QObject::tr("Outcome")});
    QTreeWidgetItem* header = rows->headerItem();
    header->setToolTip(RequestColumn, QObject::tr("The login’s steps are in italics, and redirect hops are indented."));
    header->setToolTip(TimeColumn, QObject::tr("Inside the server; with no valve, there and back."));
    header->setToolTip(BytesColumn, QObject::tr("What the request’s thread allocated."));
    header->setToolTip(ProbesColumn, QObject::tr("Coverage probes that no earlier trial had reached."));
    rows->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    rows->header()->setSectionResizeMode(RequestColumn, QHeaderView::Stretch);
    rows->header()->setSectionResizeMode(RemarkColumn, QHeaderView::Stretch);
    for (const int column : {StatusColumn, TimeColumn, BytesColumn, ProbesColumn})
        header->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    return rows;
}

} // namespace

TrialPane::TrialPane()
    : m_verdict(makeHeading({}))
    , m_keepValues(new QCheckBox(tr("Same values")))
    , m_repeat(new QPushButton(tr("Try Again")))
    , m_rows(makeRows())
    , m_detail(new ExchangeView)
    , m_body(new Splitter("trial", Qt::Horizontal, m_rows, m_detail, 52))
{
    m_verdict->setAccessibleName(tr("Trial"));
    m_verdict->setWordWrap(true);
    m_verdict->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_keepValues->setToolTip(tr("Each trial draws new values, unless this is ticked."));
    auto* close = new QPushButton(tr("Close"));
    auto* header = new QHBoxLayout;
    header->addWidget(m_verdict, 1);
    for (QWidget* widget : QList<QWidget*>{m_keepValues, m_repeat, close})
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
    connect(m_rows, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item && m_trial)
            m_detail->display(m_trial, static_cast<size_t>(m_rows->indexOfTopLevelItem(item)), m_secrets);
    });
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
    m_rows->clear();
    m_body->hide();
}

void TrialPane::display(std::shared_ptr<const Trial> trial, const Environment& secrets)
{
    clear();
    m_trial = std::move(trial);
    m_secrets = secrets;
    for (const TrialRow& row : m_trial->rows)
        m_rows->addTopLevelItem(itemFor(row));
    colourRemarks();
    const Remark verdict = verdictOn(*m_trial);
    say(verdict.text, verdict.tone);
    m_body->show();
    m_rows->setCurrentItem(m_rows->topLevelItem(static_cast<int>(mostTellingRow(*m_trial))));
}

void TrialPane::setRepeatAllowed(bool allowed)
{
    m_repeat->setEnabled(allowed);
}

bool TrialPane::keepsValues() const
{
    return m_keepValues->isChecked();
}

void TrialPane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_trial)
        colourRemarks();
}

void TrialPane::colourRemarks()
{
    for (int row = 0; row < m_rows->topLevelItemCount(); ++row) {
        const Tone tone = remarkOn(m_trial->rows.at(static_cast<size_t>(row))).tone;
        m_rows->topLevelItem(row)->setForeground(RemarkColumn, colourOf(tone, palette()));
    }
}

} // namespace basquin::ui
