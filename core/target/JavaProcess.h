#pragma once

#include "common/Result.h"
#include "common/Text.h"
#include "grammar/TypedSecrets.h"

#include <functional>
#include <memory>

class QProcess;

namespace basquin {

struct JavaSettings {
    std::vector<std::string> options;
    std::vector<std::string> classPath;
    Pairs environment;
    bool nativeAgent = true;
    bool valveOnClassPath = true; // not for an application that has a main class of its own
};

// Its log may repeat the passwords among its options and environment.
void addSecretsOf(const JavaSettings& settings, TypedSecrets& typed);

// A JVM that runs one of our main classes, or an application under our agent. Its standard input is a pipe from us, and
// it ends when that closes, so it cannot outlive us however we end. Use it from one thread.
class JavaProcess {
public:
    // Uses JAVA_HOME's java, else PATH's. Its output goes to the log file.
    static Result<std::unique_ptr<JavaProcess>>
    start(const JavaSettings& settings, const std::vector<std::string>& mainAndArguments, const std::string& logFile);
    ~JavaProcess();

    // Waits at most that long. Empty while it runs; a signal counts as 128 and its number.
    std::optional<int> exitCode(int waitMs = 0);
    int64_t pid() const;
    const std::string& logFile() const { return m_logFile; }
    // The end of its output.
    std::string logTail(size_t maxBytes) const;

private:
    JavaProcess();

    std::unique_ptr<QProcess> m_process;
    std::string m_logFile;
};

// Runs one of our main classes to its end, and gives its output.
Result<std::string> runJavaTool(const std::vector<std::string>& mainAndArguments, const Pairs& environment);

} // namespace basquin
