#include "app/cli/Command.h"
#include "app/cli/Uninterrupted.h"
#include "core/files/Files.h"
#include "core/store/Store.h"

namespace garrison {

class ConvertCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.add("IN", m_input, "A .garrison or .json layout").required();
        arguments.add("OUT", m_output, "The .garrison or .json file to write, or - to print JSON").required();
    }

    Result<Outcome> run() override
    {
        return loadLayout(m_input).and_then([&](const Layout& layout) { return write(layout); }).map([] {
            return Outcome::Fine;
        });
    }

private:
    Result<> write(const Layout& layout) const
    {
        if (m_output != "-") {
            const Uninterrupted whole;
            return saveLayout(layout, m_output);
        }
        return encodeLayout(layout, LayoutFormat::Json, folderOf(m_input)).map([](const std::string& text) {
            fmt::print("{}", text);
        });
    }

    std::string m_input;
    std::string m_output;
};

GARRISON_COMMAND(ConvertCommand, "convert", "Convert a layout between .garrison and .json, losing nothing");

} // namespace garrison
