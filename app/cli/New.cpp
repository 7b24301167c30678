#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "core/files/Files.h"
#include "core/import/Import.h"
#include "core/layout/NewSettings.h"
#include "core/layout/json/JsonText.h"
#include "core/store/Store.h"

#include <nlohmann/json.hpp>

namespace garrison {

class NewCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.add("OUT", m_output, "The .garrison or .json file to make").required();
        arguments.add("--mesh", m_mesh, "The level: OBJ, FBX, glTF, GLB, COLLADA, PLY or STL")
            .required()
            .shownAs("FILE");
        arguments.add("--unit", m_unit, "m, cm, mm, in, ft or metres per unit; by default what the mesh says")
            .shownAs("UNIT");
        arguments.add("--up", m_up, "The mesh's up axis; by default what the mesh says").oneOf({"y", "z"});
        arguments.add("--forward", m_forward, "The mesh's axis that becomes +Z; by default what the mesh says")
            .oneOf({choicesOf(ForwardAxis()).begin(), choicesOf(ForwardAxis()).end()});
        arguments.add("--force", m_mayReplace, "Replace OUT if it exists");
    }

    Result<Outcome> run() override
    {
        if (fileExists(m_output) && !m_mayReplace)
            return fail("{}: already exists. Add --force to replace it.", m_output);
        Json source{{"mesh", absolutePath(m_mesh)}, {"forward", m_forward}};
        if (m_unit)
            source["unit"] = parseJson(*m_unit).value_or(*m_unit);
        if (m_up)
            source["up"] = *m_up;

        Layout layout{.settings = settingsOfNewLayout()};
        if (const Result<> read = LevelSource::table().read(layout.level, source); !read)
            return fail("--{}", read.error().message);
        const auto level = loadLevel(layout.level, ConsoleProgress());
        if (!level)
            return fail(level.error());
        if (const Result<> saved = saveLayout(layout, m_output); !saved)
            return fail(saved.error());
        const Vec3 size = level->bounds.size();
        fmt::print("{}: {}, {:.1f} by {:.1f} m and {:.1f} m high\n", m_output,
                   counted(level->mesh.triangles.size(), "triangle"), size.x, size.z, size.y);
        return Outcome::Fine;
    }

private:
    std::string m_output;
    std::string m_mesh;
    std::optional<std::string> m_unit;
    std::optional<std::string> m_up;
    std::string m_forward{nameOf(ForwardAxis::File)};
    bool m_mayReplace = false;
};

GARRISON_COMMAND(NewCommand, "new", "Start a layout for a level mesh");

} // namespace garrison
