#pragma once

#include "model/Activity.h"
#include "widgets/Table.h"

namespace basquin::ui {

// One request's queries, calls, waits and log lines, each as a bar in time. Those that repeat share a row.
class Waterfall : public Table {
    Q_OBJECT

public:
    Waterfall();
    void display(const RequestTimeline& timeline);

signals:
    void frameChosen(const QString& frame);

private:
    QStringList m_frames; // by row
};

} // namespace basquin::ui
