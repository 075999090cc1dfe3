#pragma once

#include "model/Activity.h"
#include "widgets/Label.h"
#include "widgets/StyledText.h"

class QPushButton;
class QTabWidget;
class QTreeView;

// What the cards below the tables have in common.
namespace basquin::ui {

Label* makeDetailTitle();
// The title and the buttons in a row, over the body.
void layOutDetail(QWidget& card, QWidget* title, const QList<QPushButton*>& buttons, QWidget* body);
void addEvidenceTab(QTabWidget& tabs, QWidget* page, const QString& title);
// Hides the button when there is no line.
void offerLine(QPushButton& button, int line);
// The table has a column for each row of metricTable, from `first` on.
void showMetricColumns(QTreeView& table, int first, const std::vector<size_t>& shown);
QList<Paragraph> paragraphsOf(const RequestTimeline& timeline);

} // namespace basquin::ui
