#include "CommandLine.h"

#include "Console.h"
#include "common/Text.h"
#include "project/ValueType.h"

#include <CLI/CLI.hpp>

namespace basquin {
namespace {

Command::Reader readerOf(const ValueType& type, const std::function<void(const Json&)>& set)
{
    return [=](const std::string& given) -> std::optional<Problem> {
        const auto value = type.parse(given);
        if (!value)
            return value.problem();
        set(*value);
        return std::nullopt;
    };
}

} // namespace

void Command::argument(const std::string& name, std::string& value, const std::string& help)
{
    m_app.add_option(name, value, help)->required()->type_name("");
}

void Command::rest(const std::string& name, std::vector<std::string>& values, const std::string& help)
{
    m_app.add_option(name, values, help)->required()->type_name("");
}

void Command::flag(const std::string& name, const std::string& help, std::function<void()> set)
{
    m_app.add_flag_callback(name, std::move(set), help)->group(m_section);
}

void Command::option(const std::string& name, const std::string& valueName, const std::string& help, Reader read)
{
    const auto readAll = [name, read = std::move(read)](const CLI::results_t& values) {
        for (const std::string& value : values) {
            if (const auto problem = read(value))
                throw CLI::ValidationError(name, problem->message);
        }
        return true;
    };
    m_app.add_option(name, readAll, help)->type_name(valueName)->take_all()->group(m_section);
}

void Command::text(const std::string& name, const std::string& valueName, std::string& value, const std::string& help)
{
    option(name, valueName, help,
           readerOf(ValueType::text(valueName.empty() ? name : valueName),
                    [&value](const Json& given) { given.get_to(value); }));
}

void Command::choice(const std::string& name, const std::vector<std::string>& values, const std::string& help,
                     const std::function<void(size_t)>& set)
{
    option(name, joined(values, "|"), help, readerOf(ValueType::choice(values), [=](const Json& given) {
               set(static_cast<size_t>(std::ranges::find(values, given.get<std::string>()) - values.begin()));
           }));
}

void Command::integer(const std::string& name, int64_t least, int64_t most, const std::string& help,
                      const std::function<void(int64_t)>& set)
{
    const auto type = ValueType::whole(static_cast<double>(least),
                                       most == INT64_MAX ? ValueType::unbounded : static_cast<double>(most));
    option(name, type.name, help, readerOf(type, [set](const Json& given) { set(given.get<int64_t>()); }));
}

void Command::duration(const std::string& name, Duration least, const std::string& help,
                       const std::function<void(Duration)>& set)
{
    const auto type = ValueType::time(secondsOf(least));
    option(name, type.name, help, readerOf(type, [set](const Json& given) { set(fromSeconds(given.get<double>())); }));
}

void Command::requireOneOf(const std::vector<std::string>& names, bool exactly)
{
    m_choices.emplace_back(names, exactly);
}

void Command::onlyWith(const std::vector<std::string>& names, const std::string& needed)
{
    for (const std::string& name : names)
        m_needs.emplace_back(name, needed);
}

bool Command::given(const std::string& name) const
{
    return m_app.count(name) > 0;
}

std::optional<std::string> Command::misuse() const
{
    const auto present = [this](const std::string& name) { return given(name) || m_supplied.contains(name); };
    for (const auto& [names, exactly] : m_choices) {
        if (std::none_of(names.begin(), names.end(), present))
            return "give " + joined(names, " or ");
        if (exactly && std::count_if(names.begin(), names.end(), [this](const auto& name) { return given(name); }) > 1)
            return "give " + joined(names, " or ") + ", not both";
    }
    for (const auto& [name, needed] : m_needs) {
        if (given(name) && !present(needed))
            return name + " requires " + needed;
    }
    return std::nullopt;
}

CommandLine::CommandLine()
    : m_app(std::make_unique<CLI::App>("Finds the availability faults of Tomcat applications.", "basquin"))
{
    m_app->set_version_flag("--version", "basquin " BASQUIN_VERSION);
    m_app->require_subcommand(0, 1);
    m_app->footer("Exit codes: 0 checked and clean, 1 findings, 2 bad usage or input, 3 no trustworthy result.");
}

CommandLine::~CommandLine() = default;

Command& CommandLine::add(const std::string& name, const std::string& help)
{
    return *m_commands.emplace_back(std::make_unique<Command>(*m_app->add_subcommand(name, help)));
}

ExitCode CommandLine::run(int argc, char** argv)
{
    const auto badUsage = [this](const std::string& message) {
        const auto chosen = m_app->get_subcommands();
        return report(
            {ExitCode::BadInput,
             message + "\nSee 'basquin " + (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help'."});
    };
    try {
        m_app->parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        m_app->exit(helpOrVersion);
        return ExitCode::Clean;
    } catch (const CLI::ParseError& error) {
        return badUsage(error.what());
    }
    for (const auto& command : m_commands) {
        if (command->m_app.parsed()) {
            if (command->m_problem)
                return report(*command->m_problem);
            const auto misuse = command->misuse();
            return misuse ? badUsage(*misuse) : unlessOutputFailed(command->m_action());
        }
    }
    std::cerr << m_app->help();
    return ExitCode::BadInput;
}

} // namespace basquin
