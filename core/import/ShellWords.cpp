#include "import/ShellWords.h"

#include "common/Regex.h"
#include "common/Text.h"

#include <QString>

#include <charconv>

namespace basquin::importing {
namespace {

class Splitter {
public:
    explicit Splitter(std::string_view text)
        : m_text(text)
    {
    }

    Result<std::vector<ShellCommand>> split(bool windows)
    {
        while (!m_text.empty() && !m_openQuoteLine)
            windows ? readCmd() : readBash();
        if (m_openQuoteLine)
            return Problem{ExitCode::BadInput,
                           "line " + std::to_string(*m_openQuoteLine)
                               + ": a quote is never closed; copy the whole command again"};
        return std::move(m_commands);
    }

private:
    char take()
    {
        const char c = m_text.empty() ? '\0' : m_text.front();
        m_text.remove_prefix(m_text.empty() ? 0 : 1);
        m_line += c == '\n';
        return c;
    }

    bool skip(std::string_view start)
    {
        const bool present = m_text.starts_with(start);
        for (size_t i = 0; present && i < start.size(); ++i)
            take();
        return present;
    }

    // A paste often has blanks after the sign that continues a line.
    bool skipContinuation(char sign)
    {
        const size_t end = m_text.starts_with(sign) ? m_text.find_first_not_of(" \t\r", 1) : std::string_view::npos;
        return end != std::string_view::npos && m_text[end] == '\n' && skip(m_text.substr(0, end + 1));
    }

    std::string& word()
    {
        if (!std::exchange(m_inCommand, true))
            m_commands.push_back({m_line, {}});
        if (!std::exchange(m_inWord, true))
            m_commands.back().words.emplace_back();
        return m_commands.back().words.back();
    }

    bool skipSeparator(std::string_view commandEnds)
    {
        const bool endsCommand = contains(commandEnds, m_text.substr(0, 1));
        if (!endsCommand && !contains(" \t\r", m_text.substr(0, 1)))
            return false;
        take();
        m_inWord = false;
        m_inCommand &= !endsCommand;
        return true;
    }

    template <typename Read>
    void readUntil(std::string_view close, Read read)
    {
        const int line = m_line;
        std::string& out = word();
        while (!m_text.empty()) {
            if (close == "\"" && m_doubledQuotes && skip("\"\""))
                out += '"';
            else if (skip(close))
                return;
            else
                read(out);
        }
        m_openQuoteLine = line;
    }

    void readBash()
    {
        if (skipContinuation('\\') || skipSeparator("\n;&|"))
            return;
        if (!m_inWord && m_text.starts_with('#')) {
            skip(m_text.substr(0, m_text.find('\n')));
        } else if (skip("'")) {
            readUntil("'", [this](std::string& out) { out += take(); });
        } else if (skip("$'")) {
            readUntil("'", [this](std::string& out) { out += skip("\\") ? takeEscape() : std::string(1, take()); });
        } else if (skip("\"")) {
            readUntil("\"", [this](std::string& out) {
                if (skip("\\\n"))
                    return;
                if (m_text.size() > 1 && contains("\"\\$`", m_text.substr(1, 1)))
                    skip("\\");
                out += take();
            });
        } else {
            skip("\\");
            word() += take();
        }
    }

    uint32_t takeNumber(size_t mostDigits, int base)
    {
        uint32_t number = 0;
        const auto digits = m_text.substr(0, mostDigits);
        const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number, base).ptr;
        m_text.remove_prefix(static_cast<size_t>(end - digits.data()));
        return number;
    }

    // What follows a backslash in $'…'.
    std::string takeEscape()
    {
        if (!m_text.empty() && m_text.front() >= '0' && m_text.front() <= '7')
            return {static_cast<char>(takeNumber(3, 8))};
        const char c = take();
        if (c == 'x')
            return {static_cast<char>(takeNumber(2, 16))};
        if (c == 'u' || c == 'U') {
            char32_t character = takeNumber(c == 'u' ? 4 : 8, 16);
            if (QChar::isHighSurrogate(character) && skip("\\u"))
                character =
                    QChar::surrogateToUcs4(static_cast<char16_t>(character), static_cast<char16_t>(takeNumber(4, 16)));
            return QString::fromUcs4(&character, 1).toStdString();
        }
        const size_t known = std::string_view("nrtabfve\\'\"?").find(c);
        return known == std::string_view::npos ? std::string{'\\', c} : std::string{"\n\r\t\a\b\f\v\x1b\\'\"?"[known]};
    }

    void readCmd()
    {
        m_doubledQuotes = true;
        if (skip("^\n\n")) {
            word() += '\n';
        } else if (skipContinuation('^') || skipSeparator("\n&|")) {
            return;
        } else if (skip("^\"")) {
            // Browsers put a backslash before each backslash and quote, and then a caret before each special sign.
            readUntil("^\"", [this](std::string& out) {
                const char c = takeUncareted();
                const bool escapes = c == '\\'
                    && (m_text.starts_with("^\"") || m_text.starts_with("^\\") || m_text.starts_with('"')
                        || m_text.starts_with('\\'));
                out += escapes ? takeUncareted() : c;
            });
        } else if (skip("\"")) {
            readUntil("\"", [this](std::string& out) { out += skip("\\\"") ? '"' : skip("\\\\") ? '\\' : take(); });
        } else {
            word() += takeUncareted();
        }
    }

    char takeUncareted()
    {
        if (skip("^"))
            skip("\n");
        return take();
    }

    std::string_view m_text;
    int m_line = 1;
    std::vector<ShellCommand> m_commands;
    bool m_inCommand = false;
    bool m_inWord = false;
    bool m_doubledQuotes = false;
    std::optional<int> m_openQuoteLine;
};

} // namespace

Result<std::vector<ShellCommand>> splitCommands(std::string_view text)
{
    // The first sign that belongs to only one of them decides.
    static const Regex firstSign(R"((?m)\^"| \^[ \t]*$|curl\.exe "|\s\$?'|\\$)");
    const std::string sign = firstSign.find(text).value_or("");
    return Splitter(text).split(contains(sign, "^") || contains(sign, "exe"));
}

} // namespace basquin::importing
