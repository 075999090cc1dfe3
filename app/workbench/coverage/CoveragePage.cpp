#include "coverage/CoveragePage.h"

#include "coverage/CoverageTree.h"
#include "grammar/Renderer.h"
#include "model/SummaryDigest.h"
#include "results/Cells.h"
#include "results/DetailParts.h"
#include "source/SourceEdit.h"
#include "source/SourcePane.h"
#include "widgets/EmptyState.h"
#include "widgets/PlainText.h"
#include "widgets/RowsModel.h"
#include "widgets/Splitter.h"
#include "widgets/Table.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTabWidget>

namespace basquin::ui {

namespace {

QList<Column> inputColumns()
{
    return {{CoveragePage::tr("Last request"),
             CoveragePage::tr("An input that reached new code, or cost its route the most.")},
            {CoveragePage::tr("Lines"), CoveragePage::tr("Those that it was first to reach."), 6, true},
            {CoveragePage::tr("Time"), CoveragePage::tr("Of all its requests."), 8, true}};
}

QList<Paragraph> costOfInput(const CorpusItem& input)
{
    QStringList parts{CoveragePage::tr("%1 in the server").arg(qt(millisecondsText(input.latencyMs)))};
    if (input.bytes)
        parts << CoveragePage::tr("%1 allocated").arg(qt(bytesText(static_cast<double>(*input.bytes))));
    if (input.operations > 0)
        parts << CoveragePage::tr("%1 statements and calls").arg(numberText(input.operations));
    return {{CoveragePage::tr("All its requests together: %1.").arg(parts.join(" · "))},
            {CoveragePage::tr("Only a finding keeps its response."), Paragraph::Style::Prose, Tone::Muted}};
}

} // namespace

CoveragePage::CoveragePage(const ShownCampaign& campaign)
    : ResultSection(campaign)
    , m_tree(new CoverageTree)
    , m_inputRows(new RowsModel(inputColumns()))
    , m_inputs(new Table(tr("Kept inputs"), m_inputRows, 1, Qt::DescendingOrder))
    , m_source(new SourcePane(tr("Covered source")))
    , m_account(new StyledText(tr("Reached by")))
    , m_resend(new QPushButton(tr("E&dit and Resend…")))
    , m_empty(new EmptyState)
{
    auto* lists = new QTabWidget;
    addEvidenceTab(*lists, m_tree, tr("Code"));
    addEvidenceTab(*lists, m_inputs, tr("Kept Inputs"));
    auto* input = new Card;
    auto* row = new QHBoxLayout(input);
    row->addWidget(m_account, 1);
    row->addWidget(m_resend, 0, Qt::AlignTop);
    m_content = new Splitter("coverage", Qt::Horizontal, lists,
                             new Splitter("reached", Qt::Vertical, makeCard(m_source), input, 80), 42);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_content);
    layout->addWidget(m_empty);
    setFocusProxy(m_tree);

    connect(m_tree, &QTreeWidget::currentItemChanged, this, &CoveragePage::showRow);
    connect(m_inputs, &Table::selectedChanged, this, &CoveragePage::showInput);
    connect(lists, &QTabWidget::currentChanged, this, [this](int tab) {
        if (tab == 0)
            return showRow();
        m_inputs->keepOneSelected();
        showInput();
    });
    connect(m_source, &SourcePane::lineChosen, this, &CoveragePage::showLine);
    connect(m_source, &SourcePane::folderWanted, this, &CoveragePage::sourceFolderWanted);
    connect(m_resend, &QPushButton::clicked, this, [this] {
        emit resendWanted({m_input->recipe, {}, {}, costOfInput(*m_input)});
    });
}

