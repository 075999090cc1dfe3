#include "tryit/ExchangeView.h"

#include "grammar/Encoding.h"
#include "http/Charset.h"
#include "results/DetailParts.h"
#include "tryit/MessageView.h"
#include "tryit/TrialWords.h"
#include "widgets/Label.h"
#include "widgets/PageView.h"
#include "widgets/PlainText.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace basquin::ui {
namespace {

constexpr size_t maxValueBytes = 200;
constexpr size_t maxPageBytes = 256 << 10;

QWidget* withFooter(QWidget* content, const QList<QWidget*>& footer, QWidget* stretching)
{
    auto* tab = new QWidget;
    auto* column = new QVBoxLayout(tab);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(content, 1);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 5, 6, 5);
    row->setSpacing(8);
    for (QWidget* widget : footer)
        row->addWidget(widget, widget == stretching ? 1 : 0);
    stretching->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    column->addLayout(row);
    return tab;
}

std::string headOf(const Response& response)
{
    std::string head = "HTTP " + std::to_string(response.status) + "\n";
    for (const auto& [name, value] : response.headers)
        head += name + ": " + value + "\n";
    return head + "\n";
}

} // namespace

ExchangeView::ExchangeView()
    : m_account(new StyledText("What happened"))
    , m_request(new MessageView("Request as sent"))
    , m_response(new MessageView("Response as received"))
    , m_page(new PageView(tr("Rendered page")))
{
    addEvidenceTab(*this, m_account, tr("What Happened"));
    addEvidenceTab(*this, makeRequestTab(), tr("Request"));
    addEvidenceTab(*this, makeResponseTab(), tr("Response"));
    addEvidenceTab(*this, makeFieldsTab(), {});
    addEvidenceTab(*this, m_page, tr("Page"));
    setTabToolTip(4, tr("The response laid out as a page. Nothing is fetched or run."));
}

QWidget* ExchangeView::makeRequestTab()
{
    m_reveal = new QCheckBox(tr("Show the environment’s values"));
    connect(m_reveal, &QCheckBox::toggled, this, &ExchangeView::showAccount);
    connect(m_reveal, &QCheckBox::toggled, this, &ExchangeView::showRequest);
    return withFooter(m_request, {m_reveal}, m_reveal);
}

QWidget* ExchangeView::makeResponseTab()
{
    auto* find = new QLineEdit;
    find->setAccessibleName(tr("Find in the response"));
    find->setPlaceholderText(tr("Find"));
    auto* capture = new QPushButton(tr("Capture Selection"));
    const QString usualHint = tr("Select a value to capture it.");
    m_hint = new Label(usualHint, Tone::Muted);

    const auto search = [this, find](size_t skip) {
        if (!m_response->findFrom(m_response->selectionStart() + skip, find->text().toStdString()))
            m_hint->setText(tr("Not in this response."));
    };
    connect(find, &QLineEdit::textChanged, this, [search] { search(0); });
    connect(find, &QLineEdit::returnPressed, this, [search] { search(1); });
    connect(m_response, &MessageView::selectionChanged, this, [this, capture, usualHint] {
        capture->setEnabled(!m_response->selection().empty());
        m_hint->setText(usualHint);
    });
    connect(capture, &QPushButton::clicked, this, &ExchangeView::captureSelection);
    return withFooter(m_response, {find, m_hint, capture}, m_hint);
}

QWidget* ExchangeView::makeFieldsTab()
{
    m_fields = new QTreeWidget;
    m_fields->setAccessibleName(tr("Fields"));
    m_fields->setHeaderLabels({tr("Form or field"), tr("Value")});
    m_fields->setFrameShape(QFrame::NoFrame);
    m_fields->setRootIsDecorated(false);
    m_fields->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    auto* capture = new QPushButton(tr("Capture Field"));
    const auto chooseCurrent = [this] {
        if (const QTreeWidgetItem* item = m_fields->currentItem())
            choose(*row().step, row().fields.at(item->data(0, Qt::UserRole).toUInt()));
    };
    connect(capture, &QPushButton::clicked, this, chooseCurrent);
    connect(m_fields, &QTreeWidget::itemActivated, this, chooseCurrent);
    m_submit = new QPushButton(tr("Submit This Form"));
    m_submit->setToolTip(tr("Add the request that a browser would send next, with the form’s hidden fields."));
    auto* hint = new Label({}, Tone::Warning);
    connect(m_fields, &QTreeWidget::currentItemChanged, this, [this, hint] {
        m_submit->setEnabled(chosenForm() != nullptr);
        hint->clear();
    });
    connect(m_submit, &QPushButton::clicked, this, [this, hint] {
        if (const auto next = submissionOfForm(row(), chosenForm()->source))
            emit nextStepChosen(*row().step, *next);
        else
            hint->setText(tr("It leads to another site."));
    });
    return withFooter(m_fields, {hint, capture, m_submit}, hint);
}

