#include "app/cli/Command.h"

#include "app/cli/Console.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace garrison {

namespace {

constexpr int kBadInput = 2;

std::vector<CommandEntry>& commandEntries()
{
    static std::vector<CommandEntry> entries;
    return entries;
}

template <typename T>
CLI::Option* addOption(CLI::App& app, const std::string& name, T& value, const std::string& help)
{
    return app.add_option(name, value, help);
}

template <typename T>
CLI::Option* addOption(CLI::App& app, const std::string& name, std::vector<T>& values, const std::string& help)
{
    // A flag takes one value each time, or it would swallow the positionals after it.
    return app.add_option(name, values, help)->allow_extra_args(!name.starts_with('-'));
}

template <typename T>
CLI::Option* addOption(CLI::App& app, const std::string& name, std::optional<T>& value, const std::string& help)
{
    return app.add_option_function<T>(
        name, [&value](const T& given) { value = given; }, help);
}

CLI::Option* addOption(CLI::App& app, const std::string& name, bool& value, const std::string& help)
{
    return app.add_flag(name, value, help);
}

CLI::Option* addOption(CLI::App& app, const std::string& name, Position& value, const std::string& help)
{
    const auto read = [&value, name](const std::string& text) {
        const std::vector<std::string> parts = CLI::detail::split(text, ',');
        for (std::size_t i = 0; i < 3; ++i) {
            double& number = value[static_cast<int>(i)];
            if (parts.size() != 3 || !CLI::detail::lexical_cast(parts[i], number) || !(std::abs(number) <= 1e7))
                throw CLI::ValidationError(name, "must be three numbers, as in 1,0,-2.5, not " + text);
        }
    };
    return app.add_option_function<std::string>(name, read, help)->type_name("X,Y,Z");
}

int exitCodeOf(const Result<Outcome>& outcome)
{
    if (!outcome) {
        printMessage(outcome.error().message);
        return kBadInput;
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) {
        printMessage("the results could not be written");
        return kBadInput;
    }
    return static_cast<int>(*outcome);
}

int parseAndRun(std::vector<std::string> words)
{
    CLI::App app("Places enemies in game levels and debugs their AI.", "garrison");
    app.set_version_flag("--version", "garrison " GARRISON_VERSION);
    app.footer("`garrison COMMAND --help` describes a command. Exit codes: 0 fine, 1 found something, 2 bad input.");
    app.require_subcommand(0, 1);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.get_formatter()->label("REQUIRED", "(needed)");

    std::ranges::sort(commandEntries(), {}, [](const CommandEntry& entry) { return std::string_view(entry.name); });
    std::vector<std::pair<CLI::App*, std::unique_ptr<Command>>> commands;
    for (const CommandEntry& entry : commandEntries()) {
        CLI::App* subcommand = app.add_subcommand(entry.name, entry.summary)->footer("")->group("Commands");
        Arguments arguments(*subcommand);
        commands.emplace_back(subcommand, entry.make()).second->declare(arguments);
    }

    const auto isNamed = [&](const CommandEntry& entry) { return words[0] == entry.name; };
    if (!words.empty() && !words[0].starts_with('-') && std::ranges::none_of(commandEntries(), isNamed))
        return exitCodeOf(fail("there is no command \"{}\". `garrison --help` lists them.", words[0]));
    try {
        std::ranges::reverse(words); // CLI11 takes them from the back.
        app.parse(words);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : kBadInput;
    }
    for (const auto& [subcommand, command] : commands) {
        if (subcommand->parsed())
            return exitCodeOf(command->run());
    }
    std::fputs(app.help().c_str(), stderr);
    return kBadInput;
}

} // namespace

Argument& Argument::required()
{
    m_option->required();
    return *this;
}

Argument& Argument::oneOf(const std::vector<std::string>& choices)
{
    m_option->transform(CLI::IsMember(choices, CLI::ignore_case).description(""));
    m_option->type_name(CLI::detail::join(choices, "|"));
    return *this;
}

Argument& Argument::between(int minimum, int maximum)
{
    m_option->check(CLI::Range(minimum, maximum).description(""));
    return *this;
}

Argument& Argument::shownAs(const std::string& word)
{
    m_option->type_name(word);
    return *this;
}

template <typename T>
Argument Arguments::add(const std::string& name, T& value, const std::string& help)
{
    CLI::Option* option = addOption(m_app, name, value, help);
    return Argument(name.starts_with('-') ? option : option->type_name(""));
}

template Argument Arguments::add(const std::string&, bool&, const std::string&);
template Argument Arguments::add(const std::string&, int&, const std::string&);
template Argument Arguments::add(const std::string&, double&, const std::string&);
template Argument Arguments::add(const std::string&, std::string&, const std::string&);
template Argument Arguments::add(const std::string&, Position&, const std::string&);
template Argument Arguments::add(const std::string&, std::optional<int>&, const std::string&);
template Argument Arguments::add(const std::string&, std::optional<std::string>&, const std::string&);
template Argument Arguments::add(const std::string&, std::vector<int>&, const std::string&);
template Argument Arguments::add(const std::string&, std::vector<std::string>&, const std::string&);

void Arguments::layout(std::string& path)
{
    add("LAYOUT", path, "A .garrison or .json layout").required();
}

void Arguments::variant(std::string& name)
{
    add("--variant", name, "Take this variant of the layout").shownAs("NAME");
}

void Arguments::json(bool& isWanted)
{
    add("--json", isWanted, "Print JSON, for scripts");
}

void Arguments::example(const std::string& text)
{
    m_app.footer(text);
}

bool registerCommand(const CommandEntry& entry) noexcept
{
    commandEntries().push_back(entry);
    return true;
}

int runCommandLine(std::vector<std::string> words)
{
    try {
        return parseAndRun(std::move(words));
    } catch (const std::bad_alloc&) {
        printMessage("out of memory");
    } catch (const std::exception& error) {
        printMessage(error.what());
    }
    return kBadInput;
}

} // namespace garrison
