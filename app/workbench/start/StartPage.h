#pragma once

#include <QWidget>

class QBoxLayout;
class QTreeWidget;

namespace basquin::ui {

class Label;

// The first thing a user sees: ways to begin, and what was open lately.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage();

    // The action's tool tip explains it.
    void addWay(QAction* action);
    void showRecent(const QStringList& paths);

signals:
    void recentChosen(const QString& path);
    void fileDropped(const QString& path);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QBoxLayout* m_ways;
    QTreeWidget* m_recent;
    Label* m_noRecent;
};

} // namespace basquin::ui
