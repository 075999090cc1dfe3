#include "widgets/Zoom.h"

#include "widgets/Theme.h"

#include <QApplication>
#include <QHeaderView>

namespace basquin::ui {

namespace {

int zoomSteps = 0;

void scaleRoom(QWidget& widget, double ratio)
{
    const auto scaled = [ratio](int size) { return size == QWIDGETSIZE_MAX ? size : qRound(size * ratio); };
    if (!widget.isWindow()) {
        const QSize least = widget.minimumSize();
        widget.setMaximumSize(scaled(widget.maximumWidth()), scaled(widget.maximumHeight()));
        widget.setMinimumSize(scaled(least.width()), scaled(least.height()));
    }
    auto* header = qobject_cast<QHeaderView*>(&widget);
    for (int section = 0; header && section < header->count(); ++section) {
        if (header->sectionResizeMode(section) == QHeaderView::Interactive)
            header->resizeSection(section, scaled(header->sectionSize(section)));
    }
}

} // namespace

int zoom()
{
    return zoomSteps;
}

void setZoom(int steps)
{
    constexpr double stepRatio = 1.15;
    steps = std::clamp(steps, -1, 5);
    const double ratio = std::pow(stepRatio, steps - std::exchange(zoomSteps, steps));
    QList<std::pair<QWidget*, QFont>> ownFonts; // the others follow the application's
    for (QWidget* widget : QApplication::allWidgets()) {
        if (widget->testAttribute(Qt::WA_SetFont))
            ownFonts.emplace_back(widget, widget->font());
        scaleRoom(*widget, ratio);
    }
    QApplication::setFont(scaledFont(ratio));
    for (auto& [widget, font] : ownFonts) {
        font.setPointSizeF(font.pointSizeF() * ratio);
        widget->setFont(font);
    }
}

} // namespace basquin::ui
