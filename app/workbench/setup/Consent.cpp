#include "setup/Consent.h"

#include "target/TargetSettings.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>

namespace basquin::ui {

std::vector<Origin> remoteOrigins(const TargetSettings& target)
{
    std::vector<Origin> remote;
    for (const std::string& url : target.urls()) {
        if (const auto origin = parseOrigin(url); origin && !origin->isLoopback())
            remote.emplace_back(*origin).basePath.clear();
    }
    return remote;
}

QString plainHttpWarning(const std::vector<Origin>& remote)
{
    if (std::ranges::all_of(remote, &Origin::tls))
        return {};
    return QObject::tr("Plain HTTP to another machine: requests and any passwords cross the network unencrypted.");
}

bool Consent::allow(TargetSettings& target)
{
    target.allowRemote = false;
    const auto remote = remoteOrigins(target);
    QStringList unasked;
    for (const Origin& origin : remote) {
        if (!m_allowedOrigins.contains(origin.url()))
            unasked << qt(origin.authority());
    }
    const QString question =
        QObject::tr("%1 is not this machine. Basquin will write to it and load it, so go on "
                    "only if it is yours to test.\n\n%2")
            .arg(unasked.size() > 1 ? QObject::tr("Each of %1").arg(unasked.join(", ")) : unasked.value(0),
                 plainHttpWarning(remote));
    if (!unasked.isEmpty()
        && ask(m_window, QObject::tr("Another Machine"), question.trimmed(), {QMessageBox::Yes, QMessageBox::Cancel},
               QObject::tr("Test It"))
            != QMessageBox::Yes)
        return false;
    for (const Origin& origin : remote)
        m_allowedOrigins.insert(origin.url());
    target.allowRemote = !remote.empty();
    return true;
}

void Consent::remember(const std::map<std::string, std::string>& values)
{
    for (const auto& [name, value] : values)
        m_supplied[*m_trusted.insert(name).first] = value;
}

std::optional<Environment> Consent::supply(const std::set<std::string>& names)
{
    QDialog dialog(m_window);
    dialog.setWindowTitle(QObject::tr("Values for the Grammar"));
    dialog.setMinimumWidth(420);
    auto* form = new QFormLayout(&dialog);
    form->addRow(makeHint(QObject::tr("The grammar reads these from the environment, where they are not set. What you "
                                      "enter is never written to disk.")));
    std::map<std::string, QLineEdit*> fields;
    for (const std::string& name : names) {
        if (qEnvironmentVariableIsSet(name.c_str()))
            continue;
        QLineEdit* field = fields[name] = new QLineEdit(qt(m_supplied[name]));
        field->setEchoMode(QLineEdit::Password);
        field->setAccessibleName(qt(name));
        form->addRow(new Label(qt(name)), field);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    form->addRow(buttons);
    const bool known = std::ranges::all_of(fields, [this](const auto& each) { return m_trusted.contains(each.first); });
    if (!known && dialog.exec() != QDialog::Accepted)
        return std::nullopt;

    Environment values;
    for (const auto& [name, field] : fields) {
        values[name] = m_supplied[name] = field->text().toStdString();
        m_trusted.insert(name);
    }
    return values;
}

} // namespace basquin::ui
