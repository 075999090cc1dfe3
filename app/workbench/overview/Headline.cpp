#include "overview/Headline.h"

#include "common/Text.h"
#include "results/Notices.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"

#include <QBoxLayout>
#include <QPainter>
#include <QProgressBar>

namespace basquin::ui {

// A progress bar, so that assistive tools read it, with a paler part for what starting the application covered.
class CoverageBar : public QProgressBar {
public:
    void setCoverage(const CoverageSummary& coverage)
    {
        constexpr int steps = 10'000;
        const auto scaled = [&](int64_t count) { return static_cast<int>(count * steps / coverage.total); };
        m_atStart = scaled(coverage.atStart);
        setRange(0, steps);
        setValue(scaled(coverage.covered));
        setToolTip(tr("Instructions of the application’s own classes that have run.\nThe paler part had run before the "
                      "first request."));
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        const QColor accent = palette().color(QPalette::Active, QPalette::Highlight);
        const auto fill = [&](int upTo, const QColor& colour) {
            painter.setBrush(colour);
            painter.drawRoundedRect(QRectF(0, 0, 1.0 * width() * std::max(upTo, 0) / maximum(), height()), 4, 4);
        };
        fill(maximum(), tintOf(colourOf(Tone::Normal, palette()), 0.11F, palette()));
        fill(value(), accent);
        fill(std::min(m_atStart, value()), accent.lighter(145));
    }

private:
    int m_atStart = 0;
};

Headline::Headline()
    : m_bar(new CoverageBar)
    , m_whyUnmeasured(makeHint())
{
    auto* row = new QHBoxLayout;
    m_coverage = addFigure(row, tr("Coverage"), 4);
    m_findings = addFigure(row, tr("Findings"), 3);
    m_requests = addFigure(row, tr("Requests"), 3);
    m_latency = addFigure(row, tr("Latency, p99"), 4);
    m_elapsed = addFigure(row, tr("Elapsed"), 2);
    m_bar->setAccessibleName(tr("Coverage bar"));
    m_bar->setFixedHeight(8);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 12, 14, 14);
    layout->setSpacing(10);
    layout->addLayout(row);
    layout->addWidget(m_bar);
    layout->addWidget(m_whyUnmeasured);
}

void Headline::display(const Summary& summary, int findings, int failing)
{
    displayCoverage(summary);
    m_findings.set(withThousands(findings), findings == 0 ? QString() : tr("%1 failing the run").arg(failing));
    m_findings.value->setTone(failing > 0 ? Tone::Error : Tone::Normal);
    const double rate = summary.elapsedSeconds > 0 ? static_cast<double>(summary.requests) / summary.elapsedSeconds : 0;
    m_requests.set(withThousands(summary.requests),
                   rate > 0 ? tr("%1 a second").arg(qt(rate < 10 ? fixed(rate, 1) : withThousands(qRound64(rate))))
                            : QString());
    if (const auto& latency = summary.latencyMs)
        m_latency.set(
            millisecondsText(latency->p99),
            tr("p50 %1 · max %2").arg(qt(millisecondsText(latency->p50)), qt(millisecondsText(latency->max))));
    else
        m_latency.set({}, tr("not measured"));
    m_elapsed.set(clockText(summary.elapsedSeconds).toStdString(),
                  summary.state == "triage" ? tr("confirming") : qt(summary.state));
}

void Headline::displayCoverage(const Summary& summary)
{
    const bool measured = summary.coverage && summary.coverage->total > 0;
    const auto reason = summary.notEvaluatedReasons.find("coverage");
    const bool hasReason = reason != summary.notEvaluatedReasons.end();
    const bool awaited = !measured && !hasReason && isUnderWay(summary);
    m_bar->setVisible(measured || awaited);
    m_whyUnmeasured->setVisible(!measured && !awaited);
    if (measured) {
        m_bar->setCoverage(*summary.coverage);
        return m_coverage.set(
            fixed(summary.coverage->percent(), 1) + "%",
            tr("%1 of %2 instructions")
                .arg(qt(withThousands(summary.coverage->covered)), qt(withThousands(summary.coverage->total))));
    }
    m_bar->reset();
    m_coverage.set({}, awaited ? tr("not measured yet") : tr("not measured"));
    m_whyUnmeasured->setText(
        tr("Coverage was not measured: %1.").arg(hasReason ? qt(reason->second) : tr("the target reported none")));
}

Headline::Figure Headline::addFigure(QBoxLayout* row, const QString& name, int stretch)
{
    const Figure figure{new Label, new Label({}, Tone::Muted)};
    figure.value->setAccessibleName(name);
    figure.value->setFont(scaledFont(2, QFont::Bold));
    auto* column = new QVBoxLayout;
    column->setSpacing(2);
    for (Label* label : {new Label(name, Tone::Muted), figure.value, figure.note}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // or the columns would jitter as digits come
        column->addWidget(label);
    }
    row->addLayout(column, stretch);
    return figure;
}

void Headline::Figure::set(const std::optional<std::string>& text, const QString& noteText) const
{
    value->setText(qt(text.value_or("–")));
    note->setText(noteText);
}

} // namespace basquin::ui
