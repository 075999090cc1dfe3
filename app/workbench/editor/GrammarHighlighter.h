#pragma once

#include "grammar/Diagnostic.h"

#include <vector>

class QTextDocument;

namespace basquin::ui {

// All that the editor knows of colouring.
class GrammarHighlighter {
public:
    virtual ~GrammarHighlighter() = default;

    // They must come from the document's present text.
    virtual void setTokens(const std::vector<Token>& tokens) = 0;
    virtual void refreshColours() = 0;
};

// KSyntaxHighlighting with our definition where the build found it, else the parser's tokens. The document owns it.
GrammarHighlighter* makeHighlighter(QTextDocument* document);

} // namespace basquin::ui
