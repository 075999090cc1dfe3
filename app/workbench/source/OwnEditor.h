#pragma once

#include <QString>

class QWidget;

namespace basquin::ui {

// Asks for the command that opens a file at a line, and keeps it. False if the user cancelled.
bool chooseOwnEditor(QWidget* parent);
// The first time, it asks for that command.
void openInOwnEditor(QWidget* parent, const QString& path, int line);

} // namespace basquin::ui
