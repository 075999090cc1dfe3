#include "setup/FieldText.h"

#include "common/Text.h"
#include "widgets/PlainText.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace basquin::ui {
namespace {

QStringList piecesOf(QString text, const ValueType& type)
{
    if (!type.isList)
        return {text};
    if (type.form == ValueType::Form::Variable || type.form == ValueType::Form::Path)
        return text.split(type.form == ValueType::Form::Path ? ':' : '\n');
    for (const char separator : type.separators)
        text.replace(separator, ' ');
    return QProcess::splitCommand(text);
}

QString absolutePath(QString path)
{
    if (path.startsWith("~/"))
        path.replace(0, 1, QDir::homePath());
    return QFileInfo(path).absoluteFilePath();
}

} // namespace

std::vector<std::string> itemsIn(const QString& text, const ValueType& type)
{
    std::vector<std::string> items;
    for (const QString& piece : piecesOf(text, type)) {
        QString item = piece.trimmed();
        if (item.isEmpty())
            continue;
        if (type.form == ValueType::Form::Path)
            item = absolutePath(item);
        else if (type.form == ValueType::Form::Variable && piece.contains('=')) // a value keeps its spaces
            item = piece.section('=', 0, 0).trimmed() + '=' + piece.section('=', 1);
        items.push_back(item.toStdString());
    }
    return items;
}

QString fieldTextOf(const std::vector<std::string>& items, const ValueType& type)
{
    static const QRegularExpression space("\\s");
    if (!type.isList || type.form != ValueType::Form::Text)
        return qt(joined(items, type.form == ValueType::Form::Path ? ":" : "\n"));
    QStringList quoted; // as QProcess::splitCommand reads them back
    for (const std::string& item : items) {
        const QString escaped = qt(item).replace("\"", "\"\"\"");
        quoted << (escaped.contains(space) ? '"' + escaped + '"' : escaped);
    }
    return quoted.join(' ');
}

QString howToList(const ValueType& type)
{
    if (!type.isList)
        return {};
    if (type.form == ValueType::Form::Variable)
        return QObject::tr("Write one a line.");
    return type.form == ValueType::Form::Path
        ? QObject::tr("Separate them with colons.")
        : QObject::tr("Separate them with spaces, and put double quotes around one that holds a space.");
}

} // namespace basquin::ui
