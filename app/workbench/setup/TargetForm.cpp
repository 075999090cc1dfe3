#include "setup/TargetForm.h"

#include "campaign/Demo.h"
#include "setup/AttachDialog.h"
#include "setup/Consent.h"
#include "setup/FieldLabel.h"
#include "setup/FieldValues.h"
#include "widgets/Label.h"
#include "widgets/LinesField.h"
#include "widgets/PlainText.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QProcess>
#include <QPushButton>
#include <QRegularExpression>
#include <QToolButton>

namespace basquin::ui {
namespace {

constexpr const char* fixedShopOption = "-Dshop.fixed=true";

QLineEdit* makeField(const QString& name, const QString& placeholder, const QString& explanation)
{
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    field->setToolTip(plainToolTip(explanation));
    return field;
}

// As QProcess::splitCommand reads them back.
QString commandText(const std::vector<std::string>& words)
{
    static const QRegularExpression space("\\s");
    QStringList quoted;
    for (const std::string& word : words) {
        const QString escaped = qt(word).replace("\"", "\"\"\"");
        quoted << (escaped.contains(space) ? '"' + escaped + '"' : escaped);
    }
    return quoted.join(' ');
}

std::string absolutePath(const QString& typed)
{
    QString path = typed.trimmed();
    if (path.startsWith("~/"))
        path.replace(0, 1, QDir::homePath());
    return path.isEmpty() ? "" : QFileInfo(path).absoluteFilePath().toStdString();
}

} // namespace

TargetForm::TargetForm()
    : m_source(new QComboBox)
    , m_fixed(new QCheckBox(tr("Fixed version")))
    , m_application(makeField(tr("WAR"), "app.war", tr("A WAR, or the folder that it unpacks to. It is not changed.")))
    , m_context(makeField(tr("Context"), "/", tr("The path to deploy it under.")))
    , m_includes(makeField(tr("Packages"), tr("Found in the WAR"),
                           tr("The packages whose coverage counts, separated by spaces.")))
    , m_jvmOptions(makeField(tr("JVM options"), "-Xmx1g",
                             tr("Separated by spaces. Put double quotes around one that holds a space.")))
    , m_classPath(makeField(tr("Class path"), {}, tr("Jars and folders for the JVM, separated by colons.")))
    , m_environment(new LinesField)
    , m_url(makeField(tr("URL"), "http://localhost:8080/app",
                      tr("The grammar’s paths go below this. Separate the URLs of replicas with spaces.")))
    , m_caFile(makeField(tr("CA certificate"), tr("The system’s"), tr("A certificate to trust for HTTPS.")))
{
    m_source->setAccessibleName(tr("Target"));
    m_source->addItems({tr("Demo shop"), tr("WAR or its folder"), tr("Running server")});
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
    for (const QLineEdit* field : findChildren<QLineEdit*>())
        connect(field, &QLineEdit::textChanged, this, &TargetForm::changed);
    connect(m_environment, &QPlainTextEdit::textChanged, this, &TargetForm::changed);
    setSettings({});
}

TargetForm::Source TargetForm::source() const
{
    return static_cast<Source>(m_source->currentIndex());
}

void TargetForm::setDemoFixed(bool fixed)
{
    m_fixed->setChecked(fixed);
}

Result<TargetSettings> TargetForm::settings() const
{
    if (source() == Source::Demo) {
        TargetSettings demo = demoSettings().target;
        if (m_fixed->isChecked())
            demo.tomcat.java.options = {fixedShopOption};
        return demo;
    }
    if (source() == Source::War)
        return warSettings();
    const TargetSettings target = urlSettings();
    if (target.url.empty())
        return Problem{ExitCode::BadInput, "enter the server’s URL"};
    for (const std::string& url : target.urls()) {
        if (const auto origin = parseOrigin(url); !origin)
            return origin.problem();
    }
    return target;
}

TargetSettings TargetForm::urlSettings() const
{
    QStringList urls = m_url->text().simplified().split(' ');
    return {
        .url = urls.takeFirst().toStdString(), .caFile = absolutePath(m_caFile->text()), .moreUrls = toStrings(urls)};
}

void TargetForm::setSettings(const TargetSettings& target)
{
    const JavaSettings& java = target.tomcat.java;
    const bool fixed = java.options == std::vector<std::string>{fixedShopOption};
    const bool demo = target.tomcat.application == demoApplication() && (fixed || java.options.empty())
        && target.tomcat.contextPath.empty();
    m_given = demo ? TargetSettings() : target;
    m_fixed->setChecked(demo && fixed);
    m_url->setText(qt(joined(m_given.urls(), " ")));
    m_caFile->setText(qt(m_given.caFile));
    m_application->setText(qt(m_given.tomcat.application));
    m_context->setText(qt(m_given.tomcat.contextPath));
    m_includes->setText(qt(joined(m_given.tomcat.includes, " ")));
    m_jvmOptions->setText(commandText(m_given.tomcat.java.options));
    m_classPath->setText(qt(joined(m_given.tomcat.java.classPath, ":")));
    QStringList variables;
    for (const auto& [name, value] : m_given.tomcat.java.environment)
        variables << qt(name + "=" + value);
    m_environment->setPlainText(variables.join('\n'));
    m_source->setCurrentIndex(static_cast<int>(demo ? Source::Demo : target.url.empty() ? Source::War : Source::Url));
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
    auto* browse = new QToolButton;
    browse->setText("…");
    browse->setAccessibleName(tr("Browse"));
    browse->setPopupMode(QToolButton::InstantPopup);
    browse->setMenu(new QMenu(browse));
    const auto use = [this](const QString& path) {
        if (!path.isEmpty())
            m_application->setText(path);
    };
    browse->menu()->addAction(tr("WAR File…"), this, [this, use] {
        use(QFileDialog::getOpenFileName(this, tr("Choose a WAR"), m_application->text(),
                                         tr("Web archives (*.war);;All files (*)")));
    });
    browse->menu()->addAction(tr("Unpacked Folder…"), this, [this, use] {
        use(QFileDialog::getExistingDirectory(this, tr("Choose the Folder That Holds WEB-INF"), m_application->text()));
    });
    m_environment->setAccessibleName(tr("Environment"));
    m_environment->setPlaceholderText("NAME=value");
    m_environment->setToolTip(tr("Variables for the JVM, one a line."));
    m_environment->setTabChangesFocus(true);
    m_environment->setFixedHeight(3 * fontMetrics().height() + 10);

    auto* application = new QHBoxLayout;
    application->addWidget(m_application);
    application->addWidget(browse);
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(0, 0, 0, 0);
    form->addRow(makeFieldLabel(m_application->accessibleName()), application);
    for (QWidget* field : QList<QWidget*>{m_context, m_includes, m_jvmOptions, m_classPath, m_environment})
        form->addRow(makeFieldLabel(field->accessibleName()), field);
    return page;
}

QWidget* TargetForm::makeUrlFields()
{
    Label* warning = makeHint();
    warning->setTone(Tone::Warning);
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(0, 0, 0, 0);
    auto* attach = new QPushButton(tr("Attach…"));
    attach->setToolTip(tr("Put the valve into a Tomcat that runs on this machine."));
    connect(attach, &QPushButton::clicked, this, [this] {
        if (AttachDialog dialog(this); dialog.exec() == QDialog::Accepted)
            m_url->setText(dialog.url());
    });
    auto* address = new QHBoxLayout;
    address->addWidget(m_url);
    address->addWidget(attach);
    form->addRow(makeFieldLabel(m_url->accessibleName()), address);
    form->addRow(makeFieldLabel(m_caFile->accessibleName()), m_caFile);
    form->addRow(warning);
    form->addRow(makeHint(tr("Explore needs Basquin’s valve there, and the same token as this machine has. Load and "
                             "trials work without, and then measure nothing inside the JVM.")));
    warning->hide();
    connect(m_url, &QLineEdit::textChanged, warning, [this, warning] {
        warning->setText(plainHttpWarning(remoteOrigins(urlSettings())));
        warning->setVisible(!warning->text().isEmpty());
    });
    return page;
}

Result<TargetSettings> TargetForm::warSettings() const
{
    TargetSettings target{{}, m_given.tomcat};
    target.tomcat.application = absolutePath(m_application->text());
    if (target.tomcat.application.empty())
        return Problem{ExitCode::BadInput, "choose a WAR, or the folder that it unpacks to"};
    target.tomcat.contextPath = m_context->text().trimmed().toStdString();
    target.tomcat.includes = packagesIn(m_includes->text());
    target.tomcat.java.options = toStrings(QProcess::splitCommand(m_jvmOptions->text()));
    target.tomcat.java.classPath.clear();
    for (const QString& entry : m_classPath->text().trimmed().split(':', Qt::SkipEmptyParts))
        target.tomcat.java.classPath.push_back(absolutePath(entry));
    target.tomcat.java.environment.clear();
    for (const std::string& line : toStrings(m_environment->toPlainText().split('\n'))) {
        const auto [name, value] = splitOnce(line, '=');
        if (trimmed(line).empty())
            continue;
        if (trimmed(name).empty() || !contains(line, "="))
            return Problem{ExitCode::BadInput, "write each line of the environment as NAME=value"};
        target.tomcat.java.environment.emplace_back(trimmed(name), value);
    }
    return target;
}

} // namespace basquin::ui
