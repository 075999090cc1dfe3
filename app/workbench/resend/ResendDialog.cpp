#include "resend/ResendDialog.h"

#include "editor/GrammarEdit.h"
#include "grammar/GrammarFile.h"
#include "grammar/RecipeText.h"
#include "tryit/TrialWords.h"
#include "widgets/Label.h"
#include "widgets/Panel.h"
#include "widgets/PlainText.h"
#include "widgets/Splitter.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QShortcut>

namespace basquin::ui {

ResendDialog::ResendDialog(QWidget* parent, const SentInput& input)
    : QDialog(parent)
    , m_before(input.outcome)
    , m_edit(new GrammarEdit)
    , m_verdict(makeHint())
    , m_send(new QPushButton(tr("Send")))
    , m_then(new StyledText(tr("Before")))
    , m_now(new StyledText(tr("Now")))
{
    setWindowTitle(tr("Edit and Resend"));
    resize(parent->size() * 0.88);
    const Steps& steps = input.recipe.steps;
    if (const auto step = std::ranges::find(steps, input.route, &Step::route); step < steps.end() - 1)
        m_step = step - steps.begin();
    m_edit->setAccessibleName(tr("Requests to send"));
    m_edit->setPlainText(qt(standaloneGrammarOf(input.recipe)));
    m_verdict->setAccessibleName(tr("Sending"));
    m_send->setToolTip(tr("To the campaign’s target, with no cookies to begin with (Ctrl+Enter)."));
    m_then->setParagraphs(m_before);
    m_now->setParagraphs({{tr("Nothing has been sent yet."), Paragraph::Style::Prose, Tone::Muted}});
    auto* close = new QPushButton(tr("Close"));
    for (StyledText* text : {m_then, m_now}) {
        text->setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        text->document()->setDocumentMargin(9);
    }

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_verdict, 1);
    buttons->addWidget(m_send);
    buttons->addWidget(close);
    auto* outcomes =
        new Splitter("outcomes", Qt::Horizontal, new Panel(tr("Before"), m_then), new Panel(tr("Now"), m_now), 50);
    auto* column = new QVBoxLayout(this);
    column->addWidget(new Splitter("resend", Qt::Vertical, makeCard(m_edit), outcomes, 30), 1);
    column->addLayout(buttons);

    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_send, &QPushButton::clicked, this, &ResendDialog::send);
    for (const char* keys : {"Ctrl+Return", "Ctrl+Enter"})
        new QShortcut(QKeySequence(keys), this, m_send, &QPushButton::click);
    connect(
        m_edit, &QPlainTextEdit::textChanged, this,
        [this] {
            if (m_edit->text() != m_checked) // colouring is signalled as an edit too
                check();
        },
        Qt::QueuedConnection);
    check();
    m_edit->setFocus();
}

ParsedGrammar ResendDialog::check()
{
    ParsedGrammar parsed = parseGrammarSources({m_checked = m_edit->text(), {}});
    m_edit->annotate(parsed.tokens, parsed.diagnostics);
    const auto error = std::ranges::find(parsed.diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity);
    m_verdict->setTone(parsed.hasErrors() ? Tone::Error : Tone::Muted);
    m_verdict->setText(parsed.hasErrors() ? tr("Line %1: %2").arg(error->span.line).arg(asSentence(error->message))
                                          : tr("Write it as in a grammar. Nothing here is stored."));
    return parsed;
}

void ResendDialog::send()
{
    ParsedGrammar parsed = check();
    if (parsed.hasErrors())
        return;
    const auto grammar = std::make_shared<const Grammar>(std::move(parsed.grammar));
    auto recipe = recipeAtLine(*grammar, m_edit->place().line, ++m_sendings);
    Random random(m_sendings);
    if (!recipe || recipe->steps.empty()) // the cursor is on a rule, or in the login
        recipe = drawRecipe(*grammar, grammar->entries.front(), random);
    emit sendWanted(grammar, *recipe);
}

void ResendDialog::showSending()
{
    m_send->setEnabled(false);
    m_verdict->setText(tr("Sending…"));
}

// The first request of the step that matters, unless something went wrong before it.
const TrialRow& ResendDialog::rowToShow(const Trial& trial) const
{
    const Steps& steps = trial.recipe.steps;
    const Step* step = steps.at(std::min(m_step.value_or(SIZE_MAX), steps.size() - 1)).get();
    const auto row = std::ranges::find(trial.rows, step, &TrialRow::step);
    return row != trial.rows.end() && row->exchange ? *row : trial.rows.at(mostTellingRow(trial));
}

void ResendDialog::display(const Result<std::shared_ptr<const Trial>>& trial)
{
    using Style = Paragraph::Style;
    m_send->setEnabled(true);
    const bool sent = trial && !(*trial)->rows.empty();
    const Remark verdict = sent
        ? verdictOn(**trial)
        : Remark{trial ? tr("There was nothing to send.") : asSentence(trial.problem().message), Tone::Error};
    m_verdict->setText(verdict.text);
    m_verdict->setTone(verdict.tone);
    if (!sent)
        return;
    const TrialRow& row = rowToShow(**trial);
    if (!row.exchange)
        return m_now->setParagraphs(accountOf(row, **trial));

    const QList<Paragraph> cost = costOf(row, **trial);
    const Paragraph request{qt(printable(elided(describe(*row.step, (*trial)->recipe), 300))), Style::StrongCode};
    if (!m_lastSent.isEmpty())
        m_then->setParagraphs(m_lastSent + QList<Paragraph>{{tr("In the campaign"), Style::Heading}} + m_before);
    const Response& response = row.exchange->response;
    const Paragraph answer{response.failure ? remarkOn(row).text : tr("It answered %1.").arg(response.status),
                           Style::Prose, remarkOn(row).tone};
    m_lastSent = {request, answer, cost.first()};
    m_now->setParagraphs(QList{request, answer} + cost
                         + QList<Paragraph>{{tr("Response"), Style::Heading}, {qt(row.excerpt), Style::Code}});
    m_now->scrollToStart();
}

} // namespace basquin::ui
