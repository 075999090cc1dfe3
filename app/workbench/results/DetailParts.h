#pragma once

#include "widgets/Label.h"

class QPushButton;
class QTabWidget;

// What the cards below the tables have in common.
namespace basquin::ui {

Label* makeDetailTitle();
// The title and the buttons in a row, over the body.
void layOutDetail(QWidget& card, QWidget* title, const QList<QPushButton*>& buttons, QWidget* body);
void addEvidenceTab(QTabWidget& tabs, QWidget* page, const QString& title);
// Hides the button when there is no line.
void offerLine(QPushButton& button, int line);

} // namespace basquin::ui
