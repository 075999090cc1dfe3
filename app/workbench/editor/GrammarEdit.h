#pragma once

#include "grammar/SourceText.h"
#include "widgets/Theme.h"

#include <QPlainTextEdit>

namespace basquin::ui {

class GrammarHighlighter;

// The text area: line numbers, colours and underlined mistakes.
class GrammarEdit : public QPlainTextEdit {
public:
    GrammarEdit();

    // Exactly what was typed: toPlainText() would turn a no-break space into a plain one.
    std::string text() const;
    void annotate(const std::vector<Token>& tokens, const std::vector<Diagnostic>& diagnostics);
    void goTo(const Span& span);
    // As one undo step.
    void apply(Edits edits);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    // A cursor follows the text while it is edited.
    struct Mark {
        QTextCursor range;
        Diagnostic diagnostic;
    };

    QTextCursor rangeOf(const Span& span) const;
    void placeGutter();
    void paintGutter();
    void showMarks();

    GrammarHighlighter* m_highlighter;
    QWidget* m_gutter = new QWidget(this);
    QList<Mark> m_marks;
};

} // namespace basquin::ui
