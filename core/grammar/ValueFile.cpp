#include "grammar/ValueFile.h"

#include "common/Regex.h"
#include "common/Text.h"

#include <algorithm>
#include <map>

namespace basquin {
namespace {

using Row = std::vector<std::string>;

// The delimiter and the headings are sought in this many rows.
constexpr size_t rowsSampled = 50;

std::vector<std::string> plainValuesIn(std::string_view contents)
{
    std::vector<std::string> values;
    for (auto line : split(contents, '\n')) {
        line = trimmed(line);
        if (!line.empty() && !line.starts_with('#'))
            values.emplace_back(line.substr(line.starts_with("\\#") ? 1 : 0));
    }
    return values;
}

// Reads rows as RFC 4180 says, with blanks allowed around a cell.
class RowReader {
public:
    RowReader(std::string_view contents, char delimiter)
        : m_rest(contents)
        , m_ends{delimiter, '\n'}
    {
    }

    // Passes over empty rows. Nothing at the end, or at a quote that is not closed.
    std::optional<Row> next()
    {
        Row row;
        while (!m_rest.empty() && !m_openQuote) {
            row.push_back(takeCell());
            const bool endsRow = m_rest.size() <= 1 || m_rest.front() == '\n';
            if (m_rest == m_ends.substr(0, 1))
                row.emplace_back();
            m_rest.remove_prefix(m_rest.empty() ? 0 : 1);
            if (endsRow && !std::ranges::all_of(row, &std::string::empty))
                return row;
            if (endsRow)
                row.clear();
        }
        return std::nullopt;
    }

    // Where the quote is that is never closed.
    const char* openQuote() const { return m_openQuote; }

private:
    std::string takeCell()
    {
        std::string quoted;
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(' '), m_rest.size()));
        for (bool first = true; m_rest.starts_with('"'); first = false) {
            const size_t close = m_rest.find('"', 1);
            if (close == std::string_view::npos) {
                m_openQuote = m_rest.data();
                return {};
            }
            quoted.append(first ? "" : "\"").append(m_rest.substr(1, close - 1));
            m_rest.remove_prefix(close + 1);
        }
        const auto bare = m_rest.substr(0, m_rest.find_first_of(m_ends));
        m_rest.remove_prefix(bare.size());
        return quoted.append(trimmed(bare));
    }

    std::string_view m_rest;
    std::string m_ends;
    const char* m_openQuote = nullptr;
};

struct Layout {
    char delimiter = '\n'; // which leaves a line whole
    size_t columns = 1;
    size_t fittingRows = 0;
};

// The delimiter that gives most rows the same number of cells. A comma may be a decimal sign, so it comes last.
Layout layoutOf(std::string_view contents, std::string_view delimiters)
{
    Layout best;
    for (const char delimiter : delimiters) {
        std::map<size_t, size_t> rowsByWidth;
        RowReader reader(contents, delimiter);
        size_t rows = 0;
        for (std::optional<Row> row; rows < rowsSampled && (row = reader.next()); ++rows)
            ++rowsByWidth[row->size()];
        for (const auto& [width, count] : rowsByWidth) {
            if (width > 1 && count > best.fittingRows && (2 * count >= rows || count > 2))
                best = {delimiter, width, count};
        }
    }
    return best;
}

class Table {
public:
    Table(std::string_view file, std::string_view contents)
        : m_file(file)
        , m_contents(contents)
        , m_rows(contents)
    {
        static const Regex declaration("(?i)^\"?sep=(.)\"?\n");
        const auto declared = declaration.find(leading(contents, 16));
        if (declared)
            m_rows = splitOnce(contents, '\n').second;
        m_layout = layoutOf(m_rows, declared.value_or("\t;|,"));
    }

