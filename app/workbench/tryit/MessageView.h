#pragma once

#include "tryit/MessageStyles.h"

#include <QAbstractScrollArea>

namespace basquin::ui {

// A read-only, coloured HTTP message. Only the rows in view are ever laid out, so a line of megabytes costs no more
// than a short one. Positions count bytes.
class MessageView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit MessageView(const QString& name);

    void setMessage(const std::string& head, const std::string& body);
    const std::string& text() const { return m_text; }
    size_t bodyStart() const { return m_bodyStart; }
    size_t selectionStart() const { return std::min(m_anchor, m_caret); }
    std::string_view selection() const;
    // Selects the next match at or after the position, whatever its case, going round at the end.
    bool findFrom(size_t position, std::string_view wanted);

signals:
    void selectionChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Row;

    void wrap();
    Row rowAt(size_t index) const;
    int rowHolding(size_t position) const;
    size_t positionAt(const QPoint& point) const;
    void select(size_t anchor, size_t caret);

    std::string m_text;
    size_t m_bodyStart = 0;
    std::vector<MessageStyle> m_styles;
    std::vector<size_t> m_rowStarts{0};
    int m_columns = 0;
    size_t m_anchor = 0;
    size_t m_caret = 0;
};

} // namespace basquin::ui
