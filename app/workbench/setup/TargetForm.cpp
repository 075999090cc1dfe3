#include "setup/TargetForm.h"

#include "campaign/Demo.h"
#include "setup/AttachDialog.h"
#include "setup/Consent.h"
#include "setup/FieldLabel.h"
#include "setup/SettingFields.h"
#include "widgets/Label.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace basquin::ui {
namespace {

constexpr const char* fixedShopOption = "-Dshop.fixed=true";

bool isPlainDemo(const TomcatSettings& tomcat)
{
    const JavaSettings& java = tomcat.java;
    return tomcat.application == demoApplication() && tomcat.contextPath.empty() && tomcat.includes.empty()
        && !tomcat.major && java.classPath.empty() && java.environment.empty() && java.nativeAgent
        && (java.options.empty() || java.options == std::vector<std::string>{fixedShopOption});
}

} // namespace

TargetForm::TargetForm(SettingFields& fields)
    : m_fields(fields)
    , m_source(new QComboBox)
    , m_fixed(new QCheckBox(tr("Fixed version")))
{
    m_source->setAccessibleName(tr("Target"));
    m_source->addItems({tr("Demo shop"), tr("WAR or Spring Boot jar"), tr("Running server")});
    const QList<QWidget*> pages{makeDemoFields(), makeWarFields(), makeUrlFields()};
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_source);
    for (QWidget* page : pages)
        layout->addWidget(page);

    connect(m_source, &QComboBox::currentIndexChanged, this, [this, pages](int chosen) {
        for (QWidget* page : pages)
            page->setVisible(page == pages[chosen]);
        emit changed();
    });
    connect(m_source, &QComboBox::activated, this, [this] { emit sourceChosen(source()); });
    connect(m_fixed, &QCheckBox::toggled, this, &TargetForm::changed);
    choose({});
}

TargetForm::Source TargetForm::source() const
{
    return static_cast<Source>(m_source->currentIndex());
}

void TargetForm::setDemoFixed(bool fixed)
{
    m_fixed->setChecked(fixed);
}

std::set<Setting::Section> TargetForm::hiddenSections() const
{
    if (source() == Source::Demo)
        return {Setting::Section::Server, Setting::Section::Launch};
    return {source() == Source::War ? Setting::Section::Server : Setting::Section::Launch};
}

TargetSettings TargetForm::chosen() const
{
    if (source() == Source::Demo) {
        TargetSettings demo = demoSettings().target;
        if (m_fixed->isChecked())
            demo.tomcat.java.options = {fixedShopOption};
        return demo;
    }
    TargetSettings target = m_fields.project().explore.target;
    if (source() == Source::War)
        return {.tomcat = target.tomcat};
    target.tomcat = {};
    return target;
}

Result<TargetSettings> TargetForm::settings() const
{
    if (const auto problem = m_fields.problem(hiddenSections()))
        return *problem;
    const TargetSettings target = chosen();
    if (!target.url.empty() || !target.tomcat.application.empty())
        return target;
    return Problem{ExitCode::BadInput,
                   source() == Source::War ? "choose a WAR or a Spring Boot jar, or the folder that it unpacks to"
                                           : "enter the server’s URL"};
}

TargetSettings TargetForm::choose(const TargetSettings& target)
{
    const bool demo = isPlainDemo(target.tomcat);
    m_fixed->setChecked(demo && !target.tomcat.java.options.empty());
    m_source->setCurrentIndex(static_cast<int>(demo ? Source::Demo : target.url.empty() ? Source::War : Source::Url));
    markSaved();
    return demo ? TargetSettings() : target;
}

bool TargetForm::isSwitched() const
{
    return m_saved != std::pair(source(), m_fixed->isChecked());
}

void TargetForm::markSaved()
{
    m_saved = {source(), m_fixed->isChecked()};
}

QWidget* TargetForm::makeDemoFields()
{
    m_fixed->setAccessibleName(m_fixed->text());
    m_fixed->setToolTip(tr("Runs the shop with its planted faults corrected."));
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(makeHint(
        tr("A small web shop with a login, guarded forms and a few planted faults. It runs on this machine.")));
    column->addWidget(m_fixed);
    return page;
}

QWidget* TargetForm::makeWarFields()
{
    auto* war = qobject_cast<QLineEdit*>(m_fields.make("target.war"));
    war->setPlaceholderText("app.war or app.jar");
    auto* browse = new QToolButton;
    browse->setText("…");
    browse->setAccessibleName(tr("Browse"));
    browse->setPopupMode(QToolButton::InstantPopup);
    browse->setMenu(new QMenu(browse));
    const auto use = [war](const QString& path) {
        if (!path.isEmpty())
            war->setText(path);
    };
    browse->menu()->addAction(tr("WAR or Jar File…"), this, [this, war, use] {
        use(QFileDialog::getOpenFileName(this, tr("Choose an Application"), war->text(),
                                         tr("Applications (*.war *.jar);;All files (*)")));
    });
    browse->menu()->addAction(tr("Unpacked Folder…"), this, [this, war, use] {
        use(QFileDialog::getExistingDirectory(this, tr("Choose the Folder That Holds WEB-INF or BOOT-INF"),
                                              war->text()));
    });

    auto* application = new QHBoxLayout;
    application->addWidget(war);
    application->addWidget(browse);
    auto* page = new QWidget;
    QFormLayout* form = makeFieldRows(page);
    form->addRow(makeFieldLabel(war->accessibleName()), application);
    for (const char* key : {"target.context", "target.include", "target.jvm", "target.classpath", "target.env"})
        m_fields.addRow(*form, key);
    form->addRow(m_fields.makeRest(tr("More"), {Setting::Section::Launch}));
    return page;
}

QWidget* TargetForm::makeUrlFields()
{
    auto* url = qobject_cast<QLineEdit*>(m_fields.make("target.url"));
    url->setPlaceholderText("http://localhost:8080/app");
    Label* warning = makeHint();
    warning->setTone(Tone::Warning);
    auto* page = new QWidget;
    QFormLayout* form = makeFieldRows(page);
    auto* attach = new QPushButton(tr("Attach…"));
    attach->setToolTip(tr("Put the valve into a Tomcat that runs on this machine."));
    connect(attach, &QPushButton::clicked, this, [this, url] {
        if (AttachDialog dialog(this); dialog.exec() == QDialog::Accepted)
            url->setText(dialog.url());
    });
    auto* address = new QHBoxLayout;
    address->addWidget(url);
    address->addWidget(attach);
    form->addRow(makeFieldLabel(url->accessibleName()), address);
    m_fields.addRow(*form, "target.ca");
    form->addRow(m_fields.makeRest(tr("More"), {Setting::Section::Server}));
    form->addRow(warning);
    form->addRow(makeHint(tr("Explore needs Basquin’s valve there, and the same token as this machine has. Load and "
                             "trials work without, and then measure nothing inside the JVM.")));
    warning->hide();
    connect(&m_fields, &SettingFields::changed, warning, [this, warning] {
        warning->setText(plainHttpWarning(remoteOrigins(m_fields.project().explore.target)));
        warning->setVisible(!warning->text().isEmpty());
    });
    return page;
}

} // namespace basquin::ui
