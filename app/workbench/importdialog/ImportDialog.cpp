#include "importdialog/ImportDialog.h"

#include "common/Text.h"
#include "importdialog/DraftPreview.h"
#include "importdialog/ImportSources.h"
#include "widgets/DroppedFile.h"
#include "widgets/PlainText.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QDragEnterEvent>

namespace basquin::ui {
namespace {

constexpr int previewDelayMs = 300;

} // namespace

ImportDialog::ImportDialog(QWidget* parent, std::function<Result<TargetSettings>()> target, bool canMerge)
    : QDialog(parent)
    , m_target(std::move(target))
    , m_sources(new ImportSources)
{
    setWindowTitle("Import a Grammar");
    setAcceptDrops(true);
    resize(1120, 660);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_preview = new DraftPreview(*buttons, canMerge);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(12);
    columns->addWidget(m_sources);
    columns->addWidget(m_preview, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(columns, 1);
    layout->addWidget(buttons);

    m_debounce.setSingleShot(true);
    m_debounce.setInterval(previewDelayMs);
    m_debounce.callOnTimeout(this, &ImportDialog::importSource);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_sources, &ImportSources::changed, this, &ImportDialog::sourceChanged);
    connect(m_sources, &ImportSources::crawlToggled, this, &ImportDialog::toggleCrawl);
    importSource();
}

ImportDialog::~ImportDialog()
{
    m_stop = true;
    m_sources->disconnect(this);
}

void ImportDialog::importFile(const QString& path)
{
    m_sources->chooseFile(path);
    importSource();
}

void ImportDialog::done(int result)
{
    m_stop = true;
    QDialog::done(result);
}

void ImportDialog::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void ImportDialog::dropEvent(QDropEvent* event)
{
    importFile(droppedFile(*event));
}

void ImportDialog::sourceChanged()
{
    ++m_generation;
    m_stop = true;
    m_preview->setStale(true);
    m_debounce.start();
}

void ImportDialog::importSource()
{
    m_debounce.stop();
    const std::string given = m_sources->given();
    const ImportOptions options = m_sources->options();
    if (m_sources->kind() == ImportSources::Kind::Crawl)
        m_preview->showMessage("Nothing crawled yet", "Start the crawl to see the grammar that it drafts.");
    else if (trimmed(given).empty())
        m_preview->showMessage("Nothing to import yet",
                               m_sources->kind() == ImportSources::Kind::File
                                   ? "Choose a file, or drop one on this window."
                                   : "Paste a request to see the grammar for it.");
    else if (m_sources->kind() == ImportSources::Kind::File)
        start([given, options] { return basquin::importFile(given, options); }, "Reading the file…");
    else
        start([given, options] { return importText(given, options); }, {});
}

void ImportDialog::toggleCrawl()
{
    if (m_sources->isCrawling()) {
        m_stop = true;
        return;
    }
    m_debounce.stop();
    const auto target = m_target();
    if (!target)
        return m_preview->showMessage("There is no target to crawl", asSentence(target.problem().message));
    CrawlOptions options = m_sources->crawlOptions();
    options.stopped = [this] { return m_stop.load(); };
    options.onPage = [this, generation = m_generation + 1](int pages, const std::string& page) {
        m_background.post([this, generation, pages, page] {
            if (generation == m_generation)
                m_preview->showMessage(QString("Crawling page %1…").arg(pages), qt(printable(elided(page, 120))));
        });
    };
    m_sources->setCrawling(true);
    start([settings = *target, options] { return crawl(settings, options); },
          target->url.empty() ? "Starting the application…" : "Crawling…");
}

void ImportDialog::start(Job job, const QString& title)
{
    ++m_generation;
    if (!title.isEmpty())
        m_preview->showMessage(title, {});
    m_waiting = std::move(job);
    if (!m_background.isBusy())
        runWaiting();
}

void ImportDialog::runWaiting()
{
    m_stop = false;
    m_background.run([this, job = std::exchange(m_waiting, {}), generation = m_generation] {
        return [this, generation, draft = job()] {
            if (m_waiting)
                return runWaiting();
            m_sources->setCrawling(false);
            if (generation == m_generation)
                draft ? showDraft(*draft)
                      : m_preview->showMessage("No grammar could be drafted", asSentence(draft.problem().message));
        };
    });
}

void ImportDialog::showDraft(const Draft& draft)
{
    m_sources->offerOrigins(draft.origins);
    m_preview->showDraft(draft);
}

} // namespace basquin::ui
