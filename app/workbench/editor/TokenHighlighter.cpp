#ifndef BASQUIN_KSYNTAXHIGHLIGHTING

#include "editor/CodeEdit.h"
#include "editor/GrammarHighlighter.h"
#include "widgets/Theme.h"

#include <QGuiApplication>
#include <QTextBlock>
#include <QTextDocument>

namespace basquin::ui {
namespace {

// Kept with the line, so that colours move with it until the next parse.
struct LineTokens : QTextBlockUserData {
    std::vector<Token> tokens;
};

bool looksTheSame(const Token& one, const Token& other)
{
    return one.kind == other.kind && one.span.column == other.span.column && one.span.length == other.span.length;
}

QTextCharFormat formatOf(Token::Kind kind, const QPalette& palette)
{
    using Kind = Token::Kind;
    static const QMap<Kind, int> hues{{Kind::Directive, 275}, {Kind::Rule, 214}, {Kind::Capture, 325},
                                      {Kind::Generator, 182}, {Kind::File, 135}, {Kind::Structure, 30},
                                      {Kind::Environment, 14}};
    QTextCharFormat format;
    format.setForeground(hues.contains(kind) ? readableHue(hues[kind], palette)
                                             : colourOf(kind == Kind::Comment ? Tone::Muted : Tone::Normal, palette));
    if (kind == Kind::Directive || kind == Kind::Method)
        format.setFontWeight(QFont::Bold);
    return format;
}

// Not a QSyntaxHighlighter, which would have the whole view repainted for every key.
class TokenHighlighter : public QObject, public GrammarHighlighter {
public:
    explicit TokenHighlighter(QTextDocument* document)
        : QObject(document)
        , m_document(*document)
    {
    }

    void setTokens(const std::vector<Token>& tokens) override;
    void refreshColours() override;

private:
    QTextDocument& m_document;
};

void colour(const QTextBlock& block)
{
    const auto* line = static_cast<const LineTokens*>(block.userData());
    if (!line)
        return;
    const QString text = block.text();
    QList<QTextLayout::FormatRange> ranges;
    for (const auto& [kind, span] : line->tokens) {
        const int start = offsetOfColumn(text, span.column);
        ranges.append({start, offsetOfColumn(text, span.column + span.length) - start,
                       formatOf(kind, QGuiApplication::palette())});
    }
    block.layout()->setFormats(ranges);
}

void TokenHighlighter::setTokens(const std::vector<Token>& tokens)
{
    QHash<int, std::vector<Token>> byLine;
    for (const Token& token : tokens)
        byLine[token.span.line].push_back(token);
    int line = 0;
    for (QTextBlock block = m_document.begin(); block.isValid(); block = block.next()) {
        if (!block.userData())
            block.setUserData(new LineTokens);
        auto& known = static_cast<LineTokens*>(block.userData())->tokens;
        auto& found = byLine[++line];
        if (!std::ranges::equal(known, found, looksTheSame)) {
            known = std::move(found);
            colour(block);
            m_document.markContentsDirty(block.position(), block.length());
        }
    }
}

void TokenHighlighter::refreshColours()
{
    for (QTextBlock block = m_document.begin(); block.isValid(); block = block.next())
        colour(block);
    m_document.markContentsDirty(0, m_document.characterCount());
}

} // namespace

GrammarHighlighter* makeHighlighter(QTextDocument* document)
{
    return new TokenHighlighter(document);
}

} // namespace basquin::ui

#endif
