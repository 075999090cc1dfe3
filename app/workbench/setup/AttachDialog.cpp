#include "setup/AttachDialog.h"

#include "project/SettingsTable.h"
#include "results/Cells.h"
#include "setup/FieldText.h"
#include "target/LocalJvm.h"
#include "widgets/Label.h"
#include "widgets/Panel.h"
#include "widgets/PlainText.h"
#include "widgets/RowsModel.h"
#include "widgets/Table.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace basquin::ui {

AttachDialog::AttachDialog(QWidget* parent)
    : QDialog(parent)
    , m_rows(new RowsModel({{tr("Process"), tr("The JVM’s process id."), 10, true},
                            {tr("Runs"), tr("Its CATALINA_BASE, jar or main class.")}}))
    , m_table(new Table(tr("Running Tomcats"), m_rows, 0, Qt::AscendingOrder))
    , m_panel(new Panel(tr("Your Tomcats on this machine"), m_table))
    , m_includes(new QLineEdit)
    , m_urls(new QComboBox)
    , m_outcome(makeHint(tr("Attaching needs no restart and edits no file. It pauses the JVM for a moment.")))
    , m_refresh(new QPushButton(tr("&Refresh")))
    , m_attach(new QPushButton(tr("&Attach")))
    , m_detach(new QPushButton(tr("&Detach")))
{
    setWindowTitle(tr("Attach"));
    resize(680, 460);
    m_includes->setAccessibleName(tr("Packages"));
    m_includes->setPlaceholderText(tr("Found in the application"));
    m_urls->setAccessibleName(tr("Application"));
    m_urls->setPlaceholderText(tr("Known once attached"));
    m_outcome->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    m_use = buttons->addButton(tr("&Use as Target"), QDialogButtonBox::AcceptRole);
    for (QPushButton* button : {m_refresh, m_attach, m_detach})
        buttons->addButton(button, QDialogButtonBox::ResetRole);
    auto* form = new QFormLayout;
    form->addRow(tr("&Packages"), m_includes);
    form->addRow(tr("App&lication"), m_urls);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_panel, 1);
    column->addLayout(form);
    column->addWidget(m_outcome);
    column->addWidget(buttons);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_refresh, &QPushButton::clicked, this, &AttachDialog::list);
    connect(m_attach, &QPushButton::clicked, this, &AttachDialog::attach);
    connect(m_detach, &QPushButton::clicked, this, &AttachDialog::detach);
    connect(m_table, &Table::selectedChanged, this, &AttachDialog::enableButtons);
    list();
}

QString AttachDialog::url() const
{
    return m_urls->currentText();
}

void AttachDialog::list()
{
    m_background.run([this] {
        return [this, tomcats = listLocalTomcats()] {
            std::vector<Row> rows;
            for (const auto& [pid, name] : tomcats)
                rows.push_back(
                    {std::to_string(pid), {{QString::number(pid), static_cast<double>(pid)}, textCell(name)}});
            m_rows->setRows(std::move(rows));
            m_table->keepOneSelected();
            m_panel->showInstead(tomcats.empty() ? tr("None is running. Another user’s is not listed.") : QString());
            enableButtons();
        };
    });
    enableButtons();
}

void AttachDialog::attach()
{
    const auto includes = itemsIn(m_includes->text(), findSetting("--include")->type);
    m_background.run([this, includes, pid = selectedPid()] {
        return [this, urls = attachValve(pid, includes)] {
            for (const std::string& url : urls ? *urls : std::vector<std::string>())
                m_urls->addItem(oneLine(url));
            m_urls->setCurrentIndex(0);
            conclude(urls ? QString(lateAttachLimits) : asSentence(urls.problem().message), static_cast<bool>(urls));
        };
    });
    begin(tr("Attaching…"));
}

void AttachDialog::detach()
{
    m_background.run([this, pid = selectedPid()] {
        return [this, problem = detachValve(pid)] {
            conclude(problem ? asSentence(problem->message) : tr("The valve has been taken out."), !problem);
        };
    });
    begin(tr("Detaching…"));
}

void AttachDialog::begin(const QString& activity)
{
    m_urls->clear();
    conclude(activity, true);
}

void AttachDialog::conclude(const QString& outcome, bool succeeded)
{
    m_outcome->setText(outcome);
    m_outcome->setTone(succeeded ? Tone::Normal : Tone::Error);
    enableButtons();
}

void AttachDialog::enableButtons()
{
    const bool idle = !m_background.isBusy();
    m_refresh->setEnabled(idle);
    for (QPushButton* button : {m_attach, m_detach})
        button->setEnabled(idle && selectedPid() > 0);
    m_urls->setEnabled(m_urls->count() > 0);
    m_use->setEnabled(m_urls->isEnabled());
    (m_use->isEnabled() ? m_use : m_attach)->setDefault(true);
}

int64_t AttachDialog::selectedPid() const
{
    return qt(m_rows->keyAt(m_table->currentIndex())).toLongLong();
}

} // namespace basquin::ui
