#pragma once

#include "grammar/Parser.h"

namespace basquin {

// Its text may hold line breaks.
struct Replacement {
    Span span;
    std::string text;
    bool removesLine = false; // the span's whole line goes instead
};

// Every span counts in the text as it was, and no two overlap. Insertions at one place keep their order.
using Edits = std::vector<Replacement>;

// A text by lines and columns. It does not own the text.
class SourceText {
public:
    explicit SourceText(std::string_view text);

    int lineCount() const { return static_cast<int>(m_lines.size()); }
    // Empty past either end.
    std::string_view line(int number) const;
    std::string_view indentOf(int number) const;
    std::string_view textOf(const Span& span) const;
    // The part must lie inside that line.
    Span spanOf(int number, std::string_view part) const;
    // The first and last line of the unindented line at or above this one, with all that is indented under it.
    std::pair<int, int> blockAround(int number) const;

    Replacement lineAfter(int number, const std::string& text) const;

    std::string edited(Edits edits) const;

private:
    std::string_view m_text;
    std::vector<std::string_view> m_lines;
};

// Reads no value file, so it is quick, and right about all else.
ParsedGrammar parseTextAlone(std::string_view text);
// The login's and the entries', in the order of their lines. A line that is no request has no route.
Steps stepsByLine(const Grammar& grammar);

} // namespace basquin
