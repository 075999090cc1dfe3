#include "import/Import.h"

#include "common/Files.h"
#include "http/Inflation.h"
#include "import/Drafting.h"
#include "import/LogLine.h"
#include "import/Readers.h"

#include <algorithm>
#include <array>

namespace basquin {
namespace {

Result<importing::Recording> readJsonSource(std::string text)
{
    using namespace importing;
    static const Regex har(R"(^\s*\{\s*"log"\s*:\s*\{)");
    static const Regex openApi(R"re("(?:openapi|swagger)"\s*:\s*"?\d)re");
    static const Regex postman(R"re("_postman_|"schema"\s*:\s*"[^"]*postman|"(?:item|requests)"\s*:\s*\[)re");
    if (isJsonLog(text))
        return readAccessLog(text);
    if (har.find(leading(text, 4096)))
        return readHar(std::move(text));
    if (openApi.find(text))
        return readOpenApi(std::move(text));
    return postman.find(text) ? readPostman(std::move(text)) : readHar(std::move(text));
}

// Text from a chat or a README comes in a Markdown fence. Its line stays, so that later ones keep their numbers.
void removeFence(std::string& text)
{
    const auto whole = trimmed(text);
    if (!whole.starts_with("```") || !whole.ends_with("\n```"))
        return;
    const size_t start = text.find("```");
    text.erase(text.rfind("```"));
    text.erase(start, text.find('\n', start) - start);
}

Result<importing::Recording> read(std::string text)
{
    using namespace importing;
    static const Regex json(R"(^\s*(?:\{|\[\s*[\[\]{"]))");
    static const Regex commentedJson(R"(^(?:\s*//.*\n)+\s*\{)");
    static const Regex yamlOpenApi(
        R"((?m)^["']?(?:openapi|swagger)["']?\s*:|^[ \t]+["']?(?:openapi|swagger)["']?\s*:\s*["']?\d)");
    static const Regex curl(R"((?m)^[ \t]*(?:\S*[$>%] ?|\S*bin/)?curl(?:\.exe)?\s)");
    static const Regex otherCopy(R"(Invoke-WebRequest|^\s*(?:await )?fetch\()");
    removeFence(text);
    if (trimmed(text).empty())
        return Problem{ExitCode::BadInput, "there is nothing in it"};
    if (commentedJson.find(text) && !isJsonLog(splitOnce(trimmed(text), '\n').second))
        return Problem{ExitCode::BadInput, "a comment stands before the JSON, which allows none; remove it"};
    if (json.find(text))
        return readJsonSource(std::move(text));
    if (!trimmed(text).starts_with("curl ") && yamlOpenApi.find(text))
        return readOpenApi(std::move(text));
    if (curl.find(text))
        return readCurl(text);
    if (otherCopy.find(leading(text, 4096)))
        return Problem{ExitCode::BadInput, "this was copied as PowerShell or fetch; choose Copy as cURL instead"};
    return readAccessLog(text);
}

Result<std::string> readSourceFile(const std::string& path)
{
    const auto problem = [&](const std::string& cause) {
        return Problem{ExitCode::BadInput, "cannot read " + path + ": " + cause};
    };
    auto bytes = readFileBytes(path, maxImportBytes);
    if (!bytes)
        return bytes;
    if (bytes->starts_with("\x1f\x8b")) {
        Inflated plain = inflated(*bytes, maxImportBytes);
        if (plain.outcome == Inflated::Outcome::TooLarge)
            return problem("unpacked, it is larger than the limit of " + bytesText(maxImportBytes)
                           + "; import a part of it");
        if (plain.outcome == Inflated::Outcome::Damaged)
            return problem("the gzip file is damaged or cut short");
        *bytes = std::move(plain.bytes);
    }
    constexpr size_t tarMarkAt = 257;
    const auto startsWith = [&](const char* mark) { return bytes->starts_with(mark); };
    if (std::ranges::any_of(std::array{"PK\3\4", "BZh9", "\3757zXZ", "\x28\xb5\x2f\xfd"}, startsWith)
        || (bytes->size() > tarMarkAt && bytes->compare(tarMarkAt, 5, "ustar") == 0
            && bytes->at(tarMarkAt - 1) == '\0'))
        return problem("it is an archive, or packed by other means than gzip; unpack it first");
    return decodeTextFile(path, *bytes);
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
    auto text = readSourceFile(path);
    if (!text)
        return text.problem();
    auto draft = importText(std::move(*text), options);
    if (!draft)
        return Problem{draft.problem().code, "cannot import " + path + ": " + draft.problem().message};
    return draft;
}

} // namespace basquin
