#pragma once

#include "engine/Background.h"

#include <QDialog>

class QComboBox;
class QLineEdit;

namespace basquin::ui {

class Label;
class Panel;
class RowsModel;
class Table;

// The Tomcats that run on this machine, to put the valve into one or take it out.
class AttachDialog : public QDialog {
    Q_OBJECT

public:
    explicit AttachDialog(QWidget* parent);

    // Of the application that was chosen.
    QString url() const;

private:
    void list();
    void attach();
    void detach();
    void begin(const QString& activity);
    void conclude(const QString& outcome, bool succeeded);
    void enableButtons();
    int64_t selectedPid() const;

    RowsModel* m_rows;
    Table* m_table;
    Panel* m_panel;
    QLineEdit* m_includes;
    QComboBox* m_urls;
    Label* m_outcome;
    QPushButton* m_refresh;
    QPushButton* m_attach;
    QPushButton* m_detach;
    QPushButton* m_use;
    Background m_background;
};

} // namespace basquin::ui
