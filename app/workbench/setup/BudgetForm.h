#pragma once

#include "model/Policy.h"

#include <QWidget>

class QComboBox;
class QSpinBox;

namespace basquin::ui {

// What one request may cost, and what happens when it costs more.
class BudgetForm : public QWidget {
    Q_OBJECT

public:
    BudgetForm();

    Policy policy() const;
    void setPolicy(const Policy& policy);

signals:
    void changed();

private:
    struct Row {
        Kind kind = Kind::Latency;
        QSpinBox* limit = nullptr;
        QComboBox* mode = nullptr;

        // Sets the kind's mode too.
        std::optional<int> read(Policy& policy) const;
        void write(const Policy& policy, std::optional<double> budget) const;
    };

    Row addRow(Kind kind, const QString& name, const QString& unit, const QString& explanation);

    Row m_latency;
    Row m_heap;
    Row m_threads;
    Policy m_given; // it stands for every row that was not edited
    std::set<Kind> m_edited;
};

} // namespace basquin::ui
