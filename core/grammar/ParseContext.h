#pragma once

#include "grammar/Parser.h"

namespace basquin {

// What the parts of the parser share. Every string_view that is passed in must lie inside the current line, which is
// how it tells its position.
class ParseContext {
public:
    struct Reference {
        Part::Kind kind; // Literal for "$name" in plain text, which may be a rule without its braces
        std::string name;
        Span span;
    };

    ParseContext(ParsedGrammar& result, const ValueFileReader& readValueFile)
        : m_result(result)
        , m_readValueFile(readValueFile)
    {
    }

    void enterLine(int number, std::string_view text);
    int lineNumber() const { return m_lineNumber; }
    Span spanOf(std::string_view text) const;

    void error(const Span& span, std::string message);
    void error(std::string_view at, std::string message) { error(spanOf(at), std::move(message)); }
    void warn(const Span& span, std::string message);
    void mark(std::string_view text, Token::Kind kind);

    // Cuts off a comment. After a single space, "# " starts one only if `lenient`.
    std::string_view withoutComment(std::string_view text, bool lenient);
    Template parseTemplate(std::string_view text);
    // The rules and captures used since the last call.
    std::vector<Reference> takeReferences() { return std::exchange(m_references, {}); }
    // Of "@file" or "@file[column]". Null after an error.
    ValueList valuesOf(std::string_view alternative);

private:
    void warnOfGenerators(std::string_view text);
    void noteBareNames(std::string_view text);
    std::optional<Part> parseReference(std::string_view whole, std::string_view name, bool isCapture);

    ParsedGrammar& m_result;
    const ValueFileReader& m_readValueFile;
    int m_lineNumber = 0;
    std::string_view m_line;
    mutable std::pair<size_t, int> m_lastPosition; // byte offset and column, so that a long line is counted once
    std::vector<Reference> m_references;
    std::map<std::string, ValueList> m_valueFiles;
};

bool isName(std::string_view text);
// Removes the first blank-separated word, and the blanks after it.
std::string_view takeWord(std::string_view& text);
// "did you mean …?" for a near miss, else the fallback.
std::string suggestion(std::string_view wrong, const std::vector<std::string>& known, std::string fallback);

} // namespace basquin
