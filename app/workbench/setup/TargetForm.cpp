#include "setup/TargetForm.h"

#include "campaign/Demo.h"
#include "setup/Consent.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QProcess>
#include <QRegularExpression>
#include <QToolButton>

namespace basquin::ui {
namespace {

QLineEdit* makeField(const QString& name, const QString& placeholder, const QString& explanation)
{
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    field->setToolTip(plainToolTip(explanation));
    return field;
}

std::vector<std::string> toStrings(const QStringList& list)
{
    std::vector<std::string> strings;
    for (const QString& item : list)
        strings.push_back(item.toStdString());
    return strings;
}

} // namespace

TargetForm::TargetForm()
    : m_source(new QComboBox)
    , m_application(makeField(tr("WAR"), "app.war", tr("A WAR, or the folder that it unpacks to. It is not changed.")))
    , m_context(makeField(tr("Context"), "/", tr("The path to deploy it under.")))
    , m_includes(makeField(tr("Packages"), tr("Found in the WAR"),
                           tr("The packages whose coverage counts, separated by spaces.")))
    , m_jvmOptions(makeField(tr("JVM options"), "-Xmx1g",
                             tr("Separated by spaces. Put double quotes around one that holds a space.")))
    , m_environment(new QPlainTextEdit)
    , m_url(makeField(tr("URL"), "http://localhost:8080/app", tr("The grammar’s paths go below this.")))
{
    m_source->setAccessibleName(tr("Target"));
    m_source->addItems({tr("Demo shop"), tr("WAR or its folder"), tr("Running server")});
    const QList<QWidget*> pages{
        makeHint(tr("A small web shop with a login, guarded forms and a few planted faults. It runs on this machine.")),
        makeWarFields(), makeUrlFields()};
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_source);
    for (QWidget* page : pages)
        layout->addWidget(page);

    connect(m_source, &QComboBox::currentIndexChanged, this, [this, pages](int chosen) {
        for (QWidget* page : pages)
            page->setVisible(page == pages[chosen]);
        emit sourceChanged();
        emit changed();
    });
    for (const QLineEdit* field : findChildren<QLineEdit*>())
        connect(field, &QLineEdit::textChanged, this, &TargetForm::changed);
    connect(m_environment, &QPlainTextEdit::textChanged, this, &TargetForm::changed);
    setSource(Source::War);
}

TargetForm::Source TargetForm::source() const
{
    return static_cast<Source>(m_source->currentIndex());
}

void TargetForm::setSource(Source source)
{
    m_source->setCurrentIndex(static_cast<int>(source));
}

Result<TargetSettings> TargetForm::settings() const
{
    if (source() == Source::Demo)
        return demoSettings().target;
    if (source() == Source::War)
        return warSettings();
    TargetSettings target;
    target.url = m_url->text().trimmed().toStdString();
    if (target.url.empty())
        return Problem{ExitCode::BadInput, "enter the server’s URL"};
    if (const auto origin = parseOrigin(target.url); !origin)
        return origin.problem();
    return target;
}

void TargetForm::setSettings(const TargetSettings& target)
{
    if (!target.url.empty()) {
        m_url->setText(qt(target.url));
        return setSource(Source::Url);
    }
    if (target.tomcat.application == demoApplication())
        return setSource(Source::Demo);
    m_application->setText(qt(target.tomcat.application));
    m_context->setText(qt(target.tomcat.contextPath));
    m_includes->setText(qt(joined(target.tomcat.includes, " ")));
    setSource(Source::War);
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
    form->addRow(application);
    for (QWidget* field : QList<QWidget*>{m_context, m_includes, m_jvmOptions, m_environment})
        form->addRow(field->accessibleName(), field);
    return page;
}

QWidget* TargetForm::makeUrlFields()
{
    Label* warning = makeHint();
    warning->setTone(Tone::Warning);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_url);
    layout->addWidget(warning);
    layout->addWidget(makeHint(tr("It needs Basquin’s valve, and the same token as this machine has.")));
    warning->hide();
    connect(m_url, &QLineEdit::textChanged, warning, [warning](const QString& url) {
        warning->setText(plainHttpWarning(url.trimmed().toStdString()));
        warning->setVisible(!warning->text().isEmpty());
    });
    return page;
}

Result<TargetSettings> TargetForm::warSettings() const
{
    static const QRegularExpression separators("[\\s,]+");
    QString path = m_application->text().trimmed();
    if (path.isEmpty())
        return Problem{ExitCode::BadInput, "choose a WAR, or the folder that it unpacks to"};
    if (path.startsWith("~/"))
        path.replace(0, 1, QDir::homePath());
    TargetSettings target;
    target.tomcat.application = QFileInfo(path).absoluteFilePath().toStdString();
    target.tomcat.contextPath = m_context->text().trimmed().toStdString();
    target.tomcat.includes = toStrings(m_includes->text().split(separators, Qt::SkipEmptyParts));
    target.tomcat.java.options = toStrings(QProcess::splitCommand(m_jvmOptions->text()));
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
