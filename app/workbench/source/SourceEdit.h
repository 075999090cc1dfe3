#pragma once

#include "editor/CodeEdit.h"
#include "report/CoverageReport.h"

namespace basquin::ui {

class JavaHighlighter;

// A source file to read, with each line's coverage and cost in the margin.
class SourceEdit : public CodeEdit {
public:
    struct Notes {
        std::map<int, LineCoverage> coverage;
        std::map<int, double> costShares;
        QString costName; // "time", say
        int markedLine = 0;
    };

    explicit SourceEdit(const QString& name);
    void annotate(Notes notes);

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    int marginWidth() const override;
    void paintMargin(QPainter& painter, int line, const QRectF& cell) const override;
    QString marginTip(int line) const override;
    QList<QTextEdit::ExtraSelection> underlines() const override;

private:
    Notes m_notes;
    JavaHighlighter* m_highlighter;
};

// "Reached", "Never reached" and the like.
QString coverageWords(const LineCoverage& line);

} // namespace basquin::ui
