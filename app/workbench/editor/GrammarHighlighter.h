#pragma once

#include "grammar/Diagnostic.h"

#include <QSyntaxHighlighter>

#include <vector>

namespace basquin::ui {

// A span counts characters and a QString counts UTF-16 units. A column past the line's end gives its end.
int offsetOfColumn(const QString& line, int column);

// All that the editor knows of colouring, so another highlighter need only offer these two calls.
class GrammarHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

    // They must come from the document's present text.
    void setTokens(const std::vector<Token>& tokens);
    void refreshColours() { rehighlight(); }

protected:
    void highlightBlock(const QString& text) override;
};

} // namespace basquin::ui
