#include "import/Import.h"

#include "common/Files.h"
#include "import/Drafting.h"
#include "import/Readers.h"

namespace basquin {
namespace {

Result<importing::Recording> read(std::string text)
{
    using namespace importing;
    static const Regex json(R"(^\s*(?:\{|\[\s*[\[\]{"]))");
    static const Regex jsonOpenApi(R"re("(?:openapi|swagger)"\s*:\s*"?\d)re");
    static const Regex yamlOpenApi(R"((?m)^["']?(?:openapi|swagger)["']?\s*:)");
    static const Regex curl(R"((?m)^[ \t]*(?:\S*[$>%] ?)?curl(?:\.exe)?\s)");
    static const Regex otherCopy(R"(Invoke-WebRequest|^\s*(?:await )?fetch\()");
    if (trimmed(text).empty())
        return Problem{ExitCode::BadInput, "there is nothing in it"};
    if (json.find(text))
        return jsonOpenApi.find(text) ? readOpenApi(std::move(text)) : readHar(std::move(text));
    if (yamlOpenApi.find(text))
        return readOpenApi(std::move(text));
    if (curl.find(text))
        return readCurl(text);
    if (otherCopy.find(leading(text, 4096)))
        return Problem{ExitCode::BadInput, "this was copied as PowerShell or fetch; choose Copy as cURL instead"};
    return readAccessLog(text);
}

} // namespace

Result<Draft> importText(std::string text, const ImportOptions& options)
{
    if (text.size() > maxImportBytes)
        return Problem{ExitCode::BadInput, "it is larger than the limit of " + bytesText(maxImportBytes)};
    auto recording = read(std::move(text));
    if (!recording)
        return recording.problem();
    return importing::draftGrammar(std::move(*recording), options);
}

Result<Draft> importFile(const std::string& path, const ImportOptions& options)
{
    auto text = readTextFile(path, maxImportBytes);
    if (!text)
        return text.problem();
    auto draft = importText(std::move(*text), options);
    if (!draft)
        return Problem{draft.problem().code, "cannot import " + path + ": " + draft.problem().message};
    return draft;
}

} // namespace basquin
