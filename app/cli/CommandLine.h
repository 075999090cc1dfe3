#pragma once

#include "common/Clock.h"
#include "common/Result.h"

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <vector>

namespace CLI {
class App;
}

namespace basquin {

// One subcommand's options. CLI11 does the work, behind this so that its large header is compiled once.
class Command {
public:
    // Returns what is wrong with the value, or nothing.
    using Reader = std::function<std::optional<Problem>(const std::string&)>;

    explicit Command(CLI::App& app)
        : m_app(app)
    {
    }

    // Later options are listed under this heading in the help.
    void section(std::string heading) { m_section = std::move(heading); }

    void argument(const std::string& name, std::string& value, const std::string& help);
    // All the arguments that are left.
    void rest(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void flag(const std::string& name, const std::string& help, std::function<void()> set);
    // It may be given more than once.
    void option(const std::string& name, const std::string& valueName, const std::string& help, Reader read);

    void text(const std::string& name, const std::string& valueName, std::string& value, const std::string& help);
    // `set` gets the index of the value.
    void choice(const std::string& name, const std::vector<std::string>& values, const std::string& help,
                const std::function<void(size_t)>& set);
    void integer(const std::string& name, int64_t least, int64_t most, const std::string& help,
                 const std::function<void(int64_t)>& set);
    // 500ms, 30s, 5m or 1h; a bare number is seconds.
    void duration(const std::string& name, Duration least, const std::string& help,
                  const std::function<void(Duration)>& set);

    void requireOneOf(const std::vector<std::string>& names, bool exactly);
    void onlyWith(const std::vector<std::string>& names, const std::string& needed);
    void onRun(std::function<ExitCode()> action) { m_action = std::move(action); }

    // For an option's reader: whether another is on the command line, wherever it stands.
    bool given(const std::string& name) const;
    // Its value has come from elsewhere, so it is no longer required.
    void supply(const std::string& name) { m_supplied.insert(name); }
    // The command will not run.
    void fail(const Problem& problem) { m_problem = m_problem.value_or(problem); }

private:
    friend class CommandLine;
    std::optional<std::string> misuse() const;

    CLI::App& m_app;
    std::string m_section = "Options";
    std::vector<std::pair<std::vector<std::string>, bool>> m_choices;
    std::vector<std::pair<std::string, std::string>> m_needs;
    std::set<std::string> m_supplied;
    std::optional<Problem> m_problem;
    std::function<ExitCode()> m_action;
};

class CommandLine {
public:
    CommandLine();
    ~CommandLine();

    Command& add(const std::string& name, const std::string& help);
    ExitCode run(int argc, char** argv);

private:
    std::unique_ptr<CLI::App> m_app;
    std::vector<std::unique_ptr<Command>> m_commands;
};

} // namespace basquin
