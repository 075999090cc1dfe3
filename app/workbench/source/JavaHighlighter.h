#pragma once

#include <QSyntaxHighlighter>

namespace basquin::ui {

// Comments, strings, annotations and keywords, in the palette of the widget that shows the document.
class JavaHighlighter : public QSyntaxHighlighter {
public:
    JavaHighlighter(QTextDocument* document, const QWidget& view)
        : QSyntaxHighlighter(document)
        , m_view(view)
    {
    }

protected:
    void highlightBlock(const QString& text) override;

private:
    const QWidget& m_view;
};

} // namespace basquin::ui
