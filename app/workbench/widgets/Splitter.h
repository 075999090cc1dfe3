#pragma once

#include <QSplitter>

namespace basquin::ui {

// Two panes with a plain gap between them. It remembers where it was dragged to, under its name.
class Splitter : public QSplitter {
public:
    Splitter(const QString& name, Qt::Orientation orientation, QWidget* first, QWidget* second, int firstPercent);

protected:
    QSplitterHandle* createHandle() override;
};

} // namespace basquin::ui
