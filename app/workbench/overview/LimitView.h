#pragma once

#include "model/Summary.h"

#include <QWidget>

namespace basquin::ui {

class Label;
class LineChart;

// Throughput and latency against the users of each step, and what ran out first.
class LimitView : public QWidget {
    Q_OBJECT

public:
    LimitView();

    void display(const LimitSummary& limit, bool underWay);

private:
    Label* m_rate;
    Label* m_cause;
    LineChart* m_throughput;
    LineChart* m_latency;
};

} // namespace basquin::ui
