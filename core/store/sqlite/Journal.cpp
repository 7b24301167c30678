#include "core/store/sqlite/Journal.h"

#include "core/files/Files.h"
#include "core/files/StagedFile.h"

#include <array>
#include <fstream>

namespace garrison {

Result<> checkNotBeingChanged(std::string_view path)
{
    // A finished journal may stay: empty under journal_mode=TRUNCATE, and with its header zeroed under PERSIST.
    using Header = std::array<char, 28>;
    for (const char* suffix : {"-wal", "-journal"}) {
        const std::string log = fromPath(followLinks(toPath(path))) + suffix;
        Header header{};
        std::ifstream(toPath(log), std::ios::binary).read(header.data(), std::ssize(header));
        // Opening a database only to close it does not touch its log, and a query leaves a journal that was just begun.
        if (header != Header{})
            return fail("{}: a database tool has unfinished changes to it in {}. Close the file in that tool. If none "
                        "has it open, run the SQL command VACUUM on it, as with: sqlite3 FILE VACUUM",
                        path, fileNameOf(log));
    }
    return {};
}

} // namespace garrison
