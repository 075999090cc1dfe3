#include "importdialog/ImportSources.h"

#include "results/DetailParts.h"
#include "widgets/Label.h"
#include "widgets/LinesField.h"
#include "widgets/PlainText.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>

namespace basquin::ui {
namespace {

constexpr size_t maxOriginsOffered = 30;

QSpinBox* makeSpinBox(int least, int most, int value, const QString& suffix)
{
    auto* box = new QSpinBox;
    box->setRange(least, most);
    box->setValue(value);
    box->setSuffix(suffix);
    return box;
}

void addRow(QFormLayout* form, const QString& label, QWidget* field)
{
    field->setAccessibleName(QString(label).remove('&'));
    form->addRow(label, field);
}

} // namespace

ImportSources::ImportSources()
    : m_tabs(new QTabWidget)
    , m_path(new QLineEdit)
    , m_pasted(new LinesField)
    , m_start(new QLineEdit(qt(CrawlOptions().start)))
    , m_pages(makeSpinBox(1, 10000, CrawlOptions().maxPages, " pages"))
    , m_depth(makeSpinBox(0, 100, CrawlOptions().maxDepth, " links"))
    , m_seconds(makeSpinBox(1, 3600, static_cast<int>(CrawlOptions().duration / std::chrono::seconds(1)), " s"))
    , m_crawl(new QPushButton)
    , m_origin(new QComboBox)
    , m_context(new QLineEdit)
{
    setFixedWidth(24 * fontMetrics().height());
    m_tabs->setAccessibleName("Source");
    addEvidenceTab(*m_tabs, makeFilePage(), "&File");
    addEvidenceTab(*m_tabs, makeTextPage(), "&Paste");
    addEvidenceTab(*m_tabs, makeCrawlPage(), "C&rawl");
    QWidget* filters = makeFilters();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_tabs, 1);
    layout->addWidget(filters);

    connect(m_tabs, &QTabWidget::currentChanged, this, [this, filters] {
        filters->setVisible(kind() != Kind::Crawl);
        startAfresh();
    });
    setCrawling(false);
    offerOrigins({});
}

QWidget* ImportSources::makeFilePage()
{
    m_path->setAccessibleName("File");
    m_path->setPlaceholderText("recording.har");
    auto* browse = new QPushButton("&Browse…");
    browse->setAutoDefault(false);
    auto* row = new QHBoxLayout;
    row->addWidget(m_path, 1);
    row->addWidget(browse);

    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addLayout(row);
    const std::initializer_list<std::pair<const char*, const char*>> formats{
        {"A browser's recording",
         "Open the developer tools' Network tab, keep the log across pages, then log in and use the application. Save "
         "all requests as a HAR file."},
        {"OpenAPI 3, Swagger 2 or Postman", "One JSON or YAML file; a collection of version 2.0 or 2.1."},
        {"An access log", "Text or JSON lines, gzipped or not."}};
    for (const auto& [heading, hint] : formats) {
        layout->addSpacing(8);
        layout->addWidget(makeHeading(heading));
        layout->addWidget(makeHint(hint));
    }
    layout->addStretch();
    layout->addWidget(makeHint("Importing contacts no host. Passwords and keys become environment variables."));

    connect(m_path, &QLineEdit::textChanged, this, &ImportSources::startAfresh);
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString path = QFileDialog::getOpenFileName(this, "Import", m_path->text(),
                                                          "Recordings, descriptions and logs (*.har *.json *.jsonl "
                                                          "*.yaml *.yml *.log *.txt *.sh *.gz);;All files (*)");
        if (!path.isEmpty())
            chooseFile(path);
    });
    return page;
}

QWidget* ImportSources::makeTextPage()
{
    m_pasted->setAccessibleName("Pasted text");
    m_pasted->setFont(codeFont());
    m_pasted->setTabChangesFocus(true);
    m_pasted->setPlaceholderText("curl 'http://localhost:8080/search?q=pen'");
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addWidget(makeHint("Paste what “Copy as cURL” gives, for bash or Windows. Nothing in it is run."));
    layout->addWidget(m_pasted, 1);
    connect(m_pasted, &QPlainTextEdit::textChanged, this, &ImportSources::startAfresh);
    return page;
}

QWidget* ImportSources::makeCrawlPage()
{
    auto* form = new QFormLayout;
    addRow(form, "&Start at", m_start);
    addRow(form, "&Most pages", m_pages);
    addRow(form, "&Depth", m_depth);
    addRow(form, "&Time limit", m_seconds);
    m_crawl->setAutoDefault(false);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addWidget(makeHint("Follows the links of the campaign's target and reads its forms. It submits no form, "
                               "follows no logout link and stays below the target's URL."));
    layout->addSpacing(8);
    layout->addLayout(form);
    layout->addWidget(m_crawl, 0, Qt::AlignRight);
    layout->addStretch();
    connect(m_crawl, &QPushButton::clicked, this, &ImportSources::crawlToggled);
    return page;
}

QWidget* ImportSources::makeFilters()
{
    m_origin->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_origin->setToolTip("Requests to any other origin are left out.");
    m_context->setPlaceholderText("None");
    m_context->setToolTip("Taken off every path, as in /shop. Give it when the target's URL ends in it.");
    auto* filters = new QWidget;
    auto* form = new QFormLayout(filters);
    form->setContentsMargins({});
    addRow(form, "&Origin", m_origin);
    addRow(form, "Conte&xt path", m_context);
    connect(m_origin, &QComboBox::activated, this, &ImportSources::changed);
    connect(m_context, &QLineEdit::textChanged, this, &ImportSources::changed);
    return filters;
}

void ImportSources::startAfresh()
{
    offerOrigins({});
    emit changed();
}

ImportSources::Kind ImportSources::kind() const
{
    return static_cast<Kind>(m_tabs->currentIndex());
}

std::string ImportSources::given() const
{
    if (kind() == Kind::File)
        return m_path->text().toStdString();
    // toPlainText() would turn a no-break space into a plain one.
    return m_pasted->document()->toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString();
}

ImportOptions ImportSources::options() const
{
    return {m_origin->currentText().toStdString(), m_context->text().toStdString()};
}

CrawlOptions ImportSources::crawlOptions() const
{
    return {m_start->text().trimmed().toStdString(), m_pages->value(), m_depth->value(),
            std::chrono::seconds(m_seconds->value())};
}

void ImportSources::chooseFile(const QString& path)
{
    m_tabs->setCurrentIndex(static_cast<int>(Kind::File));
    m_path->setText(path);
}

void ImportSources::offerOrigins(const std::vector<std::string>& origins)
{
    const QString chosen = m_origin->currentText();
    m_origin->clear();
    for (size_t i = 0; i < std::min(origins.size(), maxOriginsOffered); ++i)
        m_origin->addItem(qt(origins[i]));
    m_origin->setCurrentText(chosen);
    m_origin->setEnabled(origins.size() > 1);
}

void ImportSources::setCrawling(bool crawling)
{
    m_crawling = crawling;
    m_crawl->setText(crawling ? "Stop Crawling" : "Start Crawling");
}

} // namespace basquin::ui
