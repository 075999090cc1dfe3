#pragma once

#include "model/Finding.h"

#include <QWidget>

class QLineEdit;
class QPushButton;

namespace basquin::ui {

class FlameGraph;
class Label;

// A flame graph, with its search and a line that reads it out.
class ProfileView : public QWidget {
    Q_OBJECT

public:
    ProfileView();

    void display(const std::vector<WeightedStack>& profile, Unit unit);

signals:
    void frameChosen(const QString& frame);

private:
    void readOut();

    Unit m_unit = Unit::None;
    FlameGraph* m_graph;
    QLineEdit* m_search;
    QPushButton* m_back;
    Label* m_reading;
};

} // namespace basquin::ui
