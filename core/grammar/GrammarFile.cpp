#include "grammar/GrammarFile.h"

#include "common/Files.h"
#include "common/Text.h"

#include <algorithm>
#include <filesystem>

namespace basquin {

ValueFileReader valueFilesBeside(const std::string& grammarPath)
{
    return [folder = std::filesystem::path(grammarPath).parent_path()](std::string name) {
        std::replace(name.begin(), name.end(), '\\', '/'); // as written on Windows
        return readTextFile(folder / name, maxValueFileBytes);
    };
}

Result<ParsedGrammar> parseGrammarFile(const std::string& path)
{
    const auto text = readTextFile(path, maxGrammarBytes);
    if (!text)
        return text.problem();
    return parseGrammar(*text, valueFilesBeside(path));
}

ParsedGrammar parseGrammarSources(const GrammarSources& sources)
{
    return parseGrammar(sources.text, [&](const std::string& name) -> Result<std::string> {
        const auto file = sources.valueFiles.find(name);
        if (file == sources.valueFiles.end())
            return Problem{ExitCode::BadInput, "cannot read " + name};
        return file->second;
    });
}

std::string diagnosticsText(const std::string& path, const std::vector<Diagnostic>& diagnostics)
{
    std::vector<std::string> lines;
    lines.reserve(diagnostics.size());
    for (const auto& [severity, span, message] : diagnostics)
        lines.push_back(printable(path + ":" + std::to_string(span.line) + ":" + std::to_string(span.column)
                                  + (severity == Diagnostic::Severity::Error ? ": error: " : ": warning: ") + message));
    return joined(lines, "\n");
}

} // namespace basquin
