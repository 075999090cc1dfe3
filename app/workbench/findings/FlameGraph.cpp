#include "findings/FlameGraph.h"

#include "widgets/Ink.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace basquin::ui {
namespace {

// The package goes first, when there is no room for all of it.
QString labelOf(const Flame& flame, const QFontMetrics& metrics, int width)
{
    const bool fits = metrics.horizontalAdvance(flame.method) <= width;
    return fits ? flame.method : metrics.elidedText(flame.method.section('.', -2), Qt::ElideRight, width);
}

} // namespace

FlameGraph::FlameGraph()
{
    setAccessibleName(tr("Flame graph"));
    setFrameShape(QFrame::NoFrame);
    setFont(scaledFont(0.92));
    viewport()->setMouseTracking(true);
}

void FlameGraph::setFlames(std::vector<Flame> flames)
{
    if (flames == m_flames)
        return;
    m_flames = std::move(flames);
    m_zooms.clear();
    fitScrollBar();
    verticalScrollBar()->setValue(0);
    point(-1);
}

void FlameGraph::setSearch(const QString& text)
{
    m_search = text;
    point(m_pointed);
}

void FlameGraph::back()
{
    point(isZoomed() ? m_zooms.takeLast() : m_pointed);
}

void FlameGraph::resetZoom()
{
    m_zooms.clear();
    point(-1);
}

const Flame* FlameGraph::pointedAt() const
{
    return m_pointed < 0 ? nullptr : &at(m_pointed);
}

QRectF FlameGraph::rectOf(const Flame& flame) const
{
    const Flame& zoom = at(isZoomed() ? m_zooms.last() : 0);
    const int64_t from = std::max<int64_t>(flame.start - zoom.start, 0);
    const int64_t to = std::min(flame.start + flame.weight - zoom.start, zoom.weight);
    if (to <= from)
        return {};
    const double scale = viewport()->width() / static_cast<double>(zoom.weight);
    return {static_cast<double>(from) * scale, 1.0 * flame.depth * rowHeight() - verticalScrollBar()->value(),
            static_cast<double>(to - from) * scale, 1.0 * rowHeight()};
}

void FlameGraph::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    painter.setFont(font());
    for (const Flame& flame : m_flames) {
        const QRectF box = rectOf(flame).adjusted(0, 0, -1, -1);
        if (box.width() < 0.5 || !box.intersects(viewport()->rect()))
            continue;
        const bool found = !m_search.isEmpty() && matches(flame, m_search);
        const bool dimmed = !m_search.isEmpty() && !found;
        const Tone tone = found ? Tone::Warning : flame.isOwn ? Tone::Accent : Tone::Muted;
        painter.fillRect(box, tintOf(fillOf(tone, palette()), dimmed ? 0.13F : 0.42F, palette()));
        painter.setPen(colourOf(dimmed ? Tone::Muted : Tone::Normal, palette()));
        if (&flame == pointedAt())
            painter.drawRect(box.adjusted(0, 0, -1, -1));
        if (box.width() > 30)
            painter.drawText(box.adjusted(5, 0, 0, 0), Qt::AlignVCenter,
                             labelOf(flame, fontMetrics(), qRound(box.width()) - 8));
    }
}

void FlameGraph::resizeEvent(QResizeEvent*)
{
    fitScrollBar();
}

bool FlameGraph::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::MouseMove)
        point(flameAt(static_cast<QMouseEvent*>(event)->position()));
    else if (event->type() == QEvent::Leave)
        point(-1);
    return QAbstractScrollArea::viewportEvent(event);
}

void FlameGraph::mousePressEvent(QMouseEvent* event)
{
    if (const int flame = flameAt(event->position()); event->button() == Qt::RightButton && flame > 0)
        emit frameChosen(QString::fromStdString(at(flame).frame));
    else if (event->button() == Qt::LeftButton)
        zoomTo(flameAt(event->position()));
    else if (event->button() == Qt::BackButton)
        back();
}

void FlameGraph::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Backspace || key == Qt::Key_Back || event->matches(QKeySequence::Back))
        return back();
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        return zoomTo(m_pointed);
    if (key < Qt::Key_Left || key > Qt::Key_Down || m_flames.empty())
        return QAbstractScrollArea::keyPressEvent(event);

    int next = 0;
    if (const Flame* from = pointedAt())
        next = key == Qt::Key_Up ? from->parent
                                 : neighbour(key == Qt::Key_Left ? -1 : 1, from->depth + (key == Qt::Key_Down ? 1 : 0));
    if (next < 0)
        return;
    point(next);
    const int top = at(next).depth * rowHeight();
    QScrollBar* scroll = verticalScrollBar();
    scroll->setValue(std::min(top, std::max(scroll->value(), top + rowHeight() - viewport()->height())));
}

int FlameGraph::flameAt(const QPointF& point) const
{
    const auto found =
        std::ranges::find_if(m_flames, [&](const Flame& flame) { return rectOf(flame).contains(point); });
    return found == m_flames.end() ? -1 : static_cast<int>(found - m_flames.begin());
}

int FlameGraph::neighbour(int step, int depth) const
{
    for (int index = m_pointed + step; index >= 0 && index < std::ssize(m_flames); index += step) {
        if (at(index).depth == depth && !rectOf(at(index)).isEmpty())
            return index;
    }
    return -1;
}

void FlameGraph::point(int index)
{
    m_pointed = index;
    viewport()->update();
    emit changed();
}

void FlameGraph::zoomTo(int index)
{
    if (index < 0 || index == (isZoomed() ? m_zooms.last() : 0))
        return;
    m_zooms << index;
    point(index);
}

void FlameGraph::fitScrollBar()
{
    const int rows = m_flames.empty() ? 0 : std::ranges::max_element(m_flames, {}, &Flame::depth)->depth + 1;
    verticalScrollBar()->setRange(0, std::max(rows * rowHeight() - viewport()->height(), 0));
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(rowHeight());
}

} // namespace basquin::ui
