#pragma once

#include <QPointer>
#include <QTimer>
#include <QWidget>

namespace basquin::ui {

// A ring around one widget of a window, which follows it and lets every click through.
class Spotlight : public QWidget {
public:
    explicit Spotlight(QWidget* window);

    // By its accessible name. With none it goes out.
    void pointAt(const QString& name);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();

    QPointer<QWidget> m_subject;
    QTimer m_following;
};

} // namespace basquin::ui
