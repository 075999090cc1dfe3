#include "overview/LimitView.h"

#include "report/Wording.h"
#include "widgets/Label.h"
#include "widgets/LineChart.h"
#include "widgets/PlainText.h"
#include "widgets/Theme.h"

#include <QGridLayout>

namespace basquin::ui {

LimitView::LimitView()
    : m_rate(new Label({}, Tone::Accent))
    , m_cause(new Label({}, Tone::Normal))
    , m_throughput(new LineChart(tr("Requests a second, by users"), {Scale::Unit::Count}, {Scale::Unit::Count}))
    , m_latency(new LineChart(tr("Latency, by users"), {Scale::Unit::Count}, {Scale::Unit::Milliseconds, true}))
{
    m_rate->setAccessibleName(tr("The limit"));
    m_rate->setFont(scaledFont(1.3));
    m_cause->setAccessibleName(tr("What ran out first"));
    m_cause->setWordWrap(true);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(0, 10, 0, 0);
    layout->addWidget(m_rate, 0, 0, 1, 2);
    layout->addWidget(m_cause, 1, 0, 1, 2);
    layout->addWidget(m_throughput, 2, 0);
    layout->addWidget(m_latency, 2, 1);
    layout->setRowStretch(2, 1);
}

void LimitView::display(const LimitSummary& limit, bool underWay)
{
    QList<QPointF> rates;
    QList<QPointF> medians;
    QList<QPointF> tails;
    QStringList sentences;
    if (const std::string cause = saturatedText(limit); !cause.empty())
        sentences << tr("%1 ran out first.").arg(qt(cause));
    sentences << qt(limit.explanation);
    for (const LimitStep& step : limit.steps) {
        rates.emplace_back(step.users, step.requestsPerSecond);
        if (step.latencyMs) {
            medians.emplace_back(step.users, step.latencyMs->p50);
            tails.emplace_back(step.users, step.latencyMs->p99);
        }
        if (!step.broke.empty())
            sentences << tr("Over budget with %1: %2.").arg(qt(counted(step.users, "user")), qt(step.broke));
    }
    const QString why = underWay ? tr("The first step has not ended yet.") : tr("No step ended.");
    m_rate->setText((underWay ? tr("So far: %1") : tr("The limit: %1")).arg(qt(limitText(limit))));
    m_cause->setText(sentences.join(' ').trimmed());
    m_throughput->setLines({{{}, Tone::Accent, rates}}, why);
    m_latency->setLines({{"p50", Tone::Good, medians}, {"p99", Tone::Warning, tails}}, why);
}

} // namespace basquin::ui
