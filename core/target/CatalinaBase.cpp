#include "target/CatalinaBase.h"

#include "common/Files.h"
#include "common/Text.h"
#include "target/Token.h"

#include <filesystem>
#include <fstream>
#include <sstream>

#include <sys/stat.h>
#include <unistd.h>

namespace basquin {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view opening = "\n# Added by 'basquin instrument', which removes it with --undo.\n";
constexpr std::string_view closing = "# The end of what Basquin added.\n";
// Lists what did not exist before, and marks the folder as ours.
constexpr const char* recordName = "basquin/created";

std::string bytesOf(const fs::path& path)
{
    std::ostringstream bytes;
    bytes << std::ifstream(path).rdbuf();
    return bytes.str();
}

std::string scriptLines(const std::vector<std::string>& includes, bool hidesHomeScript)
{
    std::string packages = joined(includes, ":");
    replaceAll(packages, "$", "\\$");
    // catalina.sh evaluates CATALINA_OPTS, so the inner quotes keep a path with spaces whole.
    return std::string(opening)
        + (hidesHomeScript
               ? R"([ "$CATALINA_HOME" -ef "$CATALINA_BASE" ] || [ ! -r "$CATALINA_HOME/bin/setenv.sh" ] || . "$CATALINA_HOME/bin/setenv.sh")"
                 "\n"
               : "")
        + R"(export BASQUIN_TOKEN_FILE="$CATALINA_BASE/basquin/token")"
          "\n"
        + R"(CATALINA_OPTS="$CATALINA_OPTS -XX:-OmitStackTraceInFastThrow "'"-javaagent:$CATALINA_BASE/basquin/basquin-agent.jar)"
        + (packages.empty() ? "" : "=include=" + packages) + "\"'\n" + std::string(closing);
}

// Run as root, it must still leave the files to Tomcat's user.
void giveToOwnerOf(const fs::path& model, const fs::path& path)
{
    struct stat owner { };
    if (geteuid() == 0 && stat(model.c_str(), &owner) == 0 && chown(path.c_str(), owner.st_uid, owner.st_gid) != 0)
        throw fs::filesystem_error("chown", path, {errno, std::generic_category()});
}

std::optional<Problem> rewrite(const fs::path& path, std::string_view contents)
{
    struct stat before { };
    const bool existed = stat(path.c_str(), &before) == 0;
    auto problem = writeFile(path, contents);
    if (!problem && existed && geteuid() == 0 && chown(path.c_str(), before.st_uid, before.st_gid) != 0)
        throw fs::filesystem_error("chown", path, {errno, std::generic_category()});
    return problem;
}

std::optional<Problem> addFiles(const fs::path& base, const std::vector<std::string>& includes,
                                const std::string& token)
{
    const fs::path script = base / "bin/setenv.sh";
    const bool hadScript = fs::exists(script);
    fs::create_directory(base / "basquin");
    if (auto problem =
            writeFile(base / recordName,
                      std::string(hadScript ? "" : "bin/setenv.sh\n") + (fs::exists(base / "bin") ? "" : "bin\n")))
        return problem;
    for (const char* file : {"share/basquin/basquin-agent.jar", "share/basquin/basquin-valve.jar",
                             "share/basquin/org.jacoco.agent-runtime.jar", "lib/basquin/libbasquinjvmti.so"})
        fs::copy(installedFile(file), base / "basquin");
    std::ofstream(base / "basquin/token").close();
    fs::permissions(base / "basquin/token", fs::perms::owner_read | fs::perms::owner_write);
    if (auto problem = writeFile(base / "basquin/token", token))
        return problem;
    giveToOwnerOf(base / (fs::exists(base / "webapps") ? "webapps" : ""), base / "basquin/token");
    fs::create_directory(base / "bin");
    return rewrite(script, bytesOf(script) + scriptLines(includes, !hadScript));
}

std::optional<Problem> removeFiles(const fs::path& base)
{
    const fs::path script = base / "bin/setenv.sh";
    std::string text = bytesOf(script);
    if (const size_t start = text.find(opening); start != std::string::npos) {
        const size_t end = text.find(closing, start);
        if (end == std::string::npos)
            return Problem{ExitCode::BadInput,
                           script.string() + " has lost the last line of what Basquin added; remove the rest by hand"};
        const bool joinsLines = start > 0 && text[start - 1] != '\n' && end + closing.size() < text.size();
        if (auto problem = rewrite(script, text.replace(start, end + closing.size() - start, joinsLines ? "\n" : "")))
            return problem;
    }
    const std::string created = "\n" + bytesOf(base / recordName);
    for (const std::string name : {"bin/setenv.sh", "bin"}) {
        if (contains(created, "\n" + name + "\n") && fs::exists(base / name) && fs::is_empty(base / name))
            fs::remove(base / name);
    }
    fs::remove_all(base / "basquin");
    return std::nullopt;
}

Problem problemOf(const fs::filesystem_error& error)
{
    return {ExitCode::BadInput, "cannot change " + error.path1().string() + ": " + error.code().message()};
}

} // namespace

std::optional<Problem> instrumentBase(const std::string& base, const std::vector<std::string>& includes)
try {
    const fs::path folder = base;
    if (!fs::exists(folder / "conf/server.xml"))
        return Problem{ExitCode::BadInput, base + " has no conf/server.xml; name Tomcat's CATALINA_BASE"};
    if (fs::exists(folder / "basquin") && !fs::exists(folder / recordName))
        return Problem{ExitCode::BadInput,
                       (folder / "basquin").string() + " was not made by this command; move it away"};
    const auto token = readOrCreateToken();
    if (!token)
        return token.problem();
    if (auto problem = fs::exists(folder / recordName) ? removeFiles(folder) : std::nullopt)
        return problem;
    return addFiles(folder, includes, *token);
} catch (const fs::filesystem_error& error) {
    return problemOf(error);
}

std::optional<Problem> restoreBase(const std::string& base)
try {
    if (!fs::exists(fs::path(base) / recordName))
        return Problem{ExitCode::BadInput, base + " is not instrumented"};
    return removeFiles(base);
} catch (const fs::filesystem_error& error) {
    return problemOf(error);
}

} // namespace basquin