void CoveragePage::refresh()
{
    const Summary& summary = m_campaign.summary;
    const auto& code = m_campaign.code;
    const bool ready = code && (code->coverage || !code->corpus.empty()) && !isUnderWay(summary);
    m_content->setVisible(ready);
    m_empty->setVisible(!ready);
    if (isUnderWay(summary) || !code)
        m_empty->setMessage(tr("No coverage yet"), tr("It is listed line by line once the campaign has ended."));
    else if (!ready)
        m_empty->setMessage(tr("No coverage"),
                            asSentence(summary.whyNoCoverage ? "it was not measured: " + summary.whyNoCoverage->reason
                                                             : code->coverage.problem().message));
    if (!ready || m_code == code)
        return;
    forget();
    m_code = code;
    listInputs();
    m_tree->display(code->coverage ? &*code->coverage : nullptr);
    showRow();
}

void CoveragePage::forget()
{
    m_tree->display(nullptr);
    m_inputRows->clear();
    describeInput(nullptr, {});
    m_code.reset();
}

void CoveragePage::listInputs()
{
    std::vector<Row> rows;
    for (const CorpusItem& input : m_code->corpus) {
        int64_t lines = 0;
        for (const auto& [file, numbers] : input.reached)
            lines += std::ssize(numbers);
        const Recipe shown = m_code->typedSecrets.concealed(input.recipe);
        rows.push_back({std::to_string(rows.size()),
                        {textCell(shown.steps.empty() ? "" : describe(*shown.steps.back(), shown)),
                         amountCell(lines > 0 || input.newProbes == 0 ? std::optional(lines) : std::nullopt),
                         amountCell(input.latencyMs, Scale::Unit::Milliseconds)}});
    }
    m_inputRows->setRows(std::move(rows));
}

void CoveragePage::showRow()
{
    const CoverageRow* row = m_code ? m_tree->selected() : nullptr;
    if (!row || !m_code->coverage->lines.contains(row->file))
        return;
    m_file = row->file;
    // A class opens at its first gap.
    const auto& lines = m_code->coverage->lines.at(m_file);
    const auto gap = std::ranges::find_if(lines, [](const auto& each) { return each.second.covered == 0; });
    const int line = row->line > 0 ? row->line : (gap == lines.end() ? lines.begin() : gap)->first;
    m_source->display({m_code, {{m_file, line}}, m_campaign.summary.startedAt});
    showLine(line);
}

void CoveragePage::showInput()
{
    if (!m_code || !m_inputs->currentIndex().isValid())
        return;
    const CorpusItem& input = m_code->corpus.at(std::stoul(m_inputRows->keyAt(m_inputs->currentIndex())));
    std::optional<SourcePlace> place;
    if (const auto most =
            std::ranges::max_element(input.reached, {}, [](const auto& each) { return each.second.size(); });
        most != input.reached.end() && !most->second.empty())
        place = {m_file = most->first, *most->second.begin()};
    m_source->display({m_code, place, m_campaign.summary.startedAt});
    describeInput(&input, costOfInput(input).first());
}

void CoveragePage::showLine(int line)
{
    if (!m_code)
        return;
    const LineCoverage* coverage = m_code->coverageOf({m_file, line});
    const CorpusItem* input = m_code->inputReaching({m_file, line});
    const QString text = !coverage ? tr("It holds no code.")
        : input                    ? tr("%1, by:").arg(coverageWords(*coverage))
        : coverage->covered == 0
        ? tr("No request got here. Add one to the grammar, or give an existing one the values that lead here.")
        : tr("%1, but by no kept input: it ran at start-up, under load or in a request that failed.")
              .arg(coverageWords(*coverage));
    describeInput(input,
                  {text, Paragraph::Style::Prose, coverage && coverage->covered == 0 ? Tone::Error : Tone::Muted,
                   tr("Line %1").arg(line)});
}

void CoveragePage::describeInput(const CorpusItem* input, Paragraph lead)
{
    m_input = input;
    QList<Paragraph> account{std::move(lead)};
    for (const std::string& request :
         input ? describe(m_code->typedSecrets.concealed(input->recipe)) : std::vector<std::string>())
        account.append({oneLine(request, 400), Paragraph::Style::Code});
    m_account->setParagraphs(account);
    m_resend->setEnabled(input != nullptr);
}

} // namespace basquin::ui
