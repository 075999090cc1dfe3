#include "widgets/PlainText.h"

#include <QDir>
#include <QPushButton>
#include <QRegularExpression>

namespace basquin::ui {

QString plainToolTip(const QString& text)
{
    constexpr qsizetype maxCharacters = 1000;
    return text.isEmpty() ? text
                          : "<p style='white-space:pre-wrap'>" + text.left(maxCharacters).toHtmlEscaped() + "</p>";
}

QMessageBox::StandardButton ask(QWidget* parent, const QString& title, const QString& text,
                                const QList<QMessageBox::StandardButton>& buttons, const QString& firstText)
{
    QMessageBox box(QMessageBox::Warning, title, {}, QMessageBox::NoButton, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    for (const auto button : buttons)
        box.setDefaultButton(box.addButton(button));
    if (!firstText.isEmpty())
        box.button(buttons.first())->setText(firstText);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

void showProblem(QWidget* parent, const QString& title, std::string_view message)
{
    ask(parent, title, asSentence(message), {QMessageBox::Close});
}

QString asSentence(std::string_view phrase)
{
    static const QRegularExpression startsWithWord("^[a-z]+ "); // a path or a host keeps its case
    QString text = qt(phrase);
    if (startsWithWord.match(text).hasMatch())
        text[0] = text[0].toUpper();
    if (!text.isEmpty() && !QString(".?…").contains(text.back()) && !text.contains('\n'))
        text += '.';
    return text;
}

QString shortPath(const QString& path)
{
    return (path + '/').startsWith(QDir::homePath() + '/') ? "~" + path.mid(QDir::homePath().size()) : path;
}

} // namespace basquin::ui
