#include "importdialog/RecordDialog.h"

#include "importdialog/DraftPreview.h"
#include "results/Cells.h"
#include "widgets/Card.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"
#include "widgets/Splitter.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

namespace basquin::ui {

RecordDialog::RecordDialog(QWidget* parent, const TargetSettings& target, bool canMerge)
    : QDialog(parent)
    , m_address(makeHeading(tr("Starting the application…")))
    , m_stop(new QPushButton(tr("■ &Stop Recording")))
    , m_requests(new QTreeWidget)
{
    setWindowTitle(tr("Record"));
    resize(1120, 640);
    m_address->setAccessibleName(tr("Recording"));
    m_address->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_stop->setEnabled(false);
    m_stop->setAutoDefault(false);
    m_requests->setAccessibleName(tr("Recorded requests"));
    m_requests->setHeaderLabels({tr("Request"), tr("Status")});
    m_requests->setRootIsDecorated(false);
    m_requests->setFrameShape(QFrame::NoFrame);
    m_requests->header()->setStretchLastSection(false);
    m_requests->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_preview = new DraftPreview(*buttons, canMerge);
    m_preview->showMessage(tr("Not recording yet"), tr("Your browser opens once the application is up."));

    auto* head = new QHBoxLayout;
    head->addWidget(m_address, 1);
    head->addWidget(m_stop);
    auto* column = new QVBoxLayout(this);
    column->addLayout(head);
    column->addWidget(new Splitter("record", Qt::Horizontal, makeCard(m_requests), m_preview, 36), 1);
    column->addWidget(buttons);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &RecordDialog::reject);
    connect(m_stop, &QPushButton::clicked, this, &RecordDialog::stop);
    connect(m_requests, &QTreeWidget::itemChanged, this, &RecordDialog::draft);
    m_listing.callOnTimeout(this, &RecordDialog::listNewRequests);
    m_background.run([this, target] {
        auto started = Recorder::start(target, 0, [this] { return m_closed.load(); });
        if (started)
            m_recorder = std::move(*started);
        return [this, problem = started ? std::nullopt : std::optional(started.problem())] { begin(problem); };
    });
}

RecordDialog::~RecordDialog()
{
    m_closed = true;
    m_background.runAndWait([this] { m_recorder.reset(); });
}

void RecordDialog::reject()
{
    if (m_requests->topLevelItemCount() == 0
        || ask(this, windowTitle(), tr("Discard this recording?"), {QMessageBox::Discard, QMessageBox::Cancel},
               tr("Discard"))
            == QMessageBox::Discard)
        QDialog::reject();
}

void RecordDialog::begin(const std::optional<Problem>& problem)
{
    constexpr int listingMs = 200;
    if (problem) {
        m_address->setText(tr("Not recording"));
        return m_preview->showMessage(tr("The application could not be reached"), asSentence(problem->message));
    }
    const QString url = qt(m_recorder->url());
    m_address->setText(tr("Recording at %1").arg(url));
    m_address->setTone(Tone::Error);
    m_stop->setEnabled(true);
    m_listing.start(listingMs);
    const bool opened = QDesktopServices::openUrl(QUrl(url));
    m_preview->showMessage(opened ? tr("Use the application in your browser") : tr("Open %1 in your browser").arg(url),
                           tr("Log in, and do what the grammar should do. Then stop the recording, and untick what you "
                              "do not want. Passwords are never written to the grammar."));
}

void RecordDialog::listNewRequests()
{
    for (const auto& [request, status] : m_recorder->linesFrom(static_cast<size_t>(m_requests->topLevelItemCount()))) {
        auto* item = new QTreeWidgetItem({oneLine(request, 300), status == 0 ? tr("none") : QString::number(status)});
        item->setCheckState(0, status == 0 || status == 404 ? Qt::Unchecked : Qt::Checked);
        m_requests->addTopLevelItem(item);
        m_requests->scrollToItem(item);
    }
}

void RecordDialog::stop()
{
    m_listing.stop();
    m_stop->hide();
    m_address->setText(tr("Untick what you do not want. A page that another request needs stays in its sequence."));
    m_address->setTone(Tone::Normal);
    m_preview->showMessage(tr("Drafting…"), {});
    m_background.run([this] {
        m_recorder->stop();
        return [this] {
            listNewRequests();
            m_stopped = true;
            draft();
        };
    });
}

void RecordDialog::draft()
{
    m_draftIsStale = m_background.isBusy();
    m_preview->setStale(true);
    if (!m_stopped || m_draftIsStale)
        return;
    std::set<size_t> unwanted;
    for (int row = 0; row < m_requests->topLevelItemCount(); ++row) {
        if (m_requests->topLevelItem(row)->checkState(0) != Qt::Checked)
            unwanted.insert(static_cast<size_t>(row));
    }
    m_background.run([this, unwanted] {
        return [this, drafted = m_recorder->draft(unwanted)] {
            if (m_draftIsStale)
                return draft();
            drafted ? m_preview->showDraft(*drafted)
                    : m_preview->showMessage(tr("No grammar could be drafted"), asSentence(drafted.problem().message));
        };
    });
}

} // namespace basquin::ui
