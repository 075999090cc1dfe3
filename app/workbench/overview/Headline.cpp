#include "overview/Headline.h"

#include "results/Cells.h"
#include "results/Notices.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"

#include <QBoxLayout>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>

namespace basquin::ui {

// A progress bar, so that assistive tools read it, with a paler part for what starting the application covered.
class CoverageBar : public QProgressBar {
public:
    CoverageBar()
    {
        setRange(0, steps);
        setFixedHeight(8);
        setAccessibleName(tr("Coverage bar"));
        setToolTip(tr("Instructions of the application’s own classes that have run.\nThe paler part had run before the "
                      "first request."));
    }

    void setCoverage(const CoverageSummary& coverage)
    {
        const auto scaled = [&](int64_t count) { return static_cast<int>(count * steps / coverage.total); };
        const int atStart = scaled(coverage.atStart);
        if (std::exchange(m_atStart, atStart) == atStart && value() == scaled(coverage.covered))
            return;
        setValue(scaled(coverage.covered));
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
    static constexpr int steps = 10'000;

    int m_atStart = 0;
};

Headline::Headline()
    : m_barName(new Label(tr("Code reached"), Tone::Muted))
    , m_bar(new CoverageBar)
    , m_whyUnmeasured(makeHint())
    , m_loadTest(new QPushButton(tr("Load-Test This Corpus")))
{
    auto* row = new QHBoxLayout;
    m_faults = addFigure(row, tr("Faults"), 4);
    m_coverage = addFigure(row, tr("Coverage"), 5);
    m_throughput = addFigure(row, tr("Throughput"), 5);
    m_requests = addFigure(row, tr("Requests"), 4);
    m_latency = addFigure(row, tr("Latency, p99"), 5);
    m_errors = addFigure(row, tr("Errors"), 4);
    m_refused = addFigure(row, tr("Refused writes"), 5);
    m_corpus = addFigure(row, tr("Kept inputs"), 3);
    m_elapsed = addFigure(row, tr("Elapsed"), 3);
    m_loadTest->setAccessibleName(m_loadTest->text());
    m_loadTest->setToolTip(tr("Send the inputs that this campaign kept, from many users at once."));
    m_loadTest->setMinimumWidth(m_loadTest->sizeHint().width() + 16);
    connect(m_loadTest, &QPushButton::clicked, this, &Headline::loadTestWanted);

    auto* footer = new QHBoxLayout(m_footer);
    footer->setContentsMargins(0, 0, 0, 0);
    footer->setSpacing(16);
    footer->addWidget(m_barName);
    footer->addWidget(m_bar, 1);
    footer->addWidget(m_whyUnmeasured, 1);
    footer->addWidget(m_loadTest);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 10, 12, 10);
    layout->setSpacing(6);
    layout->addLayout(row);
    layout->addWidget(m_footer);
}

void Headline::display(const Summary& summary, const std::vector<Fault>& faults)
{
    const bool isLoad = summary.mode == CampaignMode::Load;
    for (QWidget* widget : {m_coverage.box, m_requests.box, m_corpus.box, m_footer})
        widget->setHidden(isLoad);
    for (QWidget* widget : {m_throughput.box, m_errors.box, m_refused.box})
        widget->setHidden(!isLoad);
    m_loadTest->setHidden(summary.mode != CampaignMode::Explore || isUnderWay(summary) || summary.corpusSize == 0);

    const QString rate = summary.elapsedSeconds > 0
        ? Scale().textOf(static_cast<double>(summary.requests) / summary.elapsedSeconds)
        : QString();
    displayFaults(faults);
    if (isLoad) {
        displayLoad(summary, rate);
    } else {
        displayCoverage(summary);
        m_requests.set(numberText(summary.requests), rate.isEmpty() ? rate : tr("%1 a second").arg(rate));
        m_corpus.set(numberText(summary.corpusSize), tr("new or costly"));
    }
    const Scale time{Scale::Unit::Milliseconds};
    if (const auto& latency = summary.latencyMs)
        m_latency.set(time.textOf(latency->p99),
                      tr("p50 %1 · max %2").arg(time.textOf(latency->p50), time.textOf(latency->max)));
    else
        m_latency.set({}, tr("not measured"));
    m_elapsed.set(clockText(summary.elapsedSeconds),
                  summary.state == CampaignState::Triage ? tr("confirming") : qt(nameOf(summary.state)));
}

void Headline::displayFaults(const std::vector<Fault>& faults)
{
    const int64_t failing = std::ranges::count_if(faults, &Fault::failsRun);
    const int64_t known = std::ranges::count_if(faults, &Fault::isKnown);
    const QString note = known > 0 ? tr("%1 failing, %2 known").arg(numberText(failing), numberText(known))
                                   : tr("%1 failing the run").arg(numberText(failing));
    m_faults.set(numberText(std::ssize(faults)), faults.empty() ? QString() : note,
                 failing > 0 ? Tone::Error : Tone::Normal);
}

void Headline::displayLoad(const Summary& summary, const QString& rate)
{
    const LoadSummary load = summary.load.value_or(LoadSummary());
    const QString pace = load.rate
        ? tr("of %1/s asked for").arg(Scale().textOf(*load.rate))
        : (load.limit ? tr("over steps of up to %1") : tr("from %1")).arg(qt(counted(load.concurrency, "user")));
    m_throughput.set(rate.isEmpty() ? rate : tr("%1/s").arg(rate), summary.load ? pace : QString(),
                     load.rateHeld.value_or(true) ? Tone::Normal : Tone::Warning);

    const int64_t errors = errorsIn(summary.statuses, summary.failures);
    m_errors.set(summary.requests > 0 ? shareText(errors, summary.requests) : QString(),
                 tr("%1 of %2").arg(numberText(errors), numberText(summary.requests)),
                 errors > 0 ? Tone::Error : Tone::Normal);

    const WriteCounts& writes = summary.writes;
    if (const int64_t judged = writes.accepted + writes.refused; judged > 0)
        m_refused.set(shareText(writes.refused, judged),
                      (writes.guessed ? tr("%1 of %2, probably") : tr("%1 of %2"))
                          .arg(numberText(writes.refused), numberText(judged)),
                      writes.refused > 0 ? Tone::Error : Tone::Normal);
    else
        m_refused.set({}, writes.unknown > 0 ? tr("outcomes unknown") : tr("no writes"));
}

void Headline::displayCoverage(const Summary& summary)
{
    const bool measured = summary.coverage && summary.coverage->total > 0;
    const auto& whyNone = summary.whyNoCoverage;
    const bool awaited = !measured && !whyNone && isUnderWay(summary);
    m_bar->setHidden(!measured && !awaited);
    m_barName->setHidden(m_bar->isHidden());
    m_whyUnmeasured->setHidden(measured || awaited);
    if (measured) {
        m_bar->setCoverage(*summary.coverage);
        m_barName->setText(tr("Code reached, %1 of it by start-up")
                               .arg(shareText(summary.coverage->atStart, summary.coverage->covered)));
        return m_coverage.set(shareText(summary.coverage->covered, summary.coverage->total),
                              tr("%1 of %2 instructions")
                                  .arg(numberText(summary.coverage->covered), numberText(summary.coverage->total)));
    }
    m_bar->reset();
    m_coverage.set({}, awaited ? tr("not measured yet") : tr("not measured"));
    m_whyUnmeasured->setText(
        tr("Coverage was not measured: %1.").arg(whyNone ? qt(whyNone->reason) : tr("the target reported none")));
}

Headline::Figure Headline::addFigure(QBoxLayout* row, const QString& name, int stretch)
{
    const Figure figure{new QWidget, new Label, new Label({}, Tone::Muted)};
    figure.value->setAccessibleName(name);
    figure.value->setFont(scaledFont(2, QFont::Bold));
    auto* column = new QVBoxLayout(figure.box);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(1);
    for (Label* label : {new Label(name, Tone::Muted), figure.value, figure.note}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // or the columns would jitter as digits come
        column->addWidget(label);
    }
    row->addWidget(figure.box, stretch);
    return figure;
}

void Headline::Figure::set(const QString& text, const QString& noteText, Tone tone) const
{
    value->setText(text.isEmpty() ? "–" : text);
    value->setTone(tone);
    note->setText(noteText);
}

} // namespace basquin::ui
