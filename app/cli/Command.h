#pragma once

#include "core/base/Math.h"
#include "core/base/Result.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace garrison {

/// The exit codes. The third, 2, is for bad input: a command returns an Error.
enum class Outcome { Fine = 0, FoundSomething = 1 };

class Argument {
public:
    explicit Argument(CLI::Option* option)
        : m_option(option)
    {
    }

    Argument& required();
    /// Takes any letter case, and stores the spelling given here.
    Argument& oneOf(const std::vector<std::string>& choices);
    Argument& between(int minimum, int maximum);
    /// What the help calls the value, as in "FILE".
    Argument& shownAs(const std::string& word);

private:
    CLI::Option* m_option;
};

/// Binds a command's members to its command line. It keeps CLI11, which is slow to compile, out of the commands.
class Arguments {
public:
    explicit Arguments(CLI::App& app)
        : m_app(app)
    {
    }

    /// `name` is "--seed", "-o,--output" or, for a positional, "NAME". A bool is a flag; a vector may be repeated.
    /// T is bool, int, double, std::string or Position (X,Y,Z), or an optional or vector of int or std::string.
    template <typename T>
    Argument add(const std::string& name, T& value, const std::string& help);

    /// The positional LAYOUT.
    void layout(std::string& path);
    /// The option --variant.
    void variant(std::string& name);
    /// The flag --json.
    void json(bool& isWanted);
    /// Text for the end of the command's help.
    void example(const std::string& text);

private:
    CLI::App& m_app;
};

/// One verb of `garrison`, alone in its file, which ends with GARRISON_COMMAND.
class Command {
public:
    virtual ~Command() = default;
    virtual void declare(Arguments& arguments) = 0;
    virtual Result<Outcome> run() = 0;
};

struct CommandEntry {
    const char* name;
    const char* summary;
    std::unique_ptr<Command> (*make)();
};

bool registerCommand(const CommandEntry& entry) noexcept;
/// Parses the words after the program's name, runs the command and gives the exit code.
int runCommandLine(std::vector<std::string> words);

} // namespace garrison

#define GARRISON_COMMAND(Class, name, summary)                                                                         \
    static const bool registered##Class = garrison::registerCommand(                                                   \
        {name, summary, []() -> std::unique_ptr<garrison::Command> { return std::make_unique<Class>(); }})
