#include "editor/GrammarPage.h"

#include "editor/CampaignFeedback.h"
#include "editor/DiskNotice.h"
#include "editor/EditMenu.h"
#include "editor/EditorTabs.h"
#include "editor/FindBar.h"
#include "editor/GrammarEdit.h"
#include "editor/GrammarInsight.h"
#include "grammar/LineEdits.h"
#include "grammar/Merging.h"
#include "widgets/PlainText.h"
#include "widgets/Splitter.h"

#include <QBoxLayout>
#include <QDir>
#include <QPushButton>

namespace basquin::ui {
namespace {

constexpr int typingPauseMs = 80;

} // namespace

GrammarPage::GrammarPage()
    : m_edit(m_tabs->grammar())
    , m_insight(new GrammarInsight)
    , m_feedback(std::make_unique<CampaignFeedback>())
{
    auto* find = new FindBar([this]() -> QPlainTextEdit& { return m_tabs->current(); });
    m_menu = new EditMenu(*this, *m_tabs, *find);
    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(makeToolRow());
    column->addWidget(m_disk);
    column->addWidget(makeCard(m_tabs), 1);
    column->addWidget(find);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(new Splitter("grammar", Qt::Horizontal, left, m_insight, 70));
    setFocusProxy(&m_edit);

    m_edit.completionsAfter = [this](int line, std::string_view start) {
        return completionsFor(*m_parsed, line, start, [this](const std::string& folder) { return entriesOf(folder); });
    };
    m_pause.setSingleShot(true);
    m_pause.setInterval(typingPauseMs);
    m_pause.callOnTimeout(this, &GrammarPage::analyse);
    connect(m_tabs, &EditorTabs::textEdited, &m_pause, qOverload<>(&QTimer::start));
    connect(m_disk, &DiskNotice::filesChanged, this, &GrammarPage::analyse);
    connect(this, &GrammarFiles::replaced, this, &GrammarPage::analyse);
    connect(&m_edit, &QPlainTextEdit::cursorPositionChanged, m_insight, [this] { m_insight->showLine(cursorLine()); });
    connect(&m_edit, &GrammarEdit::routeWanted, this, &GrammarPage::routeWanted);
    connect(m_menu, &EditMenu::trialWanted, this, &GrammarPage::trialWanted);
    connect(m_insight, &GrammarInsight::spanChosen, this, &GrammarPage::goTo);
    connect(m_insight, &GrammarInsight::valueFileChosen, this, &GrammarPage::openValueFile);
    connect(m_insight, &GrammarInsight::fixWanted, m_menu, &EditMenu::offerFixes);
    connect(&m_insight->leads(), &Leads::lineChosen, this, [this](int line) { goTo({line, 1, 0}); });
    connect(&m_insight->leads(), &Leads::addWanted, this, &GrammarPage::addLead);
    startNew();
}

QLayout* GrammarPage::makeToolRow()
{
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& text, const QString& tip, auto signal) {
        auto* button = new QPushButton(text);
        button->setToolTip(tip);
        button->setFocusPolicy(Qt::TabFocus); // the cursor says what to try
        connect(button, &QPushButton::clicked, this, signal);
        row->addWidget(button);
    };
    add(tr("▶ Try It"), tr("Send the route, sequence or login that the cursor is in (Ctrl+Enter)."),
        &GrammarPage::trialWanted);
    row->addStretch(1);
    add(tr("● Record…"), tr("Use the application in your browser, and add what you did (Ctrl+R)."),
        &GrammarPage::recordWanted);
    add(tr("Import…"), tr("Add the routes of a HAR file, an API’s description, a log or a crawl (Ctrl+I)."),
        &GrammarPage::importWanted);
    return row;
}

// The editors signal while they are destroyed, which is after this.
GrammarPage::~GrammarPage()
{
    m_edit.disconnect(m_insight);
    m_tabs->disconnect();
}

QMenu* GrammarPage::menu() const
{
    return m_menu;
}

void GrammarPage::setTrialPane(QWidget* pane)
{
    QWidget* editor = layout()->itemAt(0)->widget();
    layout()->addWidget(new Splitter("trial", Qt::Vertical, editor, pane, 45));
}

int GrammarPage::cursorLine() const
{
    return m_edit.textCursor().blockNumber() + 1;
}

bool GrammarPage::addCapture(const std::string& route, int line, const std::string& name, const std::string& source)
{
    const auto edits = captureEdits(text(), route, line, name, source);
    m_edit.apply(edits.value_or(Edits{}));
    return edits.has_value();
}

bool GrammarPage::declare(const std::string& route, const std::string& destination, bool accepted)
{
    return showDeclaration(declarationEdits(text(), route, destination, accepted));
}

bool GrammarPage::declareSuccess(const std::string& route, const std::string& condition)
{
    return showDeclaration(successEdits(text(), route, condition));
}

bool GrammarPage::showDeclaration(const std::optional<Edits>& edits)
{
    m_edit.apply(edits.value_or(Edits{}));
    if (edits && !edits->empty())
        goTo({edits->back().span.line, 1, 0});
    return edits.has_value();
}

void GrammarPage::apply(const Edits& edits, int line)
{
    m_edit.apply(edits);
    goTo({line, 1, 0});
}

