#include "widgets/AppIcon.h"

#include <QPainter>
#include <QPainterPath>

namespace basquin::ui {
namespace {

QPixmap paintedAt(int size)
{
    QPixmap pixmap(size, size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(size / 64.0, size / 64.0);

    QLinearGradient ground(0, 0, 0, 64);
    ground.setColorAt(0, QColor(0x3b82de));
    ground.setColorAt(1, QColor(0x1d4c94));
    painter.setPen(Qt::NoPen);
    painter.setBrush(ground);
    painter.drawRoundedRect(QRectF(2, 2, 60, 60), 14, 14);

    QPainterPath curve({16, 15});
    curve.cubicTo(19, 39, 29, 47, 50, 48);
    painter.strokePath(curve, QPen(Qt::white, 5.5, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(QColor(0xffc14d));
    painter.drawEllipse(QPointF(41, 25), 6, 6);
    return pixmap;
}

} // namespace

QIcon appIcon()
{
    QIcon icon;
    for (const int size : {16, 32, 48, 72, 144, 256})
        icon.addPixmap(paintedAt(size));
    return icon;
}

} // namespace basquin::ui
