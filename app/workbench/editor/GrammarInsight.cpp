#include "editor/GrammarInsight.h"

#include "editor/Leads.h"
#include "grammar/Expansion.h"
#include "grammar/Renderer.h"
#include "results/DetailParts.h"
#include "widgets/Card.h"
#include "widgets/PlainText.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>
#include <QScrollBar>
#include <QStringListModel>
#include <QTabWidget>

namespace basquin::ui {
namespace {

constexpr size_t sampledInputs = 12;
constexpr size_t maxLines = 60;
constexpr size_t maxSampleBytes = 200;
constexpr int maxListed = 200;
enum InsightTab { PreviewTab, OutlineTab, LeadsTab };

std::vector<std::vector<std::string>> sampleOf(const ParsedGrammar& parsed, uint64_t seed)
{
    std::vector<std::vector<std::string>> sample;
    Sampler sampler(parsed.grammar, seed);
    while (sample.size() < sampledInputs && !parsed.hasErrors() && !parsed.grammar.entries.empty())
        sample.push_back(describe(sampler.next()));
    return sample;
}

} // namespace

GrammarInsight::GrammarInsight()
    : m_tabs(new QTabWidget)
    , m_subject(new Label({}, Tone::Muted))
    , m_outlineModel(new QStringListModel(this))
    , m_outline(new QListView)
    , m_leads(new Leads)
    , m_verdict(makeHeading({}))
    , m_fix(new QPushButton(tr("Quick Fix")))
    , m_list(new QListWidget)
{
    m_list->setAccessibleName(tr("Mistakes"));
    m_list->setWordWrap(true);
    m_list->setSpacing(3);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setResizeMode(QListView::Adjust);
    m_outline->setAccessibleName(tr("Outline"));
    m_outline->setModel(m_outlineModel);
    m_outline->setUniformItemSizes(true);
    m_outline->setEditTriggers(QListView::NoEditTriggers);
    m_outline->setFont(codeFont());
    m_outline->setSpacing(1);
    for (QListView* list : std::initializer_list<QListView*>{m_list, m_outline}) {
        list->setFrameShape(QFrame::NoFrame);
        list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }
    for (const auto chosen : {&QListView::clicked, &QListView::activated}) {
        connect(m_list, chosen, this, [this](const QModelIndex& index) {
            emit spanChosen(m_parsed->diagnostics.at(static_cast<size_t>(index.row())).span);
        });
        connect(m_outline, chosen, this, [this](const QModelIndex& index) {
            const Heading heading = m_headings.at(static_cast<size_t>(index.row()));
            if (heading.kind == Heading::Kind::File)
                emit valueFileChosen(heading.text);
            else
                emit spanChosen({heading.line, 1, 0});
        });
    }
    m_fix->setToolTip(tr("Alt+Enter"));
    connect(m_fix, &QPushButton::clicked, this, &GrammarInsight::fixWanted);

    m_tabs->setAccessibleName(tr("About the grammar"));
    addEvidenceTab(*m_tabs, makePreview(), tr("Preview"));
    addEvidenceTab(*m_tabs, m_outline, tr("Outline"));
    addEvidenceTab(*m_tabs, m_leads, tr("Leads"));
    auto* verdict = new QHBoxLayout;
    verdict->addWidget(m_verdict, 1);
    verdict->addWidget(m_fix);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_tabs, 3);
    layout->addLayout(verdict);
    layout->addWidget(makeCard(m_list), 2);
}

QWidget* GrammarInsight::makePreview()
{
    m_sample->setWordWrapMode(QTextOption::WrapAnywhere);
    m_subject->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* another = new QPushButton(tr("Resample"));
    connect(another, &QPushButton::clicked, this, [this] {
        ++m_seed;
        showPreview();
    });
    auto* title = new QHBoxLayout;
    title->setContentsMargins(4, 4, 4, 0);
    title->addWidget(m_subject, 1);
    title->addWidget(another);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(title);
    layout->addWidget(m_sample, 1);
    return page;
}

void GrammarInsight::display(std::shared_ptr<const ParsedGrammar> parsed, std::vector<Heading> headings)
{
    m_parsed = std::move(parsed);
    showOutline(std::move(headings));
    showPreview();
    showMistakes();
}

void GrammarInsight::showLine(int line)
{
    if (std::exchange(m_line, line) != line)
        showPreview();
}

void GrammarInsight::showLeadCount(int count)
{
    m_tabs->setTabText(LeadsTab, count > 0 ? tr("Leads (%1)").arg(count) : tr("Leads"));
}

void GrammarInsight::showPreview()
{
    auto [subject, examples] = expansionOf(*m_parsed, m_line, m_seed, sampledInputs);
    m_subject->setText(examples.empty()      ? tr("The whole grammar")
                           : subject.empty() ? tr("Line %1").arg(m_line)
                                             : qt(printable(elided(subject, 60))));
    if (examples.empty())
        examples = sampleOf(*m_parsed, m_seed);
    QList<Paragraph> lines;
    for (const auto& example : examples) {
        QString indent;
        for (size_t i = 0; i < example.size() && static_cast<size_t>(lines.size()) < maxLines; ++i) {
            const QString text = qt(printable(elided(example[i], maxSampleBytes)));
            lines.append({std::exchange(indent, "→ ") + (text.isEmpty() ? tr("(empty)") : text), Paragraph::Style::Code,
                          text.isEmpty() ? Tone::Muted : Tone::Normal});
        }
    }
    if (lines.isEmpty())
        lines.append({tr("Requests appear here once the grammar has a route and no errors."), Paragraph::Style::Prose,
                      Tone::Muted});
    m_sample->setParagraphs(lines);
}

void GrammarInsight::showOutline(std::vector<Heading> headings)
{
    m_headings = std::move(headings);
    QStringList titles;
    for (const auto& [kind, text, line] : m_headings)
        titles << (kind == Heading::Kind::File       ? "  @"
                       : kind == Heading::Kind::Step ? "  "
                                                     : "")
                + qt(printable(elided(text, 120)));
    if (titles == m_outlineModel->stringList())
        return;
    const int scrolled = m_outline->verticalScrollBar()->value();
    m_outlineModel->setStringList(titles);
    m_outline->verticalScrollBar()->setValue(scrolled);
}

void GrammarInsight::showMistakes()
{
    const auto& diagnostics = m_parsed->diagnostics;
    m_list->clear();
    int64_t errors = 0;
    for (const auto& [severity, span, message] : diagnostics) {
        const bool isError = severity == Diagnostic::Severity::Error;
        errors += isError ? 1 : 0;
        if (m_list->count() < maxListed)
            m_list->addItem((isError ? tr("Error on line %1\n") : tr("Warning on line %1\n")).arg(span.line)
                            + asSentence(message));
    }
    m_list->parentWidget()->setVisible(!diagnostics.empty());
    m_fix->setVisible(!diagnostics.empty());

    const int64_t warnings = std::ssize(diagnostics) - errors;
    std::vector<std::string> counts{errors > 0 ? counted(errors, "error") : "No errors"};
    if (warnings > 0)
        counts.push_back(counted(warnings, "warning"));
    m_verdict->setText(qt(joined(counts, ", ")));
    m_verdict->setTone(errors > 0 ? Tone::Error : warnings > 0 ? Tone::Warning : Tone::Good);
}

} // namespace basquin::ui
