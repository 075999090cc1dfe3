#pragma once

#include "common/Clock.h"
#include "common/Text.h"

#include <functional>
#include <memory>

class QProcess;

// What cannot be set up throws std::runtime_error, which fails the test with its message.
namespace basquin::test {

using Arguments = std::vector<std::string>;

// The BASQUIN_TOKEN of every process that a test starts, unless its environment says otherwise.
inline const std::string testToken = "token-of-the-tests-5c1f-90d2-77ab";

std::string inSource(const std::string& relativePath);
std::string inBuild(const std::string& relativePath);
// A path that does not exist yet, in a folder that goes when the test program ends.
std::string scratchPath(const std::string& name);
// Returns the new file's path.
std::string scratchFile(const std::string& name, std::string_view contents);
std::string contentsOf(const std::string& path);
Arguments operator+(Arguments first, const Arguments& more);

// False when it had not come true within the limit.
[[nodiscard]] bool eventually(const std::function<bool()>& condition, Duration limit = std::chrono::seconds(120));
bool isAlive(int64_t pid);

struct Ended {
    int exitCode = 0; // a signal counts as 128 and its number
    std::string out;
    std::string err;

    // All three, for a failure's message.
    std::string text() const;
};

// A child that cannot outlive the test program, and whose token file and temporary folder are scratch paths.
class Process {
public:
    Process(const std::string& program, const Arguments& arguments, const Pairs& environment = {});
    // Sends SIGTERM if it still runs.
    ~Process();

    int64_t pid() const { return m_pid; }
    bool running();
    void signal(int number);
    // Standard output and standard error so far.
    std::string output() const;
    // Waits until the output matches, and returns the pattern's first group.
    std::string awaitOutput(const std::string& pattern);
    Ended wait(Duration limit = std::chrono::minutes(5));

private:
    std::unique_ptr<QProcess> m_process;
    std::string m_outFile = scratchPath("stdout");
    std::string m_errFile = scratchPath("stderr");
    int64_t m_pid = 0;
};

std::string basquinProgram();
// JAVA_HOME's, else PATH's.
std::string javaProgram();
Ended runBasquin(const Arguments& arguments, const Pairs& environment = {});

} // namespace basquin::test
