#pragma once

#include <QMessageBox>

#include <string_view>

// Qt guesses whether text is markup. Text from a target or a grammar goes through these, so that it never is.
namespace basquin::ui {

inline QString qt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString plainToolTip(const QString& text);
// Returns the button that was pressed. The last of `buttons` is the default, and `firstText` renames the first.
QMessageBox::StandardButton ask(QWidget* parent, const QString& title, const QString& text,
                                const QList<QMessageBox::StandardButton>& buttons, const QString& firstText = {});
void showProblem(QWidget* parent, const QString& title, std::string_view message);
// The engine's messages are phrases.
QString asSentence(std::string_view phrase);
// With ~ for the home folder.
QString shortPath(const QString& path);

} // namespace basquin::ui