Result<std::string> GrammarPage::merge(const std::string& draft)
{
    const std::string before = text();
    const auto merged = mergeDraft(before, draft);
    if (!merged)
        return merged.problem();
    if (const auto edits = merged->lines.empty() ? std::nullopt : appendingEdits(before, merged->lines))
        apply(*edits, edits->back().span.line + 1);
    return merged->summary;
}

void GrammarPage::addLead(const Lead& lead)
{
    const auto edits = m_feedback->editsAdding(lead, text());
    if (!edits)
        return showProblem(this, tr("Add to the Grammar"),
                           "nothing was added, since the grammar would no longer mean the same; add it by hand");
    m_edit.apply(*edits);
    goTo({edits->back().span.line + 1, 1, 0});
}

void GrammarPage::showCampaign(const Summary& summary, const std::map<std::string, int>& findingsByRoute)
{
    m_feedback->update(summary, findingsByRoute);
    showFeedback();
}

void GrammarPage::showCampaignFolder(const QString& folder)
{
    m_folder = folder;
    if (m_reader.isBusy() || folder.isEmpty())
        return;
    m_reader.run([this, folder] {
        return [this, folder, leads = CampaignFeedback::storedLeads(folder.toStdString())] {
            if (folder != m_folder)
                return showCampaignFolder(m_folder);
            m_feedback->setStoredLeads(leads);
            showFeedback();
        };
    });
}

void GrammarPage::clearCampaign()
{
    m_folder.clear();
    *m_feedback = {};
    showFeedback();
}

std::shared_ptr<const Grammar> GrammarPage::checkedGrammar()
{
    ParsedGrammar parsed = parse();
    const auto error = std::ranges::find(parsed.diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity);
    if (error == parsed.diagnostics.end())
        return std::make_shared<Grammar>(std::move(parsed.grammar));
    analyse(); // a value file may have changed
    goTo(error->span);
    return nullptr;
}

bool GrammarPage::showLine(int line, const GrammarSources& ran)
{
    const QString wanted = qt(ran.text).split('\n').value(line - 1);
    const QStringList lines = qt(text()).split('\n');
    std::optional<int> nearest;
    for (int number = 1; number <= lines.size(); ++number) {
        if (lines[number - 1] == wanted && (!nearest || std::abs(number - line) < std::abs(*nearest - line)))
            nearest = number;
    }
    if (!nearest && !openStored(ran))
        return false;
    goTo({nearest.value_or(line), 1, 0});
    return true;
}

void GrammarPage::showEvent(QShowEvent*)
{
    m_menu->setAvailable(true);
    showFeedback();
}

void GrammarPage::hideEvent(QHideEvent*)
{
    m_menu->setAvailable(false);
}

void GrammarPage::goTo(const Span& span)
{
    m_tabs->setCurrentWidget(&m_edit);
    m_edit.goTo(span);
}

void GrammarPage::analyse()
{
    if (m_parser.isBusy())
        return m_pause.start();
    m_pause.stop();
    m_parser.run([this, from = origin(), edited = m_tabs->edited(), spent = std::move(m_spent)]() mutable {
        spent.reset();
        const auto parsed = std::make_shared<const ParsedGrammar>(from.parse(edited));
        return [this, parsed, headings = headingsOf(*parsed)] {
            m_spent = parsed;
            if (m_pause.isActive())
                return; // superseded by an edit, which has asked for another parse
            std::swap(m_parsed, m_spent);
            m_edit.annotate(parsed->tokens, parsed->diagnostics);
            m_pause.stop(); // new colours are signalled as an edit
            m_insight->display(parsed, headings);
            emit analysed(parsed->hasErrors());
            showFeedback();
            std::vector<std::string> valueFiles;
            for (const Heading& heading : headings) {
                if (heading.kind == Heading::Kind::File)
                    valueFiles.push_back(heading.text);
            }
            m_disk->watch(valueFiles);
        };
    });
}

void GrammarPage::showFeedback()
{
    if (!isVisible())
        return;
    HealthByLine health = m_feedback->healthOf(m_parsed->grammar);
    std::vector<Lead> leads = m_feedback->leadsFor(m_parsed->grammar, health);
    m_insight->showLeadCount(static_cast<int>(std::ranges::count_if(
        leads, [](const Lead& lead) { return lead.kind == Lead::Kind::Flag || lead.canBeAdded(); })));
    m_insight->leads().display(std::move(leads),
                               m_feedback->isEmpty()
                                   ? tr("Run a campaign to see the lines that get nowhere, the parameters that the "
                                        "code reads, and the code that nothing reached.")
                                   : tr("The campaign suggests nothing for this grammar."));
    m_edit.showHealth(std::move(health));
}

std::vector<std::string> GrammarPage::entriesOf(const std::string& folder) const
{
    std::vector<std::string> names;
    if (origin().path.isEmpty())
        return names;
    for (const QFileInfo& entry :
         QDir(origin().pathOf(folder + ".")).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot))
        names.push_back(entry.fileName().toStdString() + (entry.isDir() ? "/" : ""));
    return names;
}

} // namespace basquin::ui
