#include "source/JavaHighlighter.h"

#include "widgets/Theme.h"

#include <QRegularExpression>
#include <QWidget>

namespace basquin::ui {

void JavaHighlighter::highlightBlock(const QString& text)
{
    constexpr int inComment = 1;
    static const QRegularExpression token(
        R"re((//.*|/\*.*?(?:\*/|$))|("(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)++')|(@\w+)|\b(?:abstract|boolean|break|byte|case|catch)re"
        "|char|class|continue|default|do|double|else|enum|extends|false|final|finally|float|for|fun|if|implements|"
        "import"
        "|instanceof|int|interface|long|new|null|package|private|protected|public|record|return|short|static|super"
        "|switch|synchronized|this|throws?|true|try|val|var|void|volatile|while)\\b");
    const QPalette& palette = m_view.palette();
    const std::array colours{readableHue(275, palette), colourOf(Tone::Muted, palette), colourOf(Tone::Good, palette),
                             colourOf(Tone::Warning, palette)};
    // A comment that goes on from the line before is read as if it began here.
    const int added = previousBlockState() == inComment ? 2 : 0;
    setCurrentBlockState(0);
    for (const auto& match : token.globalMatch(added > 0 ? "/*" + text : text)) {
        const int start = std::max(static_cast<int>(match.capturedStart()) - added, 0);
        setFormat(start, static_cast<int>(match.capturedEnd()) - added - start,
                  colours.at(static_cast<size_t>(match.lastCapturedIndex())));
        if (match.captured().startsWith("/*") && !match.captured().endsWith("*/"))
            setCurrentBlockState(inComment);
    }
}

} // namespace basquin::ui