    Result<FileValues> byHeading(std::string_view heading) const
    {
        if (const auto number = parseInteger(heading); number && *number >= 1 && *number <= std::ssize(firstFullRow()))
            return column(RowReader(m_rows, m_layout.delimiter), static_cast<size_t>(*number - 1), SIZE_MAX);
        // The heading shows the delimiter best. Alone on its line, it means one column, whatever commas the values
        // hold.
        for (const char delimiter : {'\n', m_layout.delimiter, '\t', ';', ','}) {
            RowReader reader(m_rows, delimiter);
            std::optional<Row> row;
            for (size_t rows = 0; rows < rowsSampled && (row = reader.next()); ++rows) {
                const auto matches = [&](const std::string& cell) { return equalsIgnoringCase(cell, heading); };
                if (std::ranges::count_if(*row, matches) > 1)
                    return problem("has two columns named '" + std::string(heading) + "'; rename one");
                if (const auto cell = std::ranges::find_if(*row, matches); cell != row->end())
                    return column(reader, static_cast<size_t>(cell - row->begin()), row->size());
            }
        }
        return problem("has no column '" + std::string(heading) + "'; name one of " + headings()
                       + ", or give its number if there are no headings");
    }

    Result<FileValues> byGuess() const
    {
        RowReader reader(m_rows, m_layout.delimiter);
        Row first;
        while (m_layout.columns > 1 && first.size() != m_layout.columns)
            first = reader.next().value();
        const auto named = std::ranges::find_if_not(first, &std::string::empty);
        auto found = column(reader, static_cast<size_t>(named - first.begin()), SIZE_MAX);
        if (!found || (first.empty() && found->values.empty()))
            return found;
        const std::string heading = elided(first.empty() ? found->values.front() : *named, 40);
        found->warning = first.empty() ? "the first row of " + m_file + " is sent as a value; write @" + m_file + "["
                + heading + "] if it is a heading, and @" + m_file + "[1] if not"
                                       : m_file + " has the columns " + headings()
                + ", and only the values under the first are sent; name one, as in @" + m_file + "[" + heading
                + "], or rename the file to .txt to send whole lines";
        return found;
    }

private:
    Problem problem(const std::string& cause) const { return {ExitCode::BadInput, m_file + " " + cause}; }

    Row firstFullRow() const
    {
        RowReader reader(m_rows, m_layout.delimiter);
        std::optional<Row> row = reader.next();
        while (row && row->size() < m_layout.columns)
            row = reader.next();
        return row.value_or(Row());
    }

    std::string headings() const
    {
        Row row = firstFullRow();
        std::erase(row, "");
        return elided(joined(row, ", "), 200);
    }

    // An empty cell gives no value.
    Result<FileValues> column(RowReader reader, size_t index, size_t headingCount) const
    {
        FileValues found;
        while (auto row = reader.next()) {
            while (row->back().empty())
                row->pop_back();
            if (row->size() > headingCount)
                return problem("has more cells than headings in the row '" + elided(joined(*row, ", "), 60)
                               + "'; put quotes around a value that holds the delimiter");
            if (index < row->size() && !(*row)[index].empty())
                found.values.push_back(std::move((*row)[index]));
        }
        if (reader.openQuote())
            return problem("has a quote on line "
                           + std::to_string(std::count(m_contents.data(), reader.openQuote(), '\n') + 1)
                           + " that is never closed; write a quote inside a value as \"\"");
        return found;
    }

    std::string m_file;
    std::string_view m_contents;
    std::string_view m_rows;
    Layout m_layout;
};

} // namespace

ValueFileReference parseValueFileReference(std::string_view text)
{
    static const Regex fileBeforeColumn(R"(^(.+?\.\w+) *\[.*\]$)");
    const auto file = fileBeforeColumn.find(text);
    if (!file)
        return {text, std::nullopt};
    const size_t open = text.find('[', file->size());
    return {text.substr(0, file->size()), trimmed(text.substr(open + 1, text.size() - open - 2))};
}

Result<FileValues> valuesInFile(const ValueFileReference& reference, std::string_view contents)
{
    const std::string file(reference.file);
    if (trimmed(contents).empty())
        return FileValues();
    if (reference.column && reference.column->empty())
        return Problem{ExitCode::BadInput, "the brackets name no column; write @" + file + "[HEADING]"};
    if (reference.column)
        return Table(file, contents).byHeading(*reference.column);
    if (lowered(file).ends_with(".csv") || lowered(file).ends_with(".tsv"))
        return Table(file, contents).byGuess();
    FileValues found{plainValuesIn(contents), ""};
    // Spreadsheets save "text" with tabs.
    if (found.values.size() > 1
        && std::ranges::all_of(found.values, [](const auto& line) { return contains(line, "\t"); }))
        found.warning =
            "each line of " + file + " is sent whole, with its tabs; for one column write @" + file + "[HEADING]";
    return found;
}

} // namespace basquin
