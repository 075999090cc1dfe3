#pragma once

#include "widgets/OrderedModel.h"

#include <QTreeView>

namespace basquin::ui {

// A flat, sortable table with bars. It owns its model, and remembers its columns under its accessible name.
class Table : public QTreeView {
    Q_OBJECT

public:
    Table(const QString& name, OrderedModel* model, int sortColumn, Qt::SortOrder order);
    ~Table() override;

    void keepOneSelected();
    // The user cannot sort it any other way.
    void fixOrder();
    // For a short list whose rows lead elsewhere: no header, and a click or Enter emits opened().
    void makeLinks();
    // Such a list has no scroll bar, so it leaves out a row that would be cut.
    bool cutsOff(const QRect& cell) const { return isHeaderHidden() && cell.bottom() >= viewport()->height(); }
    // For a table of many columns: the first takes the room that is left, but scrolls the others away if that is
    // little.
    void keepFirstColumnReadable();

signals:
    void selectedChanged();
    void opened(const QModelIndex& index);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void rowsAboutToBeRemoved(const QModelIndex& parent, int first, int last) override;
    void updateGeometries() override;

private:
    QString settingsKey() const { return QString("tables/%1-%2").arg(accessibleName()).arg(model()->columnCount()); }
};

} // namespace basquin::ui
