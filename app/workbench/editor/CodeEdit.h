#pragma once

#include "grammar/SourceText.h"
#include "widgets/Theme.h"

#include <QPlainTextEdit>

namespace basquin::ui {

// A text area with line numbers, which is edited by the parser's lines and columns.
class CodeEdit : public QPlainTextEdit {
public:
    explicit CodeEdit(const QString& name);

    // Exactly what was typed: toPlainText() would turn a no-break space into a plain one.
    std::string text() const;
    // The cursor's, with no length.
    Span place() const;
    void goTo(const Span& span);
    // Each is one undo step.
    void apply(Edits edits);
    void replaceText(const std::string& text);
    void toggleComment();

    // What its file held when it was last read or written; empty when there was none.
    std::optional<std::string> onDisk;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    QTextCursor rangeOf(const Span& span) const;
    void placeGutter();
    void showSelections();

    // The gutter may have a margin to the left of the numbers.
    virtual int marginWidth() const { return 0; }
    virtual void paintMargin(QPainter&, int /*line*/, const QRectF& /*cell*/) const { }
    virtual QString marginTip(int /*line*/) const { return {}; }
    virtual void marginClicked(int /*line*/) { }
    // Of a line that has a mistake.
    virtual std::optional<Tone> alarmOn(const QTextBlock&) const { return std::nullopt; }
    virtual QList<QTextEdit::ExtraSelection> underlines() const { return {}; }

private:
    std::pair<int, int> selectedLines() const;
    void breakLine();
    void indent(bool outwards);
    void paintGutter(const QRect& stale);

    QWidget* m_gutter = new QWidget(this);
};

// A span counts characters and a QString counts UTF-16 units. A column past the line's end gives its end.
int offsetOfColumn(const QString& line, int column);

} // namespace basquin::ui
