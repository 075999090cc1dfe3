#include "widgets/Splitter.h"

#include <QSettings>

namespace basquin::ui {
namespace {

class Gap : public QSplitterHandle {
public:
    using QSplitterHandle::QSplitterHandle;

protected:
    void paintEvent(QPaintEvent*) override { }
};

} // namespace

Splitter::Splitter(const QString& name, Qt::Orientation orientation, QWidget* first, QWidget* second, int firstPercent)
    : QSplitter(orientation)
{
    addWidget(first);
    addWidget(second);
    setChildrenCollapsible(false);
    setHandleWidth(10);
    setSizes({100 * firstPercent, 100 * (100 - firstPercent)});
    const QString key = "splitters/" + name;
    restoreState(QSettings().value(key).toByteArray());
    connect(this, &QSplitter::splitterMoved, this, [this, key] { QSettings().setValue(key, saveState()); });
}

QSplitterHandle* Splitter::createHandle()
{
    return new Gap(orientation(), this);
}

} // namespace basquin::ui
