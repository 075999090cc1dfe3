#pragma once

#include "CommandLine.h"
#include "import/Import.h"

namespace basquin {

// Where import and record put their draft: on standard output, or merged into the grammar that --into names.
class DraftOutput {
public:
    void addOption(Command& command);
    // Before any work is done that would be lost.
    [[nodiscard]] std::optional<Problem> check() const;
    ExitCode write(const Result<Draft>& draft) const;

private:
    std::optional<Problem> merge(const std::string& draft) const;

    std::string m_path;
};

} // namespace basquin
