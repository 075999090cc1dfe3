#include "source/OwnEditor.h"

#include "widgets/PlainText.h"

#include <QInputDialog>
#include <QProcess>
#include <QSettings>

namespace basquin::ui {

namespace {

constexpr auto editorKey = "editorCommand";

} // namespace

bool chooseOwnEditor(QWidget* parent)
{
    QStringList commands{QSettings().value(editorKey, "idea --line %l %f").toString(),
                         "idea --line %l %f",
                         "code --goto %f:%l",
                         "eclipse --launcher.openFile %f:%l",
                         "kate --line %l %f",
                         "emacsclient -n +%l %f",
                         "xdg-open %f"};
    commands.removeDuplicates();
    bool accepted = false;
    const QString command = QInputDialog::getItem(parent, QObject::tr("Your Editor"),
                                                  QObject::tr("The command that opens a file, %f, at a line, %l:"),
                                                  commands, 0, true, &accepted)
                                .trimmed();
    if (accepted && !command.isEmpty())
        QSettings().setValue(editorKey, command);
    return accepted && !command.isEmpty();
}

void openInOwnEditor(QWidget* parent, const QString& path, int line)
{
    if (!QSettings().contains(editorKey) && !chooseOwnEditor(parent))
        return;
    // It is split before the path goes in, and no shell sees it.
    QStringList words = QProcess::splitCommand(QSettings().value(editorKey).toString());
    words.replaceInStrings("%l", QString::number(line)).replaceInStrings("%f", path);
    if (!QProcess::startDetached(words.value(0), words.mid(1)))
        showProblem(parent, QObject::tr("Open in Editor"),
                    "cannot run " + words.value(0).toStdString() + "; choose another command with View ▸ Your Editor");
}

} // namespace basquin::ui
