#pragma once

#include "findings/FindingFilter.h"

#include <QTimer>
#include <QWidget>

class QBoxLayout;
class QComboBox;
class QLineEdit;
class QPushButton;

namespace basquin::ui {

class Label;

// Edits a filter, and keeps every part of it in sight.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    FilterBar();

    const FindingFilter& filter() const { return m_filter; }
    void addRule(const FindingFilter::Rule& rule);
    void reset();
    void showCount(int shown, int all);
    void focusSearch();

signals:
    void changed();
    // Enter was pressed in the search.
    void searched();

private:
    void read();
    void rebuildChips();

    FindingFilter m_filter;
    QTimer m_debounce;
    QLineEdit* m_search;
    QComboBox* m_kind;
    QComboBox* m_state;
    QPushButton* m_reset;
    Label* m_count;
    QWidget* m_chips = new QWidget;
};

} // namespace basquin::ui
