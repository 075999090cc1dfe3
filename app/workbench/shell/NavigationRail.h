#pragma once

#include "control/Page.h"

#include <QWidget>

class QButtonGroup;
class QMenu;

namespace basquin::ui {

// The window's pages, down its left side.
class NavigationRail : public QWidget {
    Q_OBJECT

public:
    NavigationRail();

    void setCurrent(Page page);
    // A count or a mark at the end of the page's row.
    void setBadge(Page page, const QString& badge);
    void addPagesTo(QMenu* menu);

signals:
    void chosen(basquin::ui::Page page);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void addPage(Page page, const QString& title, const char* keys);

    QButtonGroup* m_buttons;
};

} // namespace basquin::ui