const CaptureOffer* ExchangeView::chosenForm() const
{
    const QTreeWidgetItem* item = m_fields->currentItem();
    size_t place = item ? item->data(0, Qt::UserRole).toUInt() : SIZE_MAX;
    while (place < row().fields.size() && row().fields[place].insideForm)
        --place;
    return place < row().fields.size() && row().fields[place].source.starts_with("form:") ? &row().fields[place]
                                                                                          : nullptr;
}

std::string_view ExchangeView::selectedText() const
{
    return m_response->isVisible() && m_response->selectionStart() >= m_response->bodyStart() ? m_response->selection()
                                                                                              : std::string_view();
}

void ExchangeView::display(std::shared_ptr<const Trial> trial, size_t row, const Environment& secrets)
{
    m_trial = std::move(trial);
    m_row = row;
    m_secrets = secrets;
    const auto& exchange = this->row().exchange;
    const bool answered = exchange && exchange->response.status != 0;
    showAccount();
    m_account->scrollToStart();
    showRequest();
    m_response->setMessage(answered ? headOf(exchange->response) : "", answered ? exchange->response.body : "");
    showFields();
    setTabEnabled(1, exchange.has_value());
    setTabEnabled(2, answered);
    const std::string* type = answered ? exchange->response.header("Content-Type") : nullptr;
    const bool isPage = type && contains(lowered(*type), "html") && !exchange->response.body.empty();
    m_page->setPage(isPage ? Charset(exchange->response).decoded(exchange->response.body.substr(0, maxPageBytes)) : "");
    setTabEnabled(4, isPage);
}

std::string ExchangeView::concealed(std::string text) const
{
    if (m_reveal->isChecked())
        return text;
    for (const auto& [name, value] : m_secrets) {
        std::string json;
        appendJsonEscaped(json, value);
        for (const std::string& spelling : {percentEncoded(value), json, value}) {
            if (!spelling.empty())
                replaceAll(text, spelling, "••••••");
        }
    }
    return text;
}

void ExchangeView::showAccount()
{
    QList<Paragraph> account = accountOf(row(), *m_trial);
    for (Paragraph& paragraph : account) {
        if (paragraph.style == Paragraph::Style::Code)
            paragraph.text = qt(concealed(paragraph.text.toStdString()));
    }
    m_account->setParagraphs(account);
}

void ExchangeView::showRequest()
{
    const std::string text = concealed(row().requestText);
    const size_t headEnd = text.find("\r\n\r\n");
    const size_t bodyStart = headEnd == std::string::npos ? text.size() : headEnd + 4;
    m_request->setMessage(text.substr(0, bodyStart), text.substr(bodyStart));
    m_reveal->setVisible(!m_secrets.empty());
}

void ExchangeView::showFields()
{
    const auto& offers = row().fields;
    m_fields->clear();
    for (size_t i = 0; i < offers.size(); ++i) {
        auto* item = new QTreeWidgetItem(m_fields,
                                         {(offers[i].insideForm ? "  " : "") + qt(offers[i].source),
                                          qt(printable(elided(offers[i].value, maxValueBytes)))});
        item->setData(0, Qt::UserRole, static_cast<uint>(i));
        item->setFont(0, codeFont());
    }
    m_fields->setCurrentItem(m_fields->topLevelItem(0));
    setTabText(3,
               offers.empty() ? tr("Forms")
                              : tr("Forms (%1)").arg(std::ranges::count(offers, false, &CaptureOffer::insideForm)));
    setTabEnabled(3, !offers.empty());
}

void ExchangeView::captureSelection()
{
    const Response& response = row().exchange->response;
    const size_t start = m_response->selectionStart();
    if (start < m_response->bodyStart()) {
        const auto line = static_cast<size_t>(
            std::count(m_response->text().begin(), m_response->text().begin() + static_cast<ptrdiff_t>(start), '\n'));
        const bool isHeader = line >= 1 && line <= response.headers.size();
        return choose(*row().step, isHeader ? offerForHeader(response, line - 1) : std::nullopt);
    }
    if (m_adviser.isBusy())
        return;
    m_adviser.run([this, trial = m_trial, chosen = &row(), offset = start - m_response->bodyStart(),
                   length = m_response->selection().size()] {
        return [this, trial, chosen, offer = offerForBody(chosen->exchange->response, offset, length)] {
            choose(*chosen->step, offer);
        };
    });
}

void ExchangeView::choose(const Step& step, const std::optional<CaptureOffer>& offer)
{
    if (offer)
        emit captureChosen(step, *offer);
    else
        m_hint->setText(tr("No capture finds just that. Select one whole value."));
}

} // namespace basquin::ui
