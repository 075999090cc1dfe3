#pragma once

#include "findings/FlameTree.h"

#include <QAbstractScrollArea>

namespace basquin::ui {

// Callers above what they call, each as wide as its weight. A click or Enter zooms, and the arrow keys move.
class FlameGraph : public QAbstractScrollArea {
    Q_OBJECT

public:
    FlameGraph();

    // The same flames again keep the zoom.
    void setFlames(std::vector<Flame> flames);
    const std::vector<Flame>& flames() const { return m_flames; }
    // Dims the others.
    void setSearch(const QString& text);

    bool isZoomed() const { return !m_zooms.isEmpty(); }
    void back();
    void resetZoom();
    // Under the pointer or the keyboard's cursor; null when there is neither.
    const Flame* pointedAt() const;
    // In the viewport. Empty if the zoom leaves it out.
    QRectF rectOf(const Flame& flame) const;

signals:
    void changed();
    void frameChosen(const QString& frame);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const Flame& at(int index) const { return m_flames.at(static_cast<size_t>(index)); }
    int rowHeight() const { return fontMetrics().height() + 5; }
    int flameAt(const QPointF& point) const;
    int neighbour(int step, int depth) const;
    void point(int index);
    void zoomTo(int index);
    void fitScrollBar();

    std::vector<Flame> m_flames;
    QList<int> m_zooms;
    int m_pointed = -1;
    QString m_search;
};

} // namespace basquin::ui
