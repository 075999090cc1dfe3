#include "editor/GrammarInsight.h"

#include "grammar/Renderer.h"
#include "widgets/Card.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>

namespace basquin::ui {
namespace {

constexpr int sampledInputs = 20;
constexpr size_t maxRequestBytes = 200;
constexpr int maxListed = 200;

} // namespace

QList<Paragraph> sampleRequests(const ParsedGrammar& parsed, uint64_t seed)
{
    if (parsed.hasErrors() || parsed.grammar.entries.empty())
        return {{QObject::tr("Requests appear here once the grammar has a route and no errors."),
                 Paragraph::Style::Prose, Tone::Muted}};
    QList<Paragraph> sample;
    Sampler sampler(parsed.grammar, seed);
    for (int i = 0; i < sampledInputs; ++i) {
        QString indent;
        for (const std::string& request : describe(sampler.next()))
            sample.append({std::exchange(indent, "→ ") + qt(printable(elided(request, maxRequestBytes))),
                           Paragraph::Style::Code});
    }
    return sample;
}

GrammarInsight::GrammarInsight()
    : m_verdict(makeHeading({}))
    , m_list(new QListWidget)
{
    m_list->setAccessibleName(tr("Mistakes"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setWordWrap(true);
    m_list->setSpacing(3);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(m_list, chosen, this, [this](QListWidgetItem* item) {
            emit spanChosen(m_diagnostics.at(static_cast<size_t>(m_list->row(item))).span);
        });
    m_sample->setWordWrapMode(QTextOption::WrapAnywhere);
    auto* another = new QPushButton(tr("Resample"));
    connect(another, &QPushButton::clicked, this, &GrammarInsight::anotherSampleWanted);

    auto* sampleTitle = new QHBoxLayout;
    sampleTitle->addWidget(makeHeading(tr("Sample requests")), 1);
    sampleTitle->addWidget(another);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(sampleTitle);
    layout->addWidget(makeCard(m_sample), 3);
    layout->addSpacing(4);
    layout->addWidget(m_verdict);
    layout->addWidget(makeCard(m_list), 2);
}

void GrammarInsight::display(const ParsedGrammar& parsed, const QList<Paragraph>& sample)
{
    m_sample->setParagraphs(sample);
    m_diagnostics = parsed.diagnostics;
    m_list->clear();
    int64_t errors = 0;
    for (const auto& [severity, span, message] : m_diagnostics) {
        const bool isError = severity == Diagnostic::Severity::Error;
        errors += isError ? 1 : 0;
        if (m_list->count() < maxListed)
            m_list->addItem((isError ? tr("Error on line %1\n") : tr("Warning on line %1\n")).arg(span.line)
                            + asSentence(message));
    }
    m_list->parentWidget()->setVisible(!m_diagnostics.empty());

    const int64_t warnings = std::ssize(m_diagnostics) - errors;
    std::vector<std::string> counts{errors > 0 ? counted(errors, "error") : "No errors"};
    if (warnings > 0)
        counts.push_back(counted(warnings, "warning"));
    m_verdict->setText(qt(joined(counts, ", ")));
    m_verdict->setTone(errors > 0 ? Tone::Error : warnings > 0 ? Tone::Warning : Tone::Good);
}

} // namespace basquin::ui
