#pragma once

#include "editor/CodeEdit.h"
#include "editor/LineHealth.h"
#include "grammar/Completion.h"

namespace basquin::ui {

class CompletionPopup;
class GrammarHighlighter;

// The grammar's text area: colours, underlined mistakes, completion, and how each line did in a campaign.
class GrammarEdit : public CodeEdit {
    Q_OBJECT

public:
    GrammarEdit();

    void annotate(const std::vector<Token>& tokens, const std::vector<Diagnostic>& diagnostics);
    // With none, the gutter has only its numbers.
    void showHealth(HealthByLine health);
    void offerCompletions();

    std::function<Completions(int line, std::string_view start)> completionsAfter;

signals:
    void definitionWanted();
    void routeWanted(const std::string& route);

protected:
    bool viewportEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

    int marginWidth() const override;
    void paintMargin(QPainter& painter, int line, const QRectF& cell) const override;
    QString marginTip(int line) const override;
    void marginClicked(int line) override;
    std::optional<Tone> alarmOn(const QTextBlock& block) const override;
    QList<QTextEdit::ExtraSelection> underlines() const override;

private:
    // A cursor follows the text while it is edited.
    struct Mark {
        QTextCursor range;
        Diagnostic diagnostic;
    };

    GrammarHighlighter* m_highlighter;
    CompletionPopup* m_completions;
    QList<Mark> m_marks;
    HealthByLine m_health;
};

} // namespace basquin::ui
